#include "measure/measure.h"

#include <math.h>

#include "base/interrupt.h"
#include "base/progress.h"
#include "base/text.h"
#include "measure/collect.h"
#include "measure/look.h"
#include "session/resume.h"

/* A verdict after a fraction of a second is right, but its figure is rough, and a finer one costs next to nothing. */
#define WORTHWHILE_SECONDS 1.5
#define WORTHWHILE_SHARE 0.2 /* of the budget, for all benchmarks together */

struct scheduler {
    const struct measuring *request;
    GPtrArray *measurements;
    unsigned *targets; /* for each measurement, the round of its next look */
    double start;
};

static double seconds_left(const struct scheduler *scheduler)
{
    return scheduler->request->schedule.budget - (seconds_now() - scheduler->start);
}

static void show_progress(const struct scheduler *scheduler, size_t next)
{
    const struct schedule *schedule = &scheduler->request->schedule;
    const struct measurement *playing = scheduler->measurements->pdata[next];
    if (!playing->is_warm) {
        progress_update(0, NAN, "measuring: warming up %zu of %u", next + 1, scheduler->measurements->len);
        return;
    }
    size_t open = 0;
    double owed = 0, most = 0, spent = seconds_now() - scheduler->start;
    for (guint i = 0; i < scheduler->measurements->len; i++) {
        const struct measurement *measurement = scheduler->measurements->pdata[i];
        double per_round = measurement->is_open ? measurement->seconds_per_round : 0;
        open += measurement->is_open;
        owed += per_round * fmax(0, (double)schedule->min_rounds - measurement->rounds);
        most += per_round * fmax(0, (double)schedule->max_rounds - measurement->rounds);
    }
    double left = fmin(most, fmax(owed, seconds_left(scheduler)));
    progress_update(spent / (spent + left), left, "measuring: round %u, %zu of %u open", playing->rounds + 1, open,
                    scheduler->measurements->len);
}

static bool is_too_early_to_look(const struct scheduler *scheduler, const struct measurement *measurement)
{
    const struct schedule *schedule = &scheduler->request->schedule;
    double worthwhile = fmin(WORTHWHILE_SECONDS, WORTHWHILE_SHARE * schedule->budget / scheduler->measurements->len);
    return schedule->max_rounds == MOST_ROUNDS && !scheduler->request->resumed &&
           measurement->design.times_the_command &&
           2 * measurement->rounds * measurement->seconds_per_round < worthwhile;
}

/* One round of each measurement that is due. Returns whether there was any. */
static bool play_round(const struct scheduler *scheduler)
{
    const struct schedule *schedule = &scheduler->request->schedule;
    bool played = false;
    for (guint i = 0; i < scheduler->measurements->len && !interrupted(); i++) {
        struct measurement *measurement = scheduler->measurements->pdata[i];
        if (!measurement->is_open || measurement->rounds >= scheduler->targets[i])
            continue;
        if (measurement->rounds >= schedule->min_rounds && measurement->seconds_per_round > seconds_left(scheduler)) {
            measurement->is_open = false;
            measurement->design.stop = STOP_BUDGET;
            continue;
        }
        show_progress(scheduler, i);
        unsigned round = measurement->is_warm ? measurement->rounds + 1 : 0;
        measurement->design.looks = schedule_split(schedule, round);
        measurement_play(measurement, schedule_first_side(schedule, i, round, measurement->side_count));
        if (measurement->rounds == scheduler->targets[i] && is_too_early_to_look(scheduler, measurement))
            scheduler->targets[i] = schedule_next_look(schedule, measurement->rounds);
        played = true;
    }
    return played;
}

static bool any_is_open(const GPtrArray *measurements)
{
    for (guint i = 0; i < measurements->len; i++)
        if (((const struct measurement *)measurements->pdata[i])->is_open)
            return true;
    return false;
}

static void play_until_settled(GPtrArray *measurements, const struct measuring *request, double start)
{
    g_autofree unsigned *targets = g_new(unsigned, measurements->len);
    struct scheduler scheduler = {request, measurements, targets, start};
    for (guint i = 0; i < measurements->len; i++)
        targets[i] = request->resumed ? 0 : schedule_next_look(&request->schedule, 0);
    while (any_is_open(measurements) && !interrupted()) {
        while (play_round(&scheduler))
            continue;
        if (any_is_open(measurements) && !interrupted())
            look(measurements, request->settings, &request->schedule, seconds_left(&scheduler), targets);
    }
    progress_end();
}

static GPtrArray *line_up(const struct measuring *request, GError **error)
{
    g_autofree char *session = g_uuid_string_random();
    g_autofree char *code = request->is_resumable ? fingerprint_of_code(request->sides, request->side_count) : NULL;
    g_autoptr(GPtrArray) measurements = g_ptr_array_new_with_free_func((GDestroyNotify)measurement_free);
    for (guint i = 0; i < request->sides[BASE]->builds->len; i++) {
        bool needs_timing = !request->prefers_counts || !has_counts(request->sides, request->side_count, i);
        struct measurement *measurement =
            measurement_new(request->sides, request->side_count, i, needs_timing ? request->instrument : NULL);
        g_ptr_array_add(measurements, measurement);
        if (!measurement->benchmark->recipe->command)
            continue;
        bool can_duet = request->instrument && request->instrument->take_together;
        g_autofree char *fingerprint = code ? fingerprint_of(request->sides, request->side_count, i, code) : NULL;
        measurement->in_duet = can_duet && (request->duet || measurement->benchmark->recipe->duet);
        measurement->design.suits_a_duet = can_duet && !measurement->in_duet;
        measurement->may_have_limit = policy_has_limits(request->settings);
        measurement->design.session = text_intern(session);
        measurement->design.fingerprint = text_intern(fingerprint);
        if (request->resumed && !resume_measurement(measurement, request->resumed, error))
            return NULL;
    }
    return !request->resumed || resume_check_the_rest(measurements, request->resumed, code, error)
               ? g_steal_pointer(&measurements)
               : NULL;
}

/* These go with the results, so that a later `compare DIR` says them too. */
static void remark_on_the_end(const GPtrArray *measurements, const struct schedule *schedule, results *candidate)
{
    if (interrupted())
        remark(candidate->problems, "the measuring was interrupted, so these results are incomplete");
    for (guint i = 0; i < measurements->len; i++)
        if (((const struct measurement *)measurements->pdata[i])->design.stop == STOP_BUDGET)
            remark(candidate->notes,
                   "the budget of %g s ended the measuring; a larger --budget may settle what is inconclusive, and "
                   "with --save DIR, --resume adds to the rounds so far",
                   schedule->budget);
}

sides *measure(const struct measuring *request, GError **error)
{
    double start = seconds_now();
    if (request->counter && request->instrument)
        count_sides(request->sides, request->side_count, request->counter, &request->schedule, request->settings);
    g_autoptr(GPtrArray) measurements = line_up(request, error);
    if (!measurements)
        return NULL;
    play_until_settled(measurements, request, start);
    sides *both = collect_measurements(measurements, request->side_count, NULL);
    if (request->resumed)
        resume_carry_over(measurements, request->resumed, both);
    remark_on_the_end(measurements, &request->schedule, both->candidate);
    return both;
}
