#include "run/collect.h"

#include "base/text.h"

void stage_add_round(struct stage *stage, results *found, unsigned round, unsigned looks)
{
    for (guint i = 0; i < found->series->len; i++) {
        struct series *series = results_at(found, i);
        g_clear_pointer(&series->rounds, g_array_unref);
        series->rounds = g_array_new(FALSE, FALSE, sizeof(guint));
        if (series_run_count(series) > 0)
            g_array_append_val(series->rounds, round);
        series->session = text_intern(stage->benchmark->session->id);
        series->looks = looks;
    }
    g_autoptr(GError) error = NULL;
    if (!results_absorb(stage->measured, found, &error))
        stage_fail(stage, g_strdup_printf("its results changed between runs: %s", error->message));
    results_free(found);
}

void stage_add_count(struct stage *stage, const char *metric, const char *unit, double value)
{
    struct unit lower = unit_parse(unit);
    lower.better = BETTER_LOWER;
    struct series *series = results_get(stage->measured, stage->benchmark->name, NULL, metric, lower);
    series->counted = true;
    series->secondary = false;
    series_add_sample(series, value);
    series_end_run(series);
}

static void copy_series(const struct stage *stage, const struct series *series, results *side, GHashTable *owners)
{
    const struct benchmark *benchmark = stage->benchmark;
    struct series *copy = series_copy(series);
    /* Two benchmarks of a suite can read results of one name. */
    if (benchmark->recipe->read && benchmark->recipe->section && series->rounds)
        series_add_qualifier(copy, benchmark->name);
    bool is_main_figure = !copy->secondary && !text_is_one_of(copy->metric, METRIC_MEMORY " " METRIC_ALLOCATIONS);
    for (guint i = 0; is_main_figure && i < benchmark->notes->len; i++)
        series_note(copy, "%s", (const char *)benchmark->notes->pdata[i]);
    if (owners)
        g_hash_table_insert(owners, copy, (void *)benchmark);
    results_adopt(side, copy, NULL);
}

static void collect_stage(const struct stage *stage, results *side, GHashTable *owners)
{
    const struct benchmark *benchmark = stage->benchmark;
    if (!stage_is_sound(stage)) {
        results_mark(side, benchmark->name, NULL, stage->status, stage->cause);
        for (guint i = 0; i < benchmark->notes->len; i++)
            series_note(results_find(side, benchmark->name, NULL, METRIC_TIME), "%s",
                        (const char *)benchmark->notes->pdata[i]);
        return;
    }
    const struct stage *other = &benchmark->stages[stage->side == BASE ? CANDIDATE : BASE];
    for (guint i = 0; i < stage->measured->series->len; i++) {
        const struct series *series = results_at(stage->measured, i);
        if (other->status != SERIES_FAILED || g_str_equal(series->name, benchmark->name))
            copy_series(stage, series, side, owners);
    }
    results_absorb_remarks(side, stage->measured);
}

void session_collect(const session *work, sides *both, GHashTable *owners)
{
    for (guint i = 0; i < work->benchmarks->len; i++) {
        collect_stage(&session_benchmark(work, i)->stages[BASE], both->base, NULL);
        collect_stage(&session_benchmark(work, i)->stages[CANDIDATE], both->candidate, owners);
    }
}
