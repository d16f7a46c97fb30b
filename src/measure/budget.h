/* How the time of a session is shared out. Pure. */
#ifndef MEASURE_BUDGET_H
#define MEASURE_BUDGET_H
#include "harness/harness.h"
#include "measure/schedule.h"

/* Few rows need more to settle. */
enum { AMPLE_ROUNDS = 40 };

#define USUAL_BUDGET 60.0
#define LONGEST_ELASTIC_BUDGET 600.0

/* The budget of a user who set none, for a suite that needs that long. */
double budget_stretched(const struct schedule *schedule, double seconds_needed);

/* For how long a driver should measure each row, if a round has that many runs of rows. */
double budget_for_a_run(const struct schedule *schedule, const struct harness *harness, size_t runs_in_a_round);

/* What to do about a budget that is too small, for the caller to g_free. */
char *budget_advice(double budget, double seconds_needed);
#endif
