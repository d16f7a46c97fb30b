#include "measure/warm_up.h"

#include <math.h>

#include "base/interrupt.h"
#include "model/statistic.h"

/* A harness that sizes its own runs also makes shorter trial runs. */
#define TRIAL_OVERHEAD 1.5
/* One iteration says little about a million. */
#define MOST_GROWTH 100
#define MOST_ITERATIONS 1e9
/* Work between the iterations, with the harness's timer stopped, may take this many times the measured time. */
#define MOST_UNTIMED_WORK 4
/* A row that is slow to set up is timed for as long, or its runs would be mostly waste. */
#define MOST_LENGTHENING 5
/* Trial runs stop once they are this part of a whole run. */
#define TELLING_SHARE 0.1
enum { MOST_TRIALS = 6 };

/* A row that fails here is never run again, so this is where its failure is recorded. */
static void keep_as_listed_rows(struct side_runs *side, results *found)
{
    for (guint i = 0; i < found->series->len; i++)
        if (g_hash_table_contains(side->broken_rows, results_at(found, i)->name))
            results_adopt(side->measured, series_copy(results_at(found, i)), NULL);
    g_clear_pointer(&side->listed_rows, results_free);
    side->listed_rows = found;
}

/* All sides are tried whatever happens, so that the report can say which of them is broken. */
static void run_each_side(struct measurement *measurement, struct run_order order, footprint **prints)
{
    bool base_failed = false;
    for (size_t i = 0; i < measurement->side_count && !interrupted(); i++) {
        struct side_runs *side = &measurement->sides[i];
        if (!side_runs_has_work(side))
            continue;
        g_autoptr(footprint) print = order.footprint = prints ? footprint_new() : NULL;
        results *found = measurement_take(measurement, side, order);
        if (found)
            keep_as_listed_rows(side, found);
        if (found && prints)
            prints[i] = g_steal_pointer(&print);
        if (side->was_cut_off) {
            side_runs_clear_failure(side);
            task_close(&measurement->task, STOP_BUDGET);
            return;
        }
        base_failed |= !found && i == BASE;
        order.time_limit = 0; /* a candidate that is far slower than the base must be measured, not left out */
    }
    if (base_failed)
        measurement_tolerate_the_base(measurement);
    measurement->task.is_open &= measurement_has_a_candidate(measurement);
}

static bool has_a_broken_row(const struct measurement *measurement)
{
    for (size_t i = 0; i < measurement->side_count; i++) {
        const results *rows = measurement->sides[i].listed_rows;
        for (guint j = 0; rows && j < rows->series->len; j++)
            if (results_at(rows, j)->status == SERIES_FAILED)
                return true;
    }
    return false;
}

static void remark_on_the_lack_of_a_trace(struct measurement *measurement, const struct rehearsal *seen)
{
    struct side_runs *candidate = &measurement->sides[CANDIDATE];
    remark(candidate->measured->notes,
           "this system does not allow tracing, so rows are skipped only by their inputs, and the sides "
           "overlap only with --duet");
    bool is_built = measurement->batch->benchmark->recipe->build || candidate->build->side->workspace->suite->setup;
    if (seen->is_same && is_built && ((const change *)measurement->changes->pdata[0])->files->len > 0)
        remark(candidate->notes, "the programs that its command names are identical, although the sides' files differ");
}

static void follow_the_rehearsal(struct measurement *measurement, const struct rehearsal *seen)
{
    for (size_t i = CANDIDATE; i < measurement->side_count; i++)
        if (seen->faults[i])
            status_fail(&measurement->sides[i].status, g_strdup(seen->faults[i]));
    struct wishes wishes = measurement->wishes;
    wishes.skips_nothing |= measurement->is_resumed || has_a_broken_row(measurement);
    measurement->plan = plan_for(measurement->batch, wishes, seen);
    measurement->task.is_open = measurement->plan.timing != TIMING_SKIP && measurement_has_a_candidate(measurement);
    if (!measurement->task.is_open)
        return;
    if (measurement->plan.why_in_turns && measurement->sides[BASE].listed_rows)
        measurement_take_turns(measurement, measurement->plan.why_in_turns);
    measurement->design.suits_a_duet = measurement->plan.suits_a_duet;
    if (seen->was_refused)
        remark_on_the_lack_of_a_trace(measurement, seen);
}

static void make_layouts(struct measurement *measurement, footprint *const *prints)
{
    struct variation made = layouts_make(measurement->layouts, measurement->batch, prints, measurement->plan.layouts);
    measurement->varied = made.files;
    measurement->design.layouts = made.files ? measurement->plan.layouts : 0;
    measurement->design.is_aligned = made.files && made.is_aligned;
    if (made.is_native && !made.files && !interrupted())
        remark(measurement->sides[CANDIDATE].measured->notes,
               "some native code was measured only as built, since benchgate could not link it again; a change of up "
               "to about 30%% can then come from its place in memory");
}

