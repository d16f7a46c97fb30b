/* Makes the jobs of a calibration on this machine, by running one command over and over. */
#ifndef RUN_REPEAT_H
#define RUN_REPEAT_H
#include "run/session.h"

/* Adds results to `jobs`, each of consecutive runs of the session's one recipe. The budget, or an interruption, may
 * cut their number, though the budget never below `fewest`. */
bool repeat_as_jobs(session *work, double budget, unsigned fewest, GPtrArray *jobs, GError **error);
#endif
