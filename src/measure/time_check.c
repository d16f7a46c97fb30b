#include "measure/time_check.h"

#include <math.h>

#include "measure/collect.h"

/* Counts are chosen for thresholds that a time cannot hold, so a time is held to no less than this. */
#define LEAST_CONTRADICTION 0.05

bool contradicts_a_count(const struct finding *timing)
{
    return timing->gated && !timing->obstacle && unit_is_timed(timing->match.candidate->unit) &&
           (timing->verdict == BENCHGATE_REGRESSION || timing->suspect) &&
           timing->evidence.shift >= log1p(LEAST_CONTRADICTION);
}

static void keep_one_kind(struct side_runs *side, const char *name, bool keeps_the_count)
{
    g_autoptr(GPtrArray) taken = results_take_series(side->measured);
    for (guint i = 0; i < taken->len; i++) {
        struct series *series = taken->pdata[i];
        bool is_other_kind = keeps_the_count ? series->rounds && series->status == SERIES_MEASURED
                                             : !series->rounds && g_str_equal(series->metric, METRIC_INSTRUCTIONS);
        if (is_other_kind && g_str_equal(series->name, name))
            series_free(series);
        else
            results_adopt(side->measured, series, NULL);
    }
}

static bool is_contradicted(const judgement *judged, const struct finding *count, GHashTable *owners)
{
    for (guint i = 0; count->verdict != BENCHGATE_REGRESSION && i < judged->count; i++) {
        const struct finding *timing = judgement_at(judged, i);
        if (contradicts_a_count(timing) && timing->candidate_index == count->candidate_index &&
            g_str_equal(timing->match.candidate->name, count->match.candidate->name) &&
            g_hash_table_lookup(owners, timing->match.candidate) == g_hash_table_lookup(owners, count->match.candidate))
            return true;
    }
    return false;
}

void settle_time_checks(const GPtrArray *measurements, const policy *settings)
{
    g_autoptr(GHashTable) owners = g_hash_table_new(NULL, NULL);
    g_autoptr(sides) both =
        collect_measurements(measurements, ((struct measurement *)measurements->pdata[0])->side_count, owners);
    g_autoptr(judgement) judged = judge(both, settings, NULL);
    /* The contradicted rows go first, since with several candidates one of them decides for all. */
    for (int keeps_counts = false; keeps_counts <= true; keeps_counts++)
        for (size_t i = 0; i < judged->count; i++) {
            const struct finding *count = judgement_at(judged, i);
            const struct series *series = count->match.candidate;
            struct measurement *measurement = g_hash_table_lookup(owners, series);
            if (!measurement || !measurement->only_checks || !g_str_equal(series->metric, METRIC_INSTRUCTIONS))
                continue;
            struct side_runs *own = &measurement->sides[CANDIDATE + count->candidate_index];
            if (!results_find(own->measured, series->name, measurement->batch->qualifiers, METRIC_INSTRUCTIONS) ||
                (!keeps_counts && !is_contradicted(judged, count, owners)))
                continue;
            if (!keeps_counts)
                remark(own->measured->warnings,
                       "%s was timed, not counted: it takes longer, although its instructions changed by %+.1f%%.",
                       series->name, 100 * expm1(count->evidence.shift));
            for (size_t side = 0; side < measurement->side_count; side++)
                keep_one_kind(&measurement->sides[side], series->name, keeps_counts);
        }
}
