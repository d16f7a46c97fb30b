/* A slowdown of the slowest samples within runs, which the runs' medians pass over. Pure; it borrows the series. */
#ifndef JUDGE_SLOW_TAIL_H
#define JUDGE_SLOW_TAIL_H
#include "model/series.h"
#include "model/statistic.h"

struct slow_tail {
    double share; /* of the samples, the slowest of which were compared; 0 if no tail grew */
    double ratio; /* how many times worse the candidate's are, each side's taken relative to its runs' medians */
};

/* Looks at the runs in turns only, since a duet's slow samples show its time slices. */
struct slow_tail find_slow_tail(const struct series *base, const struct series *candidate, enum better better);

/* The factor from which a slowdown of some samples, or the growth of the mean through them, counts. */
#define LARGE_TAIL 1.25

/* Whether enough of its samples are that much worse than their runs' summaries to be no accident. */
bool has_many_slow_samples(const struct series *series, enum statistic summary, enum better better);

/* For each run, the logarithm of how much worse its mean is than its summary. For the caller to g_free. */
double *tail_weights(const struct series *series, enum statistic summary, enum better better);
#endif
