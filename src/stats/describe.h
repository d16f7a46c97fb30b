/* Descriptive statistics. Pure functions over finite values: no I/O, no globals. */
#ifndef STATS_DESCRIBE_H
#define STATS_DESCRIBE_H
#include <stddef.h>

/* The interquartile range of normal data, in standard deviations. */
#define NORMAL_IQR 1.35

/* The relative slack with which a computed value counts as reaching a limit that it equals on paper. */
#define ROUNDING 1e-9

/* Borrowed values, at least one. `weights` are repeat counts, or NULL if each value stands once. */
struct sample {
    const double *values, *weights;
    size_t count;
};

struct weighted {
    double value, weight;
};

/* Interpolated as by R's and NumPy's default (Hyndman and Fan 1996, type 7), without expanding the weights. */
double quantile(struct sample sample, double fraction);
double median_of(const double *values, size_t count);
double mean(struct sample sample);

/* The standard deviation; 0 for one value. */
double deviation(const double *values, size_t count);
/* The same as a fraction of their size: that of their logarithms if all are positive. Overwrites the values. */
double relative_deviation(double *values, size_t count);
/* The interquartile range / 1.35, which is the standard deviation for normal data but ignores outliers. */
double quartile_spread(struct sample sample);
/* The median absolute deviation, scaled likewise. */
double median_spread(const double *values, size_t count);

void sort_values(double *values, size_t count);
/* Ascending copies, for the caller to g_free. */
double *sorted_copy(const double *values, size_t count);
struct weighted *sorted_with_weights(struct sample sample);
#endif
