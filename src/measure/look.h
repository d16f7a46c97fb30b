/* A look: judges what was timed, closes the settled rows, and shares out the time that is left. */
#ifndef MEASURE_LOOK_H
#define MEASURE_LOOK_H
#include "config/policy.h"
#include "measure/schedule.h"

/* Gives each measurement its target, which is its present round if it sits out. One that cannot go on is closed.
 * Returns whether any row has regressed. */
bool look(const GPtrArray *measurements, const policy *settings, const struct schedule *schedule, double seconds_left);
#endif
