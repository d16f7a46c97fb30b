#include "report/percentile.h"

#include <math.h>

#include "base/text.h"

static double samples_per_run(const struct series *series)
{
    return floor(series_sample_count(series) / (double)series_run_count(series));
}

char *percentile_shortfall(const struct finding *finding)
{
    const struct question *question = &finding->question;
    const struct evidence *evidence = &finding->evidence;
    if (finding->obstacle || !question->policy.has_statistic || evidence->basis == BASIS_PERCENTILE ||
        evidence->basis == BASIS_EXACT)
        return NULL;
    const char *name = statistic_name(question->policy.statistic);
    if (evidence->runs_for_percentile)
        return g_strdup_printf("each run is one sample, so %s needs %u runs a side; until then the row is judged "
                               "without it",
                               name, evidence->runs_for_percentile);
    size_t needed = statistic_fewest_values(question->policy.statistic);
    double found = fmin(samples_per_run(question->base), samples_per_run(question->candidate));
    if (found >= (double)needed)
        return NULL;
    if (found == 0)
        return g_strdup_printf("%s needs samples, but the results hold only summaries, which stand in for it", name);
    return g_strdup_printf("%s needs %zu samples a run, but a run has only %.0f", name, needed, found);
}

void warn_of_percentiles(const judgement *judged, GPtrArray *warnings)
{
    g_autofree char *example = NULL;
    size_t count = 0;
    for (size_t i = 0; i < judged->count; i++) {
        const struct finding *finding = judgement_at(judged, i);
        g_autofree char *shortfall = finding->gated ? percentile_shortfall(finding) : NULL;
        if (shortfall && count++ == 0)
            example = g_strdup_printf("In %s, %s", finding->match.candidate->name, shortfall);
    }
    if (count > 0)
        remark(warnings, "There is too little data for the percentile of %zu row%s. %s.", count, plural(count),
               example);
}
