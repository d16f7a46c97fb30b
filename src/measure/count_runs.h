/* Runs that count instructions, as jobs of the pool. */
#ifndef MEASURE_COUNT_RUNS_H
#define MEASURE_COUNT_RUNS_H
#include "build/execute.h"
#include "build/pool.h"

struct counter {
    bool is_hardware;        /* else it is valgrind */
    double seconds_to_start; /* of CPU time, for an empty command */
};

/* Fails, naming the package to install, if this machine can count in neither way. */
bool counter_find(struct workspace *workspace, struct counter *out, GError **error);

struct count_run {
    struct job job;
    const struct build *build;
    struct run_request request;
    const struct counted_loop *loop; /* or NULL to count the whole process */
    bool by_hardware;
    size_t environment_size; /* to pad it to: it lies above the stack, so it must not depend on the side */
    unsigned round;          /* moves the stack, alike on all sides, so that the runs show what that does to a count */

    execution *running;
    double instructions, cpu_seconds; /* of one iteration, for a loop */
    char *failure;                    /* or NULL; the caller's to g_free */
};

size_t environment_size(const struct build *build);

/* Makes each struct count_run once. Those whose jobs have the same resource take turns. */
void count_runs(const GPtrArray *runs, unsigned width);
#endif
