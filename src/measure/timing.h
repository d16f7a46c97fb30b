/* Times the measurements in rounds, within the budget. */
#ifndef MEASURE_TIMING_H
#define MEASURE_TIMING_H
#include "measure/measure.h"

/* `start` is when the budget began. Returns the seconds that all of them need for a fair number of rounds. */
double time_rows(const GPtrArray *measurements, const struct measuring *request, double start);
#endif
