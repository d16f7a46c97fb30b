/* Whether values fall into two groups. Pure: no I/O, no globals. */
#ifndef STATS_PEAKS_H
#define STATS_PEAKS_H
#include <stddef.h>

/* Cuts the sorted values where the two groups are tightest (Otsu 1979). Returns the distance between their means if
 * they stand clearly apart and neither is a few outliers; else 0. */
double distance_between_peaks(const double *values, size_t count);
#endif
