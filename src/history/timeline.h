/* A whole store in memory: its commits in order, and each benchmark's figures over them. */
#ifndef HISTORY_TIMELINE_H
#define HISTORY_TIMELINE_H
#include "base/arena.h"
#include "history/store.h"

/* A benchmark that a job names, and did not measure. */
struct lapse {
    const char *name, *qualifiers, *cause;
    bool failed; /* or was skipped */
};

/* One job of a commit. */
struct entry {
    const char *cpu;     /* "" if unknown */
    const char *problem; /* its first failure that belongs to no one benchmark, or NULL */
    size_t lapse_count;
    const struct lapse *lapses;
    const struct entry *next; /* of the same commit */
};

struct dated_commit {
    struct commit commit;
    const char *added;
    size_t position; /* in the timeline's order */
    const struct entry *entries;
};

/* What one job measured of one benchmark. */
struct visit {
    const struct dated_commit *commit;
    double median, min;  /* of its runs' medians, and of all its samples */
    double run_variance; /* relative; NAN for one run */
    unsigned runs;
    double mean; /* of its runs' means, the median */
};

/* One benchmark on one CPU, in one unit and with one workload. */
struct track {
    struct series *series; /* without runs */
    const char *cpu;       /* "" if unknown */
    GArray *visits;        /* struct visit, oldest first */
    guint inherited;       /* how many of them were imported, and name no CPU */
};

typedef struct timeline {
    arena *memory;
    GPtrArray *commits; /* struct dated_commit, by ancestry and else by date */
    GPtrArray *tracks;
    GPtrArray *damaged; /* a message for each entry that could not be read */
} timeline;

/* The error is ERROR_ABSENT if the directory is not there or has no entry. */
timeline *timeline_load(const char *directory, GError **error);
void timeline_free(timeline *history);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(timeline, timeline_free)

const struct visit *track_visit(const struct track *track, size_t index);
const struct dated_commit *track_last_commit(const struct track *track);
#endif
