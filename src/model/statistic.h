/* The one figure that stands for a run. */
#ifndef MODEL_STATISTIC_H
#define MODEL_STATISTIC_H
#include "model/series.h"
#include "stats/describe.h"

enum statistic { STATISTIC_MEDIAN, STATISTIC_MIN, STATISTIC_MEAN, STATISTIC_P10, STATISTIC_P90 };
#define STATISTIC_NAMES "median, min, mean, p10 or p90"

const char *statistic_name(enum statistic statistic);
bool statistic_parse(const char *text, enum statistic *out);

/* A summary that does not state the statistic gives its median, else its mean. */
double run_statistic(struct run run, enum statistic statistic);
/* One value per run, for the caller to g_free. */
double *series_run_values(const struct series *series, enum statistic statistic);

/* All samples of all runs. */
struct sample series_samples(const struct series *series);
/* Over all samples; NAN if there are none. */
double series_median(const struct series *series);
#endif
