/* The one figure that stands for a run. */
#ifndef MODEL_STATISTIC_H
#define MODEL_STATISTIC_H
#include "model/series.h"
#include "stats/describe.h"

enum statistic { STATISTIC_MEDIAN, STATISTIC_MIN, STATISTIC_MEAN, STATISTIC_P10, STATISTIC_P90 };
#define STATISTIC_NAMES "median, min, mean, p10 or p90"

const char *statistic_name(enum statistic statistic);
/* The quantile that it is; NAN for the mean. */
double statistic_fraction(enum statistic statistic);
bool statistic_parse(const char *text, enum statistic *out);

/* A summary that does not state the statistic gives its median, else its mean. */
double run_statistic(struct run run, enum statistic statistic);
/* One value per run, for the caller to g_free. */
double *series_run_values(const struct series *series, enum statistic statistic);

/* All samples of all runs. */
struct sample series_samples(const struct series *series);
/* Over all samples; NAN if there are none. */
double series_median(const struct series *series);
double series_statistic(const struct series *series, enum statistic statistic);

/* The typical spread of the samples within a run, as a fraction of `run_values`, or in the series' unit if those are
 * NULL. NAN if each run is one bare value. */
double series_spread_within_runs(const struct series *series, const double *run_values);
#endif
