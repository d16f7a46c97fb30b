/* Makes the jobs of a calibration on this machine, by running one command over and over. */
#ifndef CALIBRATE_REPEAT_H
#define CALIBRATE_REPEAT_H
#include "measure/timer.h"

/* Adds results to `jobs`, each of consecutive runs of the suite's one recipe. The budget, or an interruption, may
 * cut their number, though the budget never below `fewest`. */
bool repeat_as_jobs(struct workspace *workspace, const struct read_options *reading, double budget, unsigned fewest,
                    GPtrArray *jobs, GError **error);
#endif
