/* What a batch of rows can do. Pure: it reads what is known of the batch, and starts nothing. */
#ifndef REHEARSE_PLAN_H
#define REHEARSE_PLAN_H
#include "build/batches.h"

enum timing { TIMING_NONE, TIMING_SKIP, TIMING_TURNS, TIMING_DUET };

enum counting {
    COUNTING_NONE,
    COUNTING_PROCESS,    /* the whole command is the work */
    COUNTING_ITERATIONS, /* at N and at 2N, subtracted, which cancels the start */
    COUNTING_LOOP,       /* see struct counted_loop */
};

enum profiling { PROFILING_NONE, PROFILING_OWN, PROFILING_RUNTIME, PROFILING_NATIVE };

/* What the user said of all benchmarks. */
struct wishes {
    bool duet, plain_wall;
};

/* The reasons are lasting texts. */
struct plan {
    enum timing timing;
    const char *why_in_turns; /* although a duet was asked for; or NULL */
    bool suits_a_duet;        /* which was not asked for */
    bool may_overlap;         /* runs that are not timed */
    bool times_the_command;   /* so a run is a fixed amount of work */
    bool is_sized;            /* its timed runs are told how many iterations to make */
    enum counting counting;
    const char *why_not_counted;
    enum profiling profiling;
    const char *why_not_profiled;
};

struct plan plan_for(const struct batch *batch, struct wishes wishes);
#endif
