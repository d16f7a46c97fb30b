/* A change that touches only some of the runs, which a median passes over. Pure; it borrows the values. */
#ifndef JUDGE_SLOW_RUNS_H
#define JUDGE_SLOW_RUNS_H
#include <stdbool.h>

#include "stats/describe.h"
#include "stats/shares.h"

struct slow_runs {
    struct share base, candidate;     /* the runs that are far worse than their side's usual ones */
    double excess;                    /* by how much they typically are, as a logarithm */
    double base_mean, candidate_mean; /* the logarithms of the means of all runs */
    double p;                         /* that the candidate has them more often */
    bool is_proven;                   /* these two are set once the means are compared */
    double most_shift;
};

/* The values are logarithms, where worse is greater. A slow run is at least `least_excess` beyond the usual ones.
 * Returns false if neither side has any. */
bool find_slow_runs(struct sample base, struct sample candidate, double least_excess, struct slow_runs *out);

/* Whether the candidate's slow runs, though no proof, forbid calling it unchanged. `can_go_on` is for runs that
 * `benchgate run` made, where a doubt costs only more rounds. */
bool slow_runs_raise_doubt(const struct slow_runs *slow, bool can_go_on);
#endif
