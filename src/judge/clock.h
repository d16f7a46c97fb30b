/* The run values of a row, by the most precise clock that both its sides allow. docs/precision.md has the method. */
#ifndef JUDGE_CLOCK_H
#define JUDGE_CLOCK_H
#include "config/policy.h"
#include "stats/shift.h"

enum clock {
    CLOCK_UNSTATED, /* it is no timing, or `run` did not measure it */
    CLOCK_WALL,
    CLOCK_LESS_WAIT, /* wall time, less the wait for a CPU that others held */
    CLOCK_DUET,
    CLOCK_RELAY,
};

/* One side: the runs that the change is estimated from, and a value for each. */
struct clocked {
    const struct series *series;
    double *values;
};

struct layout_effects {
    unsigned count;              /* 0 unless each layout has a pair of runs */
    double shifts[MOST_LAYOUTS]; /* the logarithm of candidate / base in each; the first is as built */
    double mean;
    bool differ; /* by more than their noise */
};

struct readings {
    struct clocked base, candidate;
    enum clock clock;
    bool doubts_the_overlap;       /* its rounds were left out, since those in turns disagree with them */
    unsigned fitted;               /* how many figures were fitted to the runs; each costs a degree of freedom */
    struct layout_effects *layout; /* NULL if it ran only as built */
    double doubt;                  /* a relative error that the pairs' scatter does not show */
    /* In a duet, the sides' runs in turns, which set the level of the values. Else their values are NULL. */
    struct clocked base_turns, candidate_turns;
};

struct readings read_clock(const struct series *base, const struct series *candidate, enum statistic statistic);
void readings_clear(struct readings *readings);

/* The values of the rounds that both sides ran in, as struct value_pair; none unless one session measured both. */
GArray *paired_rounds(struct clocked base, struct clocked candidate);

/* As reports spell it; NULL for CLOCK_UNSTATED. */
const char *clock_name(enum clock clock);
/* The logarithm of candidate / base for each such pair that has one. */
GArray *paired_log_ratios(struct clocked base, struct clocked candidate);

#endif
