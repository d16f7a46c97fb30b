/* When the sides run, and when their results are judged. No I/O. */
#ifndef MEASURE_SCHEDULE_H
#define MEASURE_SCHEDULE_H
#include <glib.h>

#include "config/suite.h"

enum { MOST_ROUNDS = 100000 };

struct schedule {
    unsigned min_rounds; /* of a row that is measured at all */
    unsigned max_rounds;
    bool is_open_ended; /* the user set no maximum, or the session is resumed */
    double budget;      /* seconds */
    bool is_elastic;    /* the user set no budget, so it grows to give every row its rounds */
    bool admits_all;    /* every row gets its least rounds, even past the budget */
    unsigned seed;
};

/* The round after `round` at which the results are next judged: 10, 20, 40 and so on, and the last. 0 after that. */
unsigned schedule_next_look(const struct schedule *schedule, unsigned round);

/* A look at that round may spend one in this many of the false alarms. All looks together spend no more than the
 * whole. A look forced by the budget takes the place of the next planned one. */
unsigned schedule_split(const struct schedule *schedule, unsigned round);

/* Random, but each side goes first once in rounds 1 and 2, in 3 and 4, and so on, so that going first cancels out. */
size_t schedule_first_side(const struct schedule *schedule, size_t benchmark, unsigned round, size_t side_count);
#endif
