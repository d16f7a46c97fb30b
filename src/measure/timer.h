/* Times one run: a command's wall time, CPU time and peak memory, or else the results that it reports. */
#ifndef MEASURE_TIMER_H
#define MEASURE_TIMER_H
#include "build/execute.h"
#include "measure/side_runs.h"
#include "read/format.h"

struct timer {
    /* Returns one run for each series. If it fails, the side has the cause and the result is NULL. */
    results *(*take)(const struct timer *self, struct side_runs *side, const struct run_order *order);
    /* All sides at once, in a duet or a relay. Fills `found`, or returns why it could not, for the caller to g_free. */
    char *(*take_together)(const struct timer *self, struct side_runs *const *all, const struct run_order *orders,
                           size_t count, bool is_relay, unsigned round, results **found);
    const struct read_options *reading;
    bool plain_wall; /* no wait is taken off */
};

/* Borrows `reading`. */
struct timer timer_of_processes(const struct read_options *reading, bool plain_wall);
#endif
