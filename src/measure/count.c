#include "measure/count.h"

#include <math.h>
#include <string.h>

#include "base/interrupt.h"
#include "base/text.h"
#include "measure/warm_up.h"

/* Counting goes on until a side's error is this small a part of the threshold. */
#define ERROR_PER_THRESHOLD 0.1
/* Counts that vary by less need no more than the fewest runs. */
#define STEADY 0.0005
/* Counts that vary by more are no more precise than times, and probably follow the clock. */
#define ERRATIC 0.05
/* Fixed work takes at least this many times longer under valgrind. */
#define LEAST_SLOWDOWN 1.5
/* Of the time for which a harness's row is timed, since a count needs little work to be precise. */
#define SHARE_OF_A_TIMED_RUN 0.5
/* The count of a start varies a little, so the work should be this many times as large, within reason. */
#define WORK_PER_START 6
#define MOST_WORK 3e8
/* A loop that sizes itself is this many times slower under valgrind. */
#define LOOP_SLOWDOWN 10
enum { FEWEST_RUNS = 3, MOST_RUNS = 30 };

/* One row that is being counted. */
struct tally {
    struct task task;
    struct measurement *measurement;
    guint row;              /* its place in the batch */
    struct series **counts; /* for each side; NULL on one that has none */
    guint64 iterations;
    double telling_iterations; /* whose work would stand well clear of the noise of the start */
    double counted_seconds;    /* of CPU time, in its last run */
    char *why_not;
};

struct count_loop {
    struct rounds loop;
    const struct counter *tool;
    const struct schedule *schedule;
    const policy *settings;
};

/* One side's part of a round. The second run, if there is one, has twice the iterations. */
struct turn {
    struct tally *tally;
    size_t side;
    GPtrArray *rows;
    struct count_run runs[2];
};

static const char *name_on(const struct tally *tally, size_t side)
{
    const struct batch *batch = tally->measurement->batch;
    const GPtrArray *rows =
        batch->sides[side].rows && batch->sides[side].rows->len ? batch->sides[side].rows : batch_rows(batch);
    return rows ? ((const struct row *)rows->pdata[tally->row])->name : batch->benchmark->name;
}

static bool takes_part(const struct tally *tally, size_t index)
{
    const struct side_runs *side = &tally->measurement->sides[index];
    return side_runs_is_sound(side) && !side->tolerated_failure &&
           !g_hash_table_contains(side->broken_rows, name_on(tally, index));
}

static void give_up(struct tally *tally, const char *reason)
{
    task_close(&tally->task, STOP_UNKNOWN);
    if (!tally->why_not)
        tally->why_not = g_strdup(reason);
}

static void turn_free(void *pointer)
{
    struct turn *turn = pointer;
    g_clear_pointer(&turn->rows, g_ptr_array_unref);
    g_free(turn->runs[0].failure);
    g_free(turn->runs[1].failure);
    g_free(turn);
}

static struct turn *add_turn(const struct count_loop *counting, struct tally *tally, size_t side, GPtrArray *runs)
{
    const struct measurement *measurement = tally->measurement;
    const struct batch_side *listed = &measurement->batch->sides[side];
    const struct harness *harness = measurement->batch->benchmark->harness;
    enum counting how = measurement->plan.counting;
    struct turn *turn = g_new(struct turn, 1);
    *turn = (struct turn){tally, side, .rows = listed->rows ? g_ptr_array_new() : NULL};
    if (turn->rows)
        g_ptr_array_add(turn->rows, listed->rows->pdata[tally->row]);
    size_t longest = 0;
    for (size_t i = 0; i < measurement->side_count; i++)
        longest = MAX(longest, environment_size(measurement->sides[i].build));
    for (guint64 i = 0; i < (how == COUNTING_ITERATIONS ? 2 : 1); i++) {
        turn->runs[i] = (struct count_run){
            .job.resource = measurement->plan.may_overlap ? NULL : counting,
            .build = listed->build,
            .request = {PURPOSE_COUNT, listed->program, turn->rows, LOOP_SLOWDOWN * harness->shortest_seconds,
                        .iterations = (i + 1) * tally->iterations},
            .loop = how == COUNTING_LOOP ? harness->loop : NULL,
            .by_hardware = counting->tool->is_hardware && how != COUNTING_LOOP,
            .environment_size = longest,
            .round = tally->task.rounds,
        };
        g_ptr_array_add(runs, &turn->runs[i]);
    }
    return turn;
}

