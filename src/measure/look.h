/* A look: judges what was measured, closes the settled rows, and shares out the time that is left. */
#ifndef MEASURE_LOOK_H
#define MEASURE_LOOK_H
#include "config/policy.h"
#include "measure/measurement.h"
#include "measure/schedule.h"

/* Sets, for each measurement, the round up to which it plays before the next look; its present round if it sits out.
 * A measurement that cannot go on is closed, with the reason in its design. */
void look(const GPtrArray *measurements, const policy *settings, const struct schedule *schedule, double seconds_left,
          unsigned *targets);
#endif
