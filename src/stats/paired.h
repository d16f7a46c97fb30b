/* Estimates and tests for values that were measured in pairs. Pure: no I/O, no globals. */
#ifndef STATS_PAIRED_H
#define STATS_PAIRED_H
#include "stats/mann_whitney.h"
#include "stats/shift.h"

/* The Hodges-Lehmann centre of the pairs' differences: the median of the means of any two. Drift does not move it. */
struct shift shift_within_pairs(bootstrap *resampler, const struct value_pair *pairs, size_t count);

/* Wilcoxon's signed-rank test (1945) that `second` tends to be greater, and less. Equal pairs are left out. Exact, ties
 * included, up to 30 pairs; beyond that, the normal approximation. */
struct tails signed_rank(const struct value_pair *pairs, size_t count);

/* The exact sign test of the same. It asks only which value of a pair is the greater, so a spike weighs no more than
 * any other pair. */
struct tails sign_test(const struct value_pair *pairs, size_t count);

/* The slope of `second` on `first` (Theil 1950; Sen 1968), or 0 unless their rank correlation passes the test. */
double slope_if_related(const struct value_pair *points, size_t count, double level);
#endif