static void record(const struct turn *turn)
{
    struct tally *tally = turn->tally;
    const struct count_run *first = &turn->runs[0], *second = &turn->runs[1];
    double count = tally->iterations ? (second->instructions - first->instructions) / (double)tally->iterations
                                     : first->instructions;
    const char *failure = first->failure ? first->failure : second->failure;
    if (failure || !(count > 0)) {
        g_autofree char *reason = failure ? g_strdup_printf("it failed under the counter (%s)", failure) : NULL;
        give_up(tally, failure ? reason : "its count does not grow with its iterations");
        return;
    }
    struct series **series = &tally->counts[turn->side];
    if (!*series) {
        struct unit unit = unit_parse("instructions");
        unit.better = BETTER_LOWER;
        *series =
            series_new(name_on(tally, turn->side), tally->measurement->batch->qualifiers, METRIC_INSTRUCTIONS, unit);
        (*series)->counted = true;
        (*series)->secondary = false;
        /* Counts of two tools are then incomparable, in files and histories too. */
        text_replace(&(*series)->workload, first->by_hardware ? "counted by the CPU" : "counted by valgrind");
    }
    series_add_sample(*series, count);
    series_end_run(*series);
    tally->counted_seconds = first->cpu_seconds;
    if (tally->iterations)
        tally->telling_iterations =
            fmin(WORK_PER_START * (2 * first->instructions - second->instructions), MOST_WORK) / count;
}

/* A count moves with the layout if, say, an address seeds a hash. Its runs then differ, and show that. */
static unsigned layout_of(const struct tally *tally)
{
    return tally->task.rounds % MAX(1, tally->measurement->design.layouts);
}

static void play(struct rounds *loop, const GPtrArray *due)
{
    g_autoptr(GPtrArray) turns = g_ptr_array_new_with_free_func(turn_free), runs = g_ptr_array_new();
    for (guint i = 0; i < due->len; i++) {
        struct tally *tally = due->pdata[i];
        measurement_use_layout(tally->measurement, layout_of(tally));
        for (size_t side = 0; side < tally->measurement->side_count; side++)
            if (takes_part(tally, side))
                g_ptr_array_add(turns, add_turn((struct count_loop *)loop, tally, side, runs));
        tally->task.rounds++;
        tally->task.company = 1 + layout_of(tally);
    }
    count_runs(runs, loop->width);
    for (guint i = 0; i < turns->len && !interrupted(); i++)
        record(turns->pdata[i]);
}

static guint64 iterations_for(const struct tally *tally)
{
    const struct measurement *measurement = tally->measurement;
    double seconds = SHARE_OF_A_TIMED_RUN * measurement->batch->benchmark->harness->shortest_seconds;
    double each = measurement->iterations ? measurement->seconds / (double)measurement->iterations
                                          : seconds_per_iteration(measurement, name_on(tally, CANDIDATE));
    return each > 0 ? (guint64)fmax(1, seconds / each) : 1;
}

/* The first run fills caches, such as Python's bytecode. The first count shows how long one takes. */
static void begin(struct rounds *loop, struct task *task)
{
    struct tally *tally = (struct tally *)task;
    struct measurement *measurement = tally->measurement;
    if (!measurement->task.is_warm) {
        double linking = warm_up(measurement, loop->admits_all ? 0 : rounds_seconds_left(loop));
        loop->deadline += linking;
    }
    bool has_a_candidate = false;
    for (size_t side = CANDIDATE; side < measurement->side_count; side++)
        has_a_candidate |= takes_part(tally, side);
    if (!measurement->task.is_open || !has_a_candidate || measurement->sides[BASE].tolerated_failure) {
        task_close(task, STOP_UNKNOWN); /* a failure is left for the timing to report */
        return;
    }
    tally->iterations = measurement->plan.counting == COUNTING_ITERATIONS ? iterations_for(tally) : 0;
    g_autoptr(GPtrArray) alone = g_ptr_array_new();
    g_ptr_array_add(alone, task);
    double start = seconds_now();
    play(loop, alone);
    task->seconds_per_round = task->fair_seconds = seconds_now() - start;
    if (tally->telling_iterations < 2 * (double)tally->iterations + 1)
        return;
    /* A busy machine made the iterations look larger than they are. */
    tally->iterations = (guint64)tally->telling_iterations;
    task->rounds = 0;
    task->company = 1;
    for (size_t side = 0; side < measurement->side_count; side++)
        g_clear_pointer(&tally->counts[side], series_free);
}

