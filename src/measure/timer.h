/* Times one run: a command's wall time, CPU time and peak memory, or else the results that it reports. */
#ifndef MEASURE_TIMER_H
#define MEASURE_TIMER_H
#include "build/execute.h"
#include "measure/side_runs.h"
#include "read/format.h"

/* One run of all of a batch's sides at once. */
struct overlapped_run {
    struct side_runs **sides;
    struct run_order *orders;
    size_t count;
    bool is_relay;   /* else it is a duet */
    results **found; /* gets one for each side */
    char *failure;   /* gets why it could not be made, for the caller to g_free */
};

struct timer {
    /* Returns one run for each series. If it fails, the side has the cause and the result is NULL. */
    results *(*take)(const struct timer *self, struct side_runs *side, const struct run_order *order);
    /* One relay, or several duets on a CPU each. `turn` picks the first of those CPUs. */
    void (*take_together)(const struct timer *self, struct overlapped_run *runs, size_t count, unsigned turn);
    const struct read_options *reading;
    bool plain_wall; /* no wait is taken off */
};

/* Borrows `reading`. */
struct timer timer_of_processes(const struct read_options *reading, bool plain_wall);
#endif
