#include "measure/collect.h"

#include "base/text.h"
#include "measure/overlap.h"

results *results_of_side(const sides *both, size_t index)
{
    return index == BASE ? both->base : sides_candidate(both, index - CANDIDATE);
}

/* Two benchmarks of a suite can read results of one name. */
bool qualifies_its_rows(const struct benchmark *benchmark)
{
    return benchmark->recipe->harness || (benchmark->recipe->read && benchmark->recipe->section);
}

static bool needs_qualifier(const struct measurement *measurement, const struct series *series)
{
    return measurement->batch->qualifiers || (series->rounds && qualifies_its_rows(measurement->batch->benchmark));
}

static const struct design *design_of(const struct measurement *measurement, unsigned looks)
{
    struct design design = measurement->design;
    struct plan vouched_for = measurement->plan;
    vouched_for.timing = TIMING_DUET;
    design.suits_a_duet =
        design.suits_a_duet && overlap_that_suits(measurement->sides, measurement->side_count, &vouched_for,
                                                  &(const char *){NULL}) != TIMING_TURNS;
    design.stop = measurement->task.stop;
    design.looks = looks;
    return design_intern(design);
}

static void add_notes(struct series *series, const struct side_runs *side)
{
    for (guint i = 0; i < side->notes->len; i++)
        series_note(series, "%s", (const char *)side->notes->pdata[i]);
    if (side->tolerated_failure && side_runs_is_sound(side))
        series_note(series, "some rounds lack the base, which failed: %s", side->tolerated_failure);
}

/* Gives each of a side's rows, or the one that stands for them all, a series without runs. Returns those. */
static GPtrArray *mark_rows(const struct measurement *measurement, size_t index, struct status status, results *out)
{
    const struct batch *batch = measurement->batch;
    const GPtrArray *rows =
        batch->sides[index].rows && batch->sides[index].rows->len ? batch->sides[index].rows : batch_rows(batch);
    bool is_one = batch->sides[index].broken_name || !rows;
    g_autofree char *qualifiers = is_one ? NULL : g_strjoin("\t", batch->qualifiers, batch->benchmark->name, NULL);
    GPtrArray *marked = g_ptr_array_new();
    for (guint i = 0; i < (is_one ? 1 : rows->len); i++) {
        const char *name = is_one ? batch->sides[index].broken_name : ((const struct row *)rows->pdata[i])->name;
        results_mark(out, name, qualifiers, status.kind, status.cause);
        struct series *series = results_find(out, name, qualifiers, METRIC_TIME);
        add_notes(series, &measurement->sides[index]);
        if (!is_one || measurement->task.stop == STOP_BUDGET)
            series->design = design_of(measurement, 1);
        g_ptr_array_add(marked, series);
    }
    return marked;
}

/* A plain command's rows are those that its rehearsal reported. */
static void mark_skipped_rows(const struct measurement *measurement, size_t index, results *out)
{
    struct status skipped = {SERIES_SKIPPED, (char *)"it did the same work as the other side of its session"};
    const struct benchmark *benchmark = measurement->batch->benchmark;
    const results *reported = benchmark->recipe->read ? measurement->sides[index].listed_rows : NULL;
    g_autoptr(GPtrArray) marked = reported ? g_ptr_array_new() : mark_rows(measurement, index, skipped, out);
    for (guint i = 0; reported && i < reported->series->len; i++) {
        const struct series *row = results_at(reported, i);
        if (!series_is_main_figure(row) ||
            (measurement->rows.names && !g_hash_table_contains(measurement->rows.names, row->name)))
            continue;
        struct series *empty = series_like(row);
        if (qualifies_its_rows(benchmark))
            series_add_qualifier(empty, benchmark->name);
        if (results_find_like(out, empty)) {
            series_free(empty);
            continue;
        }
        series_mark(empty, skipped.kind, skipped.cause);
        g_ptr_array_add(marked, empty);
        results_adopt(out, empty, NULL);
    }
    for (guint i = 0; i < marked->len; i++) {
        struct series *series = marked->pdata[i];
        series->design = design_of(measurement, 1);
        text_replace(&series->same_inputs, measurement->design.session);
    }
}

/* Then the failure is the benchmark's one row, and this side's rows would only be missing or added beside it. */
static bool has_only_failed_rivals(const struct measurement *measurement, size_t index)
{
    for (size_t i = index == BASE ? CANDIDATE : BASE; i < (index == BASE ? measurement->side_count : CANDIDATE); i++)
        if (measurement->sides[i].status.kind != SERIES_FAILED)
            return false;
    return true;
}

/* If the base can run none of the benchmarks that it does have, a failure of a new one proves nothing. */
static bool base_is_broken(const GPtrArray *measurements)
{
    bool any_failed = false;
    for (guint i = 0; i < measurements->len; i++) {
        const struct side_runs *base = &((const struct measurement *)measurements->pdata[i])->sides[BASE];
        if (side_runs_is_sound(base))
            return false;
        any_failed |= base->status.kind == SERIES_FAILED && base->build->novelty == ESTABLISHED;
    }
    return any_failed;
}

