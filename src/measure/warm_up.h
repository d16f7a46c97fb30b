/* The untimed runs that come first: the rehearsal, from which the plan is made, and those that size a run. */
#ifndef MEASURE_WARM_UP_H
#define MEASURE_WARM_UP_H
#include "measure/measurement.h"

/* Closes the measurement if no candidate works, or if it can be skipped. If the base alone takes over `time_limit` (0
 * for none), the budget has no room for it. Returns the seconds that it spent on linking, which no budget covers. */
double warm_up(struct measurement *measurement, double time_limit);

/* How long one iteration of a row took in those runs, on the side where it is slowest; NAN if they do not say. */
double seconds_per_iteration(const struct measurement *measurement, const char *name);
#endif
