/* Judging a growing sample again and again. Pure: no I/O, no globals. */
#ifndef STATS_SEQUENTIAL_H
#define STATS_SEQUENTIAL_H
#include <stddef.h>

/* The one-sided level at which `count` values may be tested, so that the chance of ever passing by luck, however often
 * and whenever one looks, stays under `alpha`. It is the normal-mixture boundary of Robbins (1970). */
double sequential_level(double alpha, size_t count);
#endif
