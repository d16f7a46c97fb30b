/* What a batch of rows can do. Pure: it reads what is known of the batch, and starts nothing. */
#ifndef REHEARSE_PLAN_H
#define REHEARSE_PLAN_H
#include "build/batches.h"
#include "rehearse/rehearsal.h"

enum timing { TIMING_NONE, TIMING_SKIP, TIMING_TURNS, TIMING_RELAY, TIMING_DUET };

enum counting {
    COUNTING_NONE,
    COUNTING_PROCESS,    /* the whole command is the work */
    COUNTING_ITERATIONS, /* at N and at 2N, subtracted, which cancels the start */
    COUNTING_LOOP,       /* see struct counted_loop */
};

enum profiling { PROFILING_NONE, PROFILING_OWN, PROFILING_RUNTIME, PROFILING_NATIVE };

/* What the user said of all benchmarks. */
struct wishes {
    enum choice duet;
    bool plain_wall;
    bool skips_nothing;
    unsigned layouts; /* 0 if the user did not say */
};

/* The reasons are lasting texts, which a plan borrows. */
struct plan {
    enum timing timing;
    const char *why_in_turns; /* NULL if the user said so, or if nothing can be traced */
    bool suits_a_duet;        /* if the user vouched for what the trace cannot show */
    bool may_overlap;         /* runs that are not timed */
    bool is_self_contained;   /* it writes only in its own places, so other batches may run beside it */
    bool times_the_command;   /* so a run is a fixed amount of work */
    bool has_helper_threads;  /* of a runtime, which work beside a row that is itself serial */
    unsigned layouts;         /* to try for */
    bool is_sized;            /* its timed runs are told how many iterations to make */
    enum counting counting;
    const char *why_not_counted;
    enum profiling profiling;
    const char *why_not_profiled;
};

/* Before the rehearsal, `seen` is NULL, and the sides take turns. */
struct plan plan_for(const struct batch *batch, struct wishes wishes, const struct rehearsal *seen);
#endif
