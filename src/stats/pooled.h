/* The uncertainty of a quantile of samples that come in groups, such as runs. No I/O, no globals. */
#ifndef STATS_POOLED_H
#define STATS_POOLED_H
#include "stats/describe.h"

/* The bootstrap standard error of the quantile's logarithm, resampling whole groups (Davison and Hinkley 1997, 3.8).
 * Each group but the first begins at its index in `later_starts`. Values are positive. */
double pooled_quantile_error(struct sample all, const unsigned *later_starts, size_t group_count, double fraction);
#endif
