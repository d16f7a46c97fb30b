/* Gradual change in a sequence. Robust to outliers. Pure: no I/O, no globals. */
#ifndef STATS_TREND_H
#define STATS_TREND_H
#include <stdbool.h>
#include <stddef.h>

/* The change per index: the median slope between values half the sequence apart (Theil 1950). Needs two values. */
double trend_slope(const double *values, size_t count);

/* Two-sided, of Spearman's rank correlation with the index; conservative under ties. */
double trend_p_value(const double *values, size_t count);

/* Whether a line, or a ramp around `cut`, fits clearly better than a step there. */
bool is_gradual(const double *values, size_t count, size_t cut);
#endif
