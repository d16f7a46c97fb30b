/* Counts the instructions of each row, in rounds. */
#ifndef MEASURE_COUNT_H
#define MEASURE_COUNT_H
#include "config/policy.h"
#include "measure/count_runs.h"
#include "measure/schedule.h"

/* Adds the counts to the measurements' sides. A row that cannot be counted by the deadline gets a warning instead. With
 * `in_place_of_time`, a measurement whose rows were all counted is marked to only check them. */
void count_rows(const GPtrArray *measurements, const struct counter *tool, const struct schedule *schedule,
                const policy *settings, double deadline, bool in_place_of_time);
#endif
