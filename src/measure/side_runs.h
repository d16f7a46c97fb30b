/* One batch on one side, while it is being measured. */
#ifndef MEASURE_SIDE_RUNS_H
#define MEASURE_SIDE_RUNS_H
#include "build/batches.h"

struct cpu_usage {
    double parallelism; /* how many CPUs it kept busy while awake */
    double waiting;     /* for a CPU that others held, as a share of its time */
    double asleep;      /* as a share of its time */
};

struct side_runs {
    const struct batch *batch;
    size_t index; /* of its side */
    const struct build *build;
    struct status status;
    results *measured;
    GPtrArray *notes;
    results *listed_rows;    /* what its last untimed run reported; or NULL */
    GHashTable *broken_rows; /* the names of a driver's rows that failed or were skipped, and so are not run again */
    unsigned misses;         /* runs in a row that failed */
    char *tolerated_failure; /* the cause of the last one that was let pass, or NULL */
    bool is_silent;          /* its last run succeeded, but left no results */
    bool was_cut_off;        /* its last run reached the order's own time limit */
    bool knows_filter;       /* the present one has worked for it */
    double last_seconds, last_cpu_seconds;
    GArray *cpu_usage; /* struct cpu_usage, for each watched run in turns */
};

void side_runs_init(struct side_runs *side, const struct batch *batch, size_t index);
void side_runs_clear(struct side_runs *side);
bool side_runs_is_sound(const struct side_runs *side);
/* It is sound, and not all its rows are broken. */
bool side_runs_has_work(const struct side_runs *side);
void side_runs_clear_failure(struct side_runs *side);
#endif
