/* When the sides run, and when their results are judged. No I/O. */
#ifndef MEASURE_SCHEDULE_H
#define MEASURE_SCHEDULE_H
#include <glib.h>

#include "config/suite.h"

enum { FIRST_LOOK = 10, MOST_ROUNDS = 100000 };

struct schedule {
    unsigned min_rounds; /* of a row that is measured at all */
    unsigned max_rounds;
    double budget;   /* seconds */
    bool is_elastic; /* the user set no budget, so it grows to give every row its rounds */
    bool admits_all; /* every row gets its least rounds, even past the budget */
    unsigned seed;
};

/* The round after `round` at which the results are next judged: 10, 12, 16, 20, 26 and so on, and the last. 0 after
 * that. */
unsigned schedule_next_look(const struct schedule *schedule, unsigned round);

/* Random, but each side goes first once in rounds 1 and 2, in 3 and 4, and so on, so that going first cancels out. */
size_t schedule_first_side(const struct schedule *schedule, size_t benchmark, unsigned round, size_t side_count);
#endif