static bool keeps_to_the_clock(const struct tally *tally, const struct counter *tool)
{
    double native = tally->measurement->sides[tally->measurement->side_count - 1].last_cpu_seconds;
    return tally->measurement->plan.counting == COUNTING_PROCESS && !tool->is_hardware &&
           native > tool->seconds_to_start / 4 &&
           tally->counted_seconds - 2 * tool->seconds_to_start < LEAST_SLOWDOWN * native;
}

static void review(const struct count_loop *counting, struct tally *tally)
{
    unsigned runs = tally->task.rounds;
    double spread = 0, threshold = INFINITY;
    for (size_t i = 0; i < tally->measurement->side_count; i++) {
        const struct series *series = tally->counts[i];
        if (!series)
            continue;
        spread =
            fmax(spread, deviation(series_samples(series).values, series_run_count(series)) / series_median(series));
        threshold = fmin(threshold, policy_for(counting->settings, series).threshold);
    }
    bool is_precise = spread / sqrt(runs) <= ERROR_PER_THRESHOLD * threshold &&
                      (spread <= STEADY || runs >= counting->schedule->min_rounds);
    if (spread > ERRATIC || (spread > STEADY && keeps_to_the_clock(tally, counting->tool)))
        give_up(tally, "its count varies as if it ran for a fixed time, and so would mean nothing");
    else if (is_precise || runs >= counting->loop.most)
        task_close(&tally->task, STOP_UNKNOWN);
    tally->task.target = runs + 1;
}

static void look_at_counts(struct rounds *loop)
{
    for (guint i = 0; i < loop->tasks->len; i++) {
        struct tally *tally = loop->tasks->pdata[i];
        if (tally->task.is_open && tally->task.is_admitted)
            review((struct count_loop *)loop, tally);
    }
}

static void add_tallies(struct measurement *measurement, GPtrArray *tallies)
{
    const GPtrArray *rows = batch_rows(measurement->batch);
    for (guint i = 0; i < (rows && measurement->plan.counting != COUNTING_NONE ? rows->len : 1); i++) {
        struct tally *tally = g_new(struct tally, 1);
        *tally = (struct tally){
            {.is_open = true}, measurement, i, .counts = g_new0(struct series *, measurement->side_count)};
        if (measurement->plan.counting == COUNTING_NONE)
            give_up(tally, measurement->plan.why_not_counted);
        g_ptr_array_add(tallies, tally);
    }
}

/* Hands the counts over, and frees the tally. */
static void conclude(struct tally *tally)
{
    struct measurement *measurement = tally->measurement;
    if (tally->task.stop == STOP_BUDGET && !tally->task.is_admitted)
        give_up(tally, "the budget had no room to count it");
    for (size_t i = 0; i < measurement->side_count; i++) {
        struct series *series = tally->counts[i];
        if (series && measurement->plan.counting == COUNTING_PROCESS &&
            strlen(build_root(measurement->sides[i].build)) != strlen(build_root(measurement->sides[BASE].build)))
            series_note(series, "the sides' paths differ in length, which can move a count a little");
        if (series && !tally->why_not)
            results_adopt(measurement->sides[i].measured, series, NULL);
        else if (series)
            series_free(series);
    }
    measurement->only_checks &= !tally->why_not && tally->task.rounds > 0;
    if (tally->why_not && !interrupted())
        remark(measurement->sides[CANDIDATE].measured->warnings, "%s was timed, not counted: %s.",
               measurement->plan.counting == COUNTING_NONE ? measurement->batch->benchmark->name
                                                           : name_on(tally, CANDIDATE),
               tally->why_not);
    g_free(tally->counts);
    g_free(tally->why_not);
    g_free(tally);
}

void count_rows(const GPtrArray *measurements, const struct counter *tool, const struct schedule *schedule,
                const policy *settings, double deadline, bool in_place_of_time)
{
    g_autoptr(GPtrArray) tallies = g_ptr_array_new();
    unsigned width = 1, most = MIN(schedule->max_rounds, MOST_RUNS), least = MIN(FEWEST_RUNS, most);
    for (guint i = 0; i < measurements->len; i++) {
        struct measurement *measurement = measurements->pdata[i];
        width = measurement->sides[BASE].build->side->workspace->jobs;
        measurement->only_checks = in_place_of_time && measurement->task.is_open;
        if (measurement->task.is_open)
            add_tallies(measurement, tallies);
    }
    struct count_loop counting = {{"counting instructions", tallies, least, least, most, least, width, deadline,
                                   schedule->admits_all, .warm_up = begin, .play = play, .look = look_at_counts},
                                  tool,
                                  schedule,
                                  settings};
    rounds_play(&counting.loop);
    for (guint i = 0; i < tallies->len; i++)
        conclude(tallies->pdata[i]);
}
