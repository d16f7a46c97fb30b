/* Change points in a sequence, by ranks, so that one outlier moves nothing. Assumes that values are independent
 * between changes. Pure: no I/O, no globals. */
#ifndef STATS_STEPS_H
#define STATS_STEPS_H
#include <glib.h>

/* Returns the index (size_t) of the first value after each change, ascending. With no change in the sequence, the
 * chance of finding any is at most about `alpha`. Every stretch has three values or more. */
GArray *find_steps(const double *values, size_t count, double alpha);

/* Each value's rank less the mean rank, ties averaged. For the caller to g_free. */
double *centred_ranks(const double *values, size_t count);
#endif
