#include "model/statistic.h"

#include <math.h>

enum { STEPS = STATISTIC_WHOLE - STATISTIC_MIN };

static const struct {
    const char *name;
    enum statistic statistic;
} named[] = {{"median", STATISTIC_MEDIAN}, {"min", STATISTIC_MIN}, {"mean", STATISTIC_MEAN}};

const char *statistic_name(enum statistic statistic)
{
    for (size_t i = 0; i < G_N_ELEMENTS(named); i++)
        if (named[i].statistic == statistic)
            return named[i].name;
    g_autofree char *name = g_strdup_printf("p%g", 100 * statistic_fraction(statistic));
    return g_intern_string(name);
}

double statistic_fraction(enum statistic statistic)
{
    return statistic == STATISTIC_MEAN ? NAN : (double)(statistic - STATISTIC_MIN) / STEPS;
}

size_t statistic_fewest_values(enum statistic statistic)
{
    if (statistic == STATISTIC_MEDIAN || ABS(statistic) >= STATISTIC_WHOLE)
        return 0;
    return (size_t)ceil((double)STEPS / (STATISTIC_WHOLE - ABS(statistic)));
}

bool statistic_parse(const char *text, enum statistic *out)
{
    for (size_t i = 0; i < G_N_ELEMENTS(named); i++)
        if (g_ascii_strcasecmp(text, named[i].name) == 0) {
            *out = named[i].statistic;
            return true;
        }
    if (!g_regex_match_simple("^[pP][0-9]{1,2}(\\.[0-9]{1,4})?$", text, G_REGEX_RAW | G_REGEX_DOLLAR_ENDONLY, 0))
        return false;
    *out = (enum statistic)(STATISTIC_MIN + lround(g_ascii_strtod(text + 1, NULL) / 100 * STEPS));
    return true;
}

double run_statistic(struct run run, enum statistic statistic)
{
    if (run.summary && statistic == STATISTIC_MIN && !isnan(run.summary->min))
        return run.summary->min;
    if (run.summary && statistic == STATISTIC_MEAN && !isnan(run.summary->mean))
        return run.summary->mean;
    struct sample sample = {run.samples, run.weights, run.count};
    return statistic == STATISTIC_MEAN ? mean(sample) : quantile(sample, statistic_fraction(statistic));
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
    return (struct sample){series->samples, series->weights ? (const void *)series->weights->data : NULL,
                           series->length};
}

double series_median(const struct series *series)
{
    return series->length ? quantile(series_samples(series), 0.5) : NAN;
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
