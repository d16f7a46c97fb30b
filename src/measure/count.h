/* Counts the instructions of built sides' benchmarks. The counts stay with each build, beside its size. */
#ifndef MEASURE_COUNT_H
#define MEASURE_COUNT_H
#include "build/side.h"
#include "config/policy.h"
#include "measure/schedule.h"

struct counter {
    bool is_hardware;        /* else it is valgrind */
    double seconds_to_start; /* of CPU time, for an empty command */
};

/* Fails, naming the package to install, if this machine can count in neither way. */
bool counter_find(struct workspace *workspace, struct counter *out, GError **error);

/* Passes over the builds that were counted before. One that cannot be counted gets a warning instead. */
void count_sides(built_side *const *all, size_t count, const struct counter *tool, const struct schedule *schedule,
                 const policy *settings);

/* Whether all sides that can run this benchmark have its count. */
bool has_counts(built_side *const *all, size_t count, size_t benchmark);
#endif