static bool base_lacks(const struct measurement *measurement)
{
    const struct side_runs *base = &measurement->sides[BASE];
    return base->status.kind == SERIES_FAILED && measurement->batch->sides[BASE].broken_name && !base->listed_rows &&
           !has_only_failed_rivals(measurement, BASE) &&
           (base->build->novelty == NEW_IN_CANDIDATE || (base->build->novelty == UNLISTED && base->is_silent));
}

/* The base skips each row that a candidate has, which makes those rows `added`. */
static void collect_absence(const struct measurement *measurement, results *base)
{
    g_autofree char *cause = g_strdup_printf(NO_SUCH_BENCHMARK " (%s)", measurement->sides[BASE].status.cause);
    if (measurement->plan.times_the_command) {
        results_mark(base, measurement->batch->benchmark->name, NULL, SERIES_SKIPPED, cause);
        return;
    }
    for (size_t index = CANDIDATE; index < measurement->side_count; index++)
        for (guint i = 0; i < measurement->sides[index].measured->series->len; i++) {
            const struct series *series = results_at(measurement->sides[index].measured, i);
            struct series *skipped = series_new(series->name, series->qualifiers, series->metric, series_unit(series));
            if (needs_qualifier(measurement, series))
                series_add_qualifier(skipped, measurement->batch->benchmark->name);
            series_mark(skipped, SERIES_SKIPPED, cause);
            results_adopt(base, skipped, NULL);
        }
}

/* Why a sound side has no runs, or a NULL cause. */
static struct status lack_of_runs(const struct measurement *measurement, size_t index)
{

    if (measurement->task.stop == STOP_BUDGET && measurement->task.rounds == 0 && !measurement->only_checks)
        return (struct status){SERIES_SKIPPED, (char *)"the budget had no room for it"};
    bool is_missing = index == BASE && measurement->batch->qualifiers && !measurement->task.is_warm &&
                      measurement->plan.timing == TIMING_NONE && !has_only_failed_rivals(measurement, index);
    return (struct status){SERIES_SKIPPED, is_missing ? (char *)"there was nothing to compare it with" : NULL};
}

static bool is_named_by_the_failure(const struct measurement *measurement, size_t index, const struct series *series)
{
    const struct batch *batch = measurement->batch;
    const char *one_name = batch->sides[index == BASE ? CANDIDATE : BASE].broken_name;
    return one_name ? g_str_equal(series->name, one_name) : !batch->is_group;
}

static void collect_side(const struct measurement *measurement, size_t index, bool is_added, results *out,
                         GHashTable *owners)
{
    const struct side_runs *side = &measurement->sides[index];
    if (is_added && index == BASE) {
        collect_absence(measurement, out);
        return;
    }
    struct status lack = side_runs_is_sound(side) ? lack_of_runs(measurement, index) : side->status;
    if (lack.cause)
        g_ptr_array_unref(mark_rows(measurement, index, lack, out));
    if (!side_runs_is_sound(side))
        return;
    if (measurement->plan.timing == TIMING_SKIP)
        mark_skipped_rows(measurement, index, out);
    for (guint i = 0; i < side->measured->series->len; i++) {
        const struct series *series = results_at(side->measured, i);
        if (!is_added && has_only_failed_rivals(measurement, index) &&
            !is_named_by_the_failure(measurement, index, series))
            continue;
        struct series *copy = series_copy(series);
        if (needs_qualifier(measurement, series))
            series_add_qualifier(copy, measurement->batch->benchmark->name);
        if (series->rounds || measurement->batch->qualifiers)
            copy->design = design_of(measurement, series_looks(series));
        if (copy->duet)
            copy->duet->design = copy->design;
        if (series_is_main_figure(copy))
            add_notes(copy, side);
        if (owners)
            g_hash_table_insert(owners, copy, (void *)measurement);
        results_adopt(out, copy, NULL);
    }
    results_absorb_remarks(out, side->measured);
}

/* A group may turn out to be an ordinary test. */
static bool holds_no_benchmark(const struct measurement *measurement)
{
    for (size_t i = 0; i < measurement->side_count; i++)
        if (!measurement->sides[i].is_silent && measurement->sides[i].status.kind != SERIES_SKIPPED)
            return false;
    return measurement->batch->is_group && measurement->task.is_warm;
}

sides *collect_measurements(const GPtrArray *measurements, size_t side_count, GHashTable *owners)
{
    sides *both = sides_new("", "");
    for (size_t index = CANDIDATE + 1; index < side_count; index++)
        sides_add_candidate(both, "");
    bool can_add = !base_is_broken(measurements);
    for (guint i = 0; i < measurements->len; i++)
        for (size_t index = 0; index < side_count && !holds_no_benchmark(measurements->pdata[i]); index++)
            collect_side(measurements->pdata[i], index, can_add && base_lacks(measurements->pdata[i]),
                         results_of_side(both, index), owners);
    return both;
}
