/* One benchmark on all sides, round after round. */
#ifndef MEASURE_MEASUREMENT_H
#define MEASURE_MEASUREMENT_H
#include "measure/open_rows.h"

struct measurement {
    const struct benchmark *benchmark;
    const struct instrument *instrument;
    struct side_runs *sides; /* the base's is the first */
    size_t side_count;
    struct design design; /* which its new runs get */
    bool in_duet;
    struct open_rows rows;

    bool is_open, is_warm;
    unsigned rounds;
    double seconds_per_round;
    bool may_have_limit; /* an absolute one, which needs runs even with no base */
};

/* A measurement without an instrument is never open. */
struct measurement *measurement_new(built_side *const *all, size_t count, size_t benchmark,
                                    const struct instrument *instrument);
void measurement_free(struct measurement *measurement);

/* Runs each side once, starting with the side `first`. The first call is a warm-up, which is not counted. */
void measurement_play(struct measurement *measurement, size_t first);

/* From now on only these names are measured. Takes the set over. */
void measurement_keep_open(struct measurement *measurement, GHashTable *names);
#endif
