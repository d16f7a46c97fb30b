/* The Mann-Whitney U test (Mann and Whitney 1947). Assumes independent values. Pure: no I/O, no globals. */
#ifndef STATS_MANN_WHITNEY_H
#define STATS_MANN_WHITNEY_H
#include "stats/describe.h"

/* One-sided p-values: that the second sample tends to be greater than the first, and that it tends to be less. */
struct tails {
    double greater, less;
};

/* Exact over all permutations, ties included, while the product of the sizes is at most 400. Beyond that it is the
 * normal approximation with tie and continuity correction (Lehmann 1975). */
struct tails mann_whitney(struct sample first, struct sample second);
#endif
