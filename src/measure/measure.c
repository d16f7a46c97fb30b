#include "measure/measure.h"

#include "base/error.h"
#include "base/interrupt.h"
#include "base/text.h"
#include "measure/budget.h"
#include "measure/collect.h"
#include "measure/count.h"
#include "measure/time_check.h"
#include "measure/timing.h"
#include "measure/warm_up.h"

/* Of the budget, where the times are judged too, and where they only check the counts. */
#define COUNTING_SHARE 0.5
#define COUNTING_SHARE_ALONE 0.85

static size_t rows_in(const struct batch *batch)
{
    return batch_rows(batch) ? batch_rows(batch)->len : 1;
}

lineup *lineup_new(const struct measuring *request)
{
    lineup *lined_up = g_new(lineup, 1);
    *lined_up = (lineup){batches_of(request->sides, request->side_count, request->settings->renames),
                         g_ptr_array_new_with_free_func((GDestroyNotify)measurement_free), layouts_new(),
                         g_ptr_array_new_with_free_func((GDestroyNotify)change_free)};
    for (size_t i = CANDIDATE; i < request->side_count; i++)
        g_ptr_array_add(lined_up->changes, change_between(request->sides[BASE], request->sides[i]));
    size_t runs_in_a_round = 0;
    for (guint i = 0; i < lined_up->batches->len; i++)
        runs_in_a_round += request->side_count * rows_in(lined_up->batches->pdata[i]);
    g_autofree char *session = g_uuid_string_random();
    for (guint i = 0; i < lined_up->batches->len; i++) {
        const struct batch *batch = lined_up->batches->pdata[i];
        struct measurement *measurement = measurement_new(batch, request->wishes, request->timer);
        measurement->changes = request->only_validates ? NULL : lined_up->changes;
        measurement->task.is_open &= !request->only_validates || batch->qualifiers;
        measurement->number = i;
        measurement->layouts = lined_up->layouts;
        measurement->seconds = budget_for_a_run(&request->schedule, batch->benchmark->harness, runs_in_a_round);
        measurement->may_have_limit = policy_has_limits(request->settings);
        measurement->design.session = text_intern(session);
        g_ptr_array_add(lined_up->measurements, measurement);
    }
    return lined_up;
}

void lineup_free(lineup *lined_up)
{
    g_ptr_array_unref(lined_up->measurements);
    g_ptr_array_unref(lined_up->batches);
    g_ptr_array_unref(lined_up->changes);
    layouts_free(lined_up->layouts);
    g_free(lined_up);
}

static void validate_rows(struct measurement *measurement)
{
    measurement->plan.is_sized = false;
    warm_up(measurement, 0);
    for (size_t i = 0; i < measurement->side_count; i++) {
        struct side_runs *side = &measurement->sides[i];
        for (guint j = 0; side->listed_rows && j < side->listed_rows->series->len; j++) {
            const struct series *row = results_at(side->listed_rows, j);
            if (row->status == SERIES_MEASURED &&
                !results_find(side->measured, row->name, row->qualifiers, METRIC_FAILED_CHECKS))
                results_add_count(side->measured, row->name, row->qualifiers, METRIC_FAILED_CHECKS, "", 0);
        }
    }
}

struct outcome {
    size_t rows, left_out;
    double seconds_to_settle;
    bool has_failed_rows;
    bool has_untraced_builds; /* among the rows that were not skipped */
};

static struct outcome outcome_of(const GPtrArray *measurements)
{
    struct outcome outcome = {0};
    for (guint i = 0; i < measurements->len; i++) {
        const struct measurement *measurement = measurements->pdata[i];
        bool was_stopped = measurement->task.stop == STOP_BUDGET && !measurement->only_checks;
        outcome.rows += rows_in(measurement->batch);
        outcome.left_out += was_stopped && measurement->task.rounds == 0 ? rows_in(measurement->batch) : 0;
        const struct build *build = measurement->sides[CANDIDATE].build;
        bool is_skipped = measurement->plan.timing == TIMING_SKIP,
             is_built = build->benchmark->recipe->build || build->benchmark->recipe->harness;

        outcome.has_untraced_builds |=
            !is_skipped && (build->side->workspace->suite->setup || (is_built && !build->footprint));
        const results *measured = measurement->sides[CANDIDATE].measured;
        for (guint j = 0; j < measured->series->len; j++)
            outcome.has_failed_rows |= results_at(measured, j)->status == SERIES_FAILED;
        outcome.seconds_to_settle += measurement->seconds_to_settle;
    }
    return outcome;
}

/* The same bytes are also what a mistaken suite shows, such as one that runs an installed copy. */
static void remark_on_skipping(struct outcome outcome, const change *between, results *candidate)
{
    g_autofree char *unused = outcome.has_untraced_builds ? NULL : change_name_unused_files(between);
    size_t count = 0;
    for (guint i = 0; i < candidate->series->len; i++)
        count += results_at(candidate, i)->same_inputs != NULL;
    if (count > 0)
        remark(candidate->notes, "%zu row%s skipped, since both sides use the same programs and files%s%s", count,
               count == 1 ? " was" : "s were", unused ? "; no benchmark's work depends on the change to " : "",
               unused ? unused : "");
}

/* These go with the results, so that a later `compare DIR` says them too. */
static void remark_on_the_end(struct outcome outcome, const char *advice, results *candidate)
{
    if (interrupted())
        remark(candidate->problems, "the measuring was interrupted, so these results are incomplete");
    if (outcome.left_out > 0)
        remark(candidate->warnings, "%zu of %zu rows were not measured: %s.", outcome.left_out, outcome.rows, advice);
}

sides *measure_lineup(const struct measuring *request, lineup *lined_up, GError **error)
{
    const GPtrArray *measurements = lined_up->measurements;
    const struct schedule *schedule = &request->schedule;
    for (guint i = 0; request->only_validates && i < measurements->len; i++)
        if (((struct measurement *)measurements->pdata[i])->task.is_open)
            validate_rows(measurements->pdata[i]);
    double start = seconds_now(), share = request->prefers_counts ? COUNTING_SHARE_ALONE : COUNTING_SHARE;
    if (request->counter && !request->only_validates)
        count_rows(measurements, request->counter, schedule, request->settings, start + share * schedule->budget,
                   request->prefers_counts);
    double seconds_needed =
        request->only_validates ? 0 : time_rows(measurements, request, start + layouts_seconds(lined_up->layouts));
    layouts_restore(lined_up->layouts);
    if (request->counter && request->prefers_counts && measurements->len > 0)
        settle_time_checks(measurements, request->settings);

    struct outcome outcome = outcome_of(measurements);
    g_autofree char *advice = budget_advice(schedule->budget, seconds_needed);
    bool fails_anyway = outcome.has_failed_rows && policy_fails_on(request->settings, BENCHGATE_FAILED);
    if (outcome.left_out > 0 && outcome.left_out == outcome.rows && !fails_anyway) {
        error_set(error, ERROR_INVALID, "nothing was measured: %s", advice);
        return NULL;
    }
    sides *both = collect_measurements(measurements, request->side_count, NULL);
    both->seconds_to_settle = outcome.seconds_to_settle;
    remark_on_the_end(outcome, advice, both->candidate);
    remark_on_skipping(outcome, lined_up->changes->pdata[0], both->candidate);
    return both;
}

sides *measure(const struct measuring *request, GError **error)
{
    g_autoptr(lineup) lined_up = lineup_new(request);
    return measure_lineup(request, lined_up, error);
}
