/* The results of a run, as the rows that its driver listed. */
#ifndef MEASURE_DRIVER_ROWS_H
#define MEASURE_DRIVER_ROWS_H
#include "measure/timer.h"

/* Gives the series the identities of their rows, and drops those that the harness ran unasked. */
void keep_asked_rows(results *found, const struct batch *batch, const GPtrArray *asked);

/* Whether the run has results for each row that was asked for. */
bool has_all_rows(const results *found, const struct batch *batch, const GPtrArray *asked);

/* As the timer's `take`, but one of several rows that crashes is a failed series, and spares the others. */
results *take_sparing_the_rest(const struct timer *timer, struct side_runs *side, const struct run_order *order);
#endif