static void rehearse(struct measurement *measurement, struct run_order order)
{
    g_autofree footprint **prints = g_new0(footprint *, measurement->side_count);
    run_each_side(measurement, order, measurement->changes ? prints : NULL);
    if (measurement->changes && measurement->task.is_open && !interrupted()) {
        struct rehearsal seen = rehearsal_of(measurement->batch, prints, measurement->changes);
        follow_the_rehearsal(measurement, &seen);
        rehearsal_clear(&seen);
        if (measurement->task.is_open && measurement->plan.layouts > 1 && prints[BASE])
            make_layouts(measurement, prints);
    }
    for (size_t i = 0; i < measurement->side_count; i++)
        g_clear_pointer(&prints[i], footprint_free);
}

double seconds_per_iteration(const struct measurement *measurement, const char *name)
{
    double slowest = NAN;
    for (size_t i = 0; i < measurement->side_count; i++) {
        const results *rows = measurement->sides[i].listed_rows;
        for (guint j = 0; rows && j < rows->series->len; j++) {
            const struct series *series = results_at(rows, j);
            if (g_str_equal(series->metric, METRIC_TIME) && g_str_equal(series->unit, "s") &&
                (!name || g_str_equal(series->name, name)))
                slowest = fmax(slowest, series_median(series));
        }
    }
    return slowest;
}

static double longest_run(const struct measurement *measurement)
{
    double longest = 0;
    for (size_t i = 0; i < measurement->side_count; i++)
        longest = fmax(longest, measurement->sides[i].last_seconds);
    return longest;
}

/* All sides get the same number, since the cost of an iteration can depend on how many there are. Returns by how much
 * a run will be longer than the last trial. */
static double choose_iterations(struct measurement *measurement)
{
    double tried = 1, added = 1, seconds_before = longest_run(measurement), wanted = 1, each = 0;
    double start_up = seconds_before - fmax(0, seconds_per_iteration(measurement, NULL));
    measurement->seconds = CLAMP(start_up, measurement->seconds, MOST_LENGTHENING * measurement->seconds);
    for (unsigned trials = 0; measurement->task.is_open && !interrupted(); trials++) {
        double timed = fmax(0, seconds_per_iteration(measurement, NULL));
        double growth = fmax(0, longest_run(measurement) - seconds_before);
        /* Less may be the noise of the start. So may any growth from one iteration, after which Go sets up twice. */
        each = fmax(timed, growth >= measurement->seconds && trials > 1 ? growth / added : 0);
        wanted = floor(CLAMP(measurement->seconds / fmax(timed, each / MOST_UNTIMED_WORK), 1, MOST_ITERATIONS));
        if (tried >= TELLING_SHARE * wanted || trials == MOST_TRIALS)
            break;
        double factor = fmin(MOST_GROWTH, MOST_UNTIMED_WORK / fmin(growth / measurement->seconds, 1));
        added = ceil(fmin(factor * tried, 2 * TELLING_SHARE * wanted)) - tried;
        tried += added;
        seconds_before = longest_run(measurement);
        run_each_side(measurement, (struct run_order){.request = {PURPOSE_REHEARSE, .iterations = (guint64)tried}},
                      NULL);
    }
    measurement->iterations = (guint64)wanted;
    return fmax(0, wanted - tried) * each;
}

static void estimate_a_round(struct measurement *measurement, double more_for_each_run)
{
    double sum = 0, count = 0;
    for (size_t i = 0; i < measurement->side_count; i++)
        if (side_runs_has_work(&measurement->sides[i])) {
            sum += measurement->sides[i].last_seconds + more_for_each_run;
            count++;
        }
    double by_the_base = count * (measurement->sides[BASE].last_seconds + more_for_each_run);
    measurement->task.seconds_per_round = measurement->sides[BASE].was_cut_off ? by_the_base : sum;
    measurement->task.fair_seconds = fmin(measurement->task.seconds_per_round, by_the_base);
}

double warm_up(struct measurement *measurement, double time_limit)
{
    layouts_restore(measurement->layouts);
    double linked_before = layouts_seconds(measurement->layouts);
    const struct benchmark *benchmark = measurement->batch->benchmark;
    const struct workspace *workspace = measurement->sides[BASE].build->side->workspace;
    double timeout = benchmark->recipe->timeout > 0 ? benchmark->recipe->timeout : workspace->default_timeout;
    struct run_order order = {
        {PURPOSE_REHEARSE, .seconds = benchmark->harness->shortest_seconds, .iterations = measurement->plan.is_sized},
        .time_limit = time_limit < timeout ? time_limit : 0};
    rehearse(measurement, order);
    measurement->task.is_warm = true;
    if (measurement->rows.wanted && !measurement->rows.names)
        measurement_keep_open(measurement, NULL);
    if (measurement->rows.names && g_hash_table_size(measurement->rows.names) == 0 &&
        measurement->plan.timing == TIMING_SKIP)
        measurement->plan.timing = TIMING_NONE; /* nobody asked for its rows */
    const GPtrArray *rows = batch_rows(measurement->batch);
    estimate_a_round(measurement, measurement->plan.is_sized
                                      ? choose_iterations(measurement)
                                      : TRIAL_OVERHEAD * measurement->seconds * (rows ? rows->len : 0));
    return layouts_seconds(measurement->layouts) - linked_before;
}
