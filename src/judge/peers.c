#include "judge/peers.h"

#include <math.h>

enum { FEWEST_PEERS = 10 };

static bool has_few_runs(const struct series *series)
{
    return series_run_count(series) >= FEWEST_RUNS_TO_MEASURE_NOISE && series_run_count(series) < PLENTY_OF_RUNS;
}

static double run_noise(const struct series *series, enum statistic statistic)
{
    g_autofree double *values = series_run_values(series, statistic);
    return relative_deviation(values, series_run_count(series));
}

double noise_of_peers(const judgement *judged)
{
    g_autoptr(GArray) noises = g_array_new(FALSE, FALSE, sizeof(double));
    for (size_t i = 0; i < judged->count; i++) {
        const struct question *question = &judgement_at(judged, i)->question;
        if (judgement_at(judged, i)->obstacle || !question->policy.gated || !unit_is_timed(question->base->unit) ||
            !has_few_runs(question->base) || !has_few_runs(question->candidate))
            continue;
        enum statistic statistic = question->policy.statistic;
        double noise = hypot(run_noise(question->base, statistic), run_noise(question->candidate, statistic)) / G_SQRT2;
        g_array_append_val(noises, noise);
    }
    return noises->len < FEWEST_PEERS ? 0
                                      : quantile((struct sample){(const void *)noises->data, NULL, noises->len}, 0.25);
}
