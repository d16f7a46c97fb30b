#include "model/statistic.h"

#include <math.h>

static const struct {
    const char *name;
    double fraction;
} statistics[] = {
    [STATISTIC_MEDIAN] = {"median", 0.5}, [STATISTIC_MIN] = {"min", 0},   [STATISTIC_MEAN] = {"mean", NAN},
    [STATISTIC_P10] = {"p10", 0.1},       [STATISTIC_P90] = {"p90", 0.9},
};

const char *statistic_name(enum statistic statistic)
{
    return statistics[statistic].name;
}

double statistic_fraction(enum statistic statistic)
{
    return statistics[statistic].fraction;
}

bool statistic_parse(const char *text, enum statistic *out)
{
    for (size_t i = 0; i < G_N_ELEMENTS(statistics); i++)
        if (g_ascii_strcasecmp(text, statistics[i].name) == 0) {
            *out = (enum statistic)i;
            return true;
        }
    return false;
}

double run_statistic(struct run run, enum statistic statistic)
{
    if (run.summary && statistic == STATISTIC_MIN && !isnan(run.summary->min))
        return run.summary->min;
    if (run.summary && statistic == STATISTIC_MEAN && !isnan(run.summary->mean))
        return run.summary->mean;
    struct sample sample = {run.samples, run.weights, run.count};
    return statistic == STATISTIC_MEAN ? mean(sample) : quantile(sample, statistics[statistic].fraction);
}

double *series_run_values(const struct series *series, enum statistic statistic)
{
    double *values = g_new(double, series_run_count(series));
    for (size_t i = 0; i < series_run_count(series); i++)
        values[i] = run_statistic(series_run(series, i), statistic);
    return values;
}

struct sample series_samples(const struct series *series)
{
    return (struct sample){(const void *)series->samples->data,
                           series->weights ? (const void *)series->weights->data : NULL, series->samples->len};
}

double series_median(const struct series *series)
{
    return series->samples->len ? quantile(series_samples(series), 0.5) : NAN;
}

double series_statistic(const struct series *series, enum statistic statistic)
{
    struct sample all = series_samples(series);
    return run_statistic((struct run){all.values, all.weights, all.count, NULL}, statistic);
}

double series_spread_within_runs(const struct series *series, const double *run_values)
{
    g_autofree double *spreads = g_new(double, series_run_count(series));
    size_t known = 0;
    for (size_t i = 0; i < series_run_count(series); i++) {
        struct run run = series_run(series, i);
        struct sample samples = {run.samples, run.weights, run.count};
        double spread = run.summary ? run.summary->deviation : run.count > 1 ? quartile_spread(samples) : NAN;
        spread /= run_values ? fabs(run_values[i]) : 1;
        if (isfinite(spread))
            spreads[known++] = spread;
    }
    return known ? median_of(spreads, known) : NAN;
}
