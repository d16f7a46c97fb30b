#include "measure/timing.h"

#include <math.h>

#include "base/interrupt.h"
#include "base/log.h"
#include "environment/machine.h"
#include "measure/budget.h"
#include "measure/look.h"
#include "measure/warm_up.h"

/* A verdict after a fraction of a second is right, but its figure is rough, and a finer one costs next to nothing. */
#define WORTHWHILE_SECONDS 1.5
#define WORTHWHILE_SHARE 0.2 /* of the budget, for all benchmarks together */

#define SHARE_IN_TURNS 0.25 /* of the rounds of a duet, roughly */

struct timing_loop {
    struct rounds loop;
    const struct measuring *request;
    double start, kept_for_causes;
    double seconds_needed;
};

static void begin(struct rounds *loop, struct task *task)
{
    struct measurement *measurement = (struct measurement *)task;
    double linking = warm_up(measurement, loop->admits_all ? 0 : fmax(rounds_seconds_left(loop) / 2, DBL_MIN));
    loop->deadline += linking;
    ((struct timing_loop *)loop)->start += linking;
    task->company = measurement_company(measurement);
    double share =
        task->company == PLAYS_ALONE ? 1 : SHARE_IN_TURNS + (1 - SHARE_IN_TURNS) / MIN(loop->width, loop->tasks->len);
    task->seconds_per_round *= share;
    task->fair_seconds *= share;
}

static void announce(struct rounds *loop)
{
    struct timing_loop *timing = (struct timing_loop *)loop;
    const struct schedule *schedule = &timing->request->schedule;
    timing->seconds_needed = seconds_now() - timing->start + rounds_seconds_needed(loop, loop->proper);
    if (schedule->is_elastic)
        loop->deadline =
            timing->start + budget_stretched(schedule, seconds_now() - timing->start +
                                                           rounds_seconds_needed(loop, MIN(AMPLE_ROUNDS, loop->most)));
    bool is_short = false, is_begun = false;
    for (guint i = 0; i < loop->tasks->len; i++) {
        const struct measurement *measurement = loop->tasks->pdata[i];
        const struct task *task = &measurement->task;
        is_short |= !task->is_admitted && !measurement->only_checks && (task->is_open || task->stop == STOP_BUDGET);
        is_begun |= task->is_admitted;
    }
    g_autofree char *advice = is_short && is_begun ? budget_advice(schedule->budget, timing->seconds_needed) : NULL;
    if (advice)
        log_line("the rows are measured in order, as far as the time goes: %s", advice);
}

static bool is_too_early_to_look(const struct timing_loop *timing, const struct measurement *measurement)
{
    const struct schedule *schedule = &timing->request->schedule;
    double worthwhile = fmin(WORTHWHILE_SECONDS, WORTHWHILE_SHARE * schedule->budget / timing->loop.tasks->len);
    return schedule->max_rounds == MOST_ROUNDS && !measurement->is_resumed && !measurement->only_checks &&
           measurement->plan.times_the_command &&
           2 * measurement->task.rounds * measurement->task.seconds_per_round < worthwhile;
}

static void play(struct rounds *loop, const GPtrArray *due)
{
    const struct timing_loop *timing = (struct timing_loop *)loop;
    const struct schedule *schedule = &timing->request->schedule;
    for (guint i = 0; i < due->len; i++) {
        struct measurement *measurement = due->pdata[i];
        measurement->first_side =
            schedule_first_side(schedule, measurement->number, measurement->task.rounds + 1, measurement->side_count);
    }
    measurements_play(due);
    for (guint i = 0; i < due->len; i++) {
        struct task *task = due->pdata[i];
        task->company = measurement_company(due->pdata[i]);
        if (task->rounds == task->target && is_too_early_to_look(timing, due->pdata[i]))
            task->target = schedule_next_look(schedule, task->rounds);
    }
}

static void look_at_times(struct rounds *loop)
{
    struct timing_loop *timing = (struct timing_loop *)loop;
    const struct measuring *request = timing->request;
    bool has_regression = look(loop->tasks, request->settings, &request->schedule, rounds_seconds_left(loop));
    double kept = has_regression ? request->seconds_for_causes : 0;
    loop->deadline += timing->kept_for_causes - kept;
    timing->kept_for_causes = kept;
}

double time_rows(const GPtrArray *measurements, const struct measuring *request, double start)
{
    const struct schedule *schedule = &request->schedule;
    for (guint i = 0; i < measurements->len; i++) /* those that were counted are warm already */
        ((struct task *)measurements->pdata[i])->company = measurement_company(measurements->pdata[i]);
    unsigned first_look = schedule_next_look(schedule, 0);
    struct timing_loop timing = {{"measuring", (GPtrArray *)measurements, schedule->min_rounds, first_look,
                                  schedule->max_rounds, MIN(2 * first_look, schedule->max_rounds),
                                  MIN(machine_usable_cpus(), MOST_DUETS_AT_ONCE), start + schedule->budget,
                                  schedule->admits_all, begin, announce, play, look_at_times},
                                 request,
                                 .start = start};
    rounds_play(&timing.loop);
    return timing.seconds_needed;
}
