/* Runs that count instructions, several at a time. */
#ifndef MEASURE_COUNT_RUNS_H
#define MEASURE_COUNT_RUNS_H
#include "measure/count.h"

struct count_run {
    const struct build *build;
    size_t environment_size; /* to pad it to: it lies above the stack, so it must not depend on the side */
    double instructions, cpu_seconds;
    char *failure; /* or NULL; the caller's to g_free */
};

size_t environment_size(const struct build *build);

/* Makes each run once. `round` moves the stack, alike on all sides, so that the runs show what that does to a count. */
void count_runs(struct count_run *runs, size_t count, const struct counter *tool, unsigned round);
#endif
