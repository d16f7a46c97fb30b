/* A way to measure one run of one benchmark. The rounds and the looks are the same for all of them. */
#ifndef MEASURE_INSTRUMENT_H
#define MEASURE_INSTRUMENT_H
#include "build/side.h"
#include "read/format.h"

/* One benchmark on one side, while it is being measured. */
struct side_runs {
    const struct build *build;
    struct status status;
    results *measured;
    GPtrArray *notes;
    results *listed_rows;    /* the rows that it is known to report, from the warm-up; or NULL */
    unsigned misses;         /* runs in a row that failed */
    char *tolerated_failure; /* the cause of the last failure that was let pass, or NULL */
    bool is_silent;          /* its last run succeeded, but left no results */
    bool knows_filter;       /* the present one has worked for it */
    struct {
        unsigned runs, sleepy_runs;
        /* Neighbours can hide parallelism, and one reading can invent it, so the second highest stands. */
        double parallelism, highest_parallelism;
    } cpu_usage; /* of the runs that were watched */
};

struct instrument {
    /* Returns one run for each series. If it fails, the side has the cause and the result is NULL. `open_names` is the
     * harness's filter, or NULL. */
    results *(*take)(const struct instrument *self, struct side_runs *side, const char *open_names);
    /* Optional: all sides at once on one CPU. Fills `found`, or returns why it could not, for the caller to g_free. */
    char *(*take_together)(const struct instrument *self, struct side_runs *const *all, size_t count,
                           const char *open_names, unsigned round, results **found);
    const struct read_options *reading;
    bool plain_wall; /* no wait is taken off */
};

/* Times the command, or reads the results that it reports. Borrows `reading`. */
struct instrument timer_instrument(const struct read_options *reading, bool plain_wall);

void side_runs_init(struct side_runs *side, const struct build *build);
void side_runs_clear(struct side_runs *side);
bool side_runs_is_sound(const struct side_runs *side);
#endif
