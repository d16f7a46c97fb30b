/* Runs a row once under a profiler, as a job of the pool. */
#ifndef MEASURE_PROFILERS_H
#define MEASURE_PROFILERS_H
#include "build/execute.h"
#include "build/pool.h"

enum profiler { PROFILER_OWN, PROFILER_CALLGRIND, PROFILER_PERF, PROFILER_RUNTIME };

const char *profiler_name(enum profiler which, const struct harness *harness);
const char *profiler_unit(enum profiler which, const struct harness *harness);

struct profile_run {
    struct job job;
    enum profiler which;
    const struct build *build;
    struct run_request request;
    double time_limit;

    execution *running;
    process *printing;
    profile *taken; /* the caller's; NULL if it failed */
    GError *error;  /* likewise */
};

/* Makes each struct profile_run once. Those whose jobs have the same resource take turns. */
void profile_runs(const GPtrArray *runs, unsigned width);

/* The words that run a command and all its children under callgrind, which writes into `directory`. For g_strfreev. */
GStrv callgrind_words(const char *directory, bool with_stacks);
/* Reads all that it wrote there. */
profile *callgrind_collect(const char *directory, GError **error);
/* The total of the last dump that it was asked for; NAN if there is none. */
double callgrind_last_dump(const char *directory, GError **error);
#endif
