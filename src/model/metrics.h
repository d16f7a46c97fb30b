/* The metrics that benchgate knows: which of them gate, and which way is better. */
#ifndef MODEL_METRICS_H
#define MODEL_METRICS_H
#include <stdbool.h>
#include <stddef.h>

#define METRIC_TIME "time"
#define METRIC_CPU_TIME "cpu-time"
#define METRIC_THROUGHPUT "throughput"
#define METRIC_MEMORY "memory"
#define METRIC_ALLOCATIONS "allocations"
#define METRIC_INSTRUCTIONS "instructions"
#define METRIC_SIZE "size"
#define METRIC_FAILED_CHECKS "failed-checks"
#define METRIC_VALUE "value"

enum better { BETTER_UNKNOWN, BETTER_LOWER, BETTER_HIGHER };

/* The factor that makes a worsening positive. */
static inline double worse_sign(enum better better)
{
    return better == BETTER_HIGHER ? -1 : 1;
}

enum metric_kind {
    KIND_OTHER,
    KIND_SPEED,
    KIND_FOOTPRINT, /* reported beside a speed, and of less interest unless it gets worse */
};

struct metric {
    const char *name;
    bool gates; /* without a rule */
    enum better better;
    enum metric_kind kind;
};

extern const struct metric metrics[];
extern const size_t metric_count;

/* Ignores case. A producer's own metric does not gate, and has no direction. */
const struct metric *metric_named(const char *name);
/* Whether it can fail the gate without a rule. */
bool metric_is_primary(const char *name);
#endif
