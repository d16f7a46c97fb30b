/* Gathers what the measurements measured into the sides that are judged and saved. */
#ifndef MEASURE_COLLECT_H
#define MEASURE_COLLECT_H
#include "measure/measurement.h"
#include "model/sides.h"

/* Copies the measurements' results; a broken benchmark is one row. `owners`, if given, maps each series to its
 * measurement. */
sides *collect_measurements(const GPtrArray *measurements, size_t side_count, GHashTable *owners);

/* The results of the base for index 0, and then those of each candidate. */
results *results_of_side(const sides *both, size_t index);

/* Whether a benchmark's series carry its name as their last qualifier. */
bool qualifies_its_rows(const struct benchmark *benchmark);
#endif
