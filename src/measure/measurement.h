/* One batch on all sides, timed round after round. */
#ifndef MEASURE_MEASUREMENT_H
#define MEASURE_MEASUREMENT_H
#include "build/layouts.h"
#include "measure/open_rows.h"
#include "measure/rounds.h"
#include "measure/timer.h"
#include "rehearse/plan.h"

struct measurement {
    struct task task;
    const struct batch *batch;
    size_t number; /* among the session's, for the order of its sides */
    struct wishes wishes;
    const GPtrArray *changes; /* one for each candidate; NULL not to rehearse */
    layouts *layouts;         /* the session's */
    GPtrArray *varied;        /* its own files among those; NULL if it runs only as built */
    struct plan plan;
    const struct timer *timer;
    struct side_runs *sides; /* the base's is the first */
    size_t side_count;
    struct design design; /* which its new runs get */
    struct open_rows rows;
    size_t first_side;        /* in the round to come */
    unsigned rounds_here;     /* without those of a resumed session */
    double seconds;           /* for which a driver measures each row */
    guint64 iterations;       /* in place of that, once it is sized; else 0 */
    double seconds_to_settle; /* its open rows, as of the last look */
    bool doubts_the_overlap;  /* so it takes turns until the next look, which may clear the doubt */
    bool is_resumed;
    bool may_have_limit; /* an absolute one, which needs runs even with no base */
    bool only_checks;    /* its rows were counted, and are timed only to see whether the time agrees */
};

/* Borrows the batch and the timer. */
struct measurement *measurement_new(const struct batch *batch, struct wishes wishes, const struct timer *timer);
void measurement_free(struct measurement *measurement);

/* One run of one side's open rows. NULL if it failed, and then the side has the cause. */
results *measurement_take(struct measurement *measurement, struct side_runs *side, struct run_order order);

/* Runs each side of each measurement once. There are no more of them than CPUs. */
void measurements_play(const GPtrArray *due);
/* See struct task. Duets keep company, each on a CPU of its own, if they need the same layout. */
unsigned measurement_company(const struct measurement *measurement);
/* Puts a layout of its programs in place. If that fails, it runs as built from now on. */
void measurement_use_layout(struct measurement *measurement, unsigned layout);
/* A failure of the base is let pass, unless it has never worked. */
void measurement_tolerate_the_base(struct measurement *measurement);
bool measurement_has_a_candidate(const struct measurement *measurement);

/* From now on only these names are measured; NULL for all that are wanted. Takes the set over. */
void measurement_keep_open(struct measurement *measurement, GHashTable *names);

/* Says why in a note. */
void measurement_take_turns(struct measurement *measurement, const char *reason);
#endif
