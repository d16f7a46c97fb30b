#include "measure/collect.h"

#include "measure/duet.h"

results *results_of_side(const sides *both, size_t index)
{
    return index == BASE ? both->base : sides_candidate(both, index - CANDIDATE);
}

/* Two benchmarks of a suite can read results of one name. */
bool qualifies_its_rows(const struct benchmark *benchmark)
{
    return benchmark->recipe->read && benchmark->recipe->section;
}

static void add_notes(struct series *series, const struct side_runs *side)
{
    for (guint i = 0; i < side->notes->len; i++)
        series_note(series, "%s", (const char *)side->notes->pdata[i]);
    if (side->tolerated_failure && side_runs_is_sound(side))
        series_note(series, "some rounds lack the base, which failed: %s", side->tolerated_failure);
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
    return base->status.kind == SERIES_FAILED && !base->listed_rows && !has_only_failed_rivals(measurement, BASE) &&
           (base->build->novelty == NEW_IN_CANDIDATE || (base->build->novelty == UNLISTED && base->is_silent));
}

/* The base skips each row that a candidate has, which makes those rows `added`. */
static void collect_absence(const struct measurement *measurement, results *base)
{
    g_autofree char *cause =
        g_strdup_printf("it does not have this benchmark (%s)", measurement->sides[BASE].status.cause);
    if (!measurement->benchmark->recipe->read) {
        results_mark(base, measurement->benchmark->name, NULL, SERIES_SKIPPED, cause);
        return;
    }
    for (size_t index = CANDIDATE; index < measurement->side_count; index++)
        for (guint i = 0; i < measurement->sides[index].measured->series->len; i++) {
            const struct series *series = results_at(measurement->sides[index].measured, i);
            struct series *skipped = series_new(series->name, series->qualifiers, series->metric, series_unit(series));
            if (series->rounds && qualifies_its_rows(measurement->benchmark))
                series_add_qualifier(skipped, measurement->benchmark->name);
            series_mark(skipped, SERIES_SKIPPED, cause);
            results_adopt(base, skipped, NULL);
        }
}

static void collect_side(const struct measurement *measurement, size_t index, bool is_added, results *out,
                         GHashTable *owners)
{
    const struct benchmark *benchmark = measurement->benchmark;
    const struct side_runs *side = &measurement->sides[index];
    if (is_added && index == BASE) {
        collect_absence(measurement, out);
        return;
    }
    if (!side_runs_is_sound(side)) {
        results_mark(out, benchmark->name, NULL, side->status.kind, side->status.cause);
        add_notes(results_find(out, benchmark->name, NULL, METRIC_TIME), side);
        return;
    }
    struct design design = measurement->design;
    design.suits_a_duet &= !duet_objection(measurement->sides, measurement->side_count);
    for (guint i = 0; i < side->measured->series->len; i++) {
        const struct series *series = results_at(side->measured, i);
        if (!is_added && has_only_failed_rivals(measurement, index) && !g_str_equal(series->name, benchmark->name))
            continue;
        struct series *copy = series_copy(series);
        if (series->rounds && qualifies_its_rows(benchmark))
            series_add_qualifier(copy, benchmark->name);
        if (series->rounds) {
            design.looks = series_looks(series);
            copy->design = design_intern(design);
        }
        if (series_is_main_figure(copy))
            add_notes(copy, side);
        if (owners && series->rounds)
            g_hash_table_insert(owners, copy, (void *)measurement);
        results_adopt(out, copy, NULL);
    }
    results_absorb_remarks(out, side->measured);
}

sides *collect_measurements(const GPtrArray *measurements, size_t side_count, GHashTable *owners)
{
    sides *both = sides_new("", "");
    for (size_t index = CANDIDATE + 1; index < side_count; index++)
        sides_add_candidate(both, "");
    bool can_add = !base_is_broken(measurements);
    for (guint i = 0; i < measurements->len; i++)
        for (size_t index = 0; index < side_count; index++)
            collect_side(measurements->pdata[i], index, can_add && base_lacks(measurements->pdata[i]),
                         results_of_side(both, index), owners);
    return both;
}
