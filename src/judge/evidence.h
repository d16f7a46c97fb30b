/* What two series say about a change: its size and its interval. docs/statistics.md has the reasons. */
#ifndef JUDGE_EVIDENCE_H
#define JUDGE_EVIDENCE_H
#include "judge/clock.h"
#include "judge/slow_runs.h"
#include "judge/slow_tail.h"
#include "judge/uncertainty.h"
#include "stats/mann_whitney.h"
#include "stats/shift.h"

/* Noise known from other jobs: the relative standard error of the change. */
struct outside_error {
    struct uncertainty noise;
    bool of_all_samples; /* it is the error of the statistic over all of a side's samples, not run by run */
};

struct question {
    const struct series *base, *candidate; /* both have runs, in one unit */
    struct row_policy policy;
    /* One-sided chances of error. Any row can raise a false alarm, so they all share that chance. Only a row that did
     * regress can be cleared wrongly, so each has the whole chance for that. */
    double alpha, alpha_to_clear;
    struct outside_error outside; /* all zero if nothing is known; never applied to alternated runs */
    double peer_noise;            /* see judge/peers.h; 0 if unknown */
};

/* What the interval's width comes from. */
enum basis {
    BASIS_RUNS,
    BASIS_ASSUMED_NOISE,
    BASIS_OUTSIDE,
    BASIS_PRINTED_DIGITS,
    BASIS_SLOW_RUNS,
    BASIS_SLOW_TAIL,
    BASIS_PERCENTILE,
    BASIS_EXACT
};

struct span {
    double low, high;
};

struct evidence {
    struct readings readings;           /* see evidence_clear */
    double base_value, candidate_value; /* their medians, unless the basis is slow runs or a percentile */

    /* These count worse as positive. They are logarithms of ratios if it is `logarithmic`, or else differences. */
    double shift, threshold;
    double low, high;   /* the ends that decide the verdict, and so are shown; `low` is at `alpha` */
    struct span likely; /* at `alpha_to_clear`: shows on which side of the threshold the change lies */
    struct uncertainty noise;
    bool logarithmic;

    bool has_odd_run; /* the sides are far apart but for one run, so the test has no say */
    enum basis basis;
    struct tails p;    /* `greater` is the p-value for worse; NAN if there are too few values for the test */
    double rank_level; /* that `p` must pass */

    struct slow_runs slow_runs;   /* all zero if there are none */
    struct slow_tail tail;        /* not looked for in a regression */
    unsigned pairs;               /* the rounds in which both sides ran, if they alternated; else 0 */
    unsigned runs_for_percentile; /* a side, if a percentile over the runs lacks them; else 0 */
};

struct evidence weigh(const struct question *question, bootstrap *resampler);
void evidence_clear(struct evidence *evidence);

/* The row's threshold, or its floor if that is larger, on the evidence's scale. */
double threshold_on_scale(const struct evidence *evidence, const struct row_policy *row);

/* A position on the evidence's scale as candidate / base - 1, or NAN from a base of zero. */
double evidence_change(const struct evidence *evidence, enum better better, double worsening);

/* One side's run values on the evidence's scale, where worse is greater. */
struct scaled {
    const struct series *series;
    double *values;
    size_t count;
    double spread; /* within a run; NAN if each run is one bare value */
};
#endif
