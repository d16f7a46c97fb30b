#include "judge/verdict.h"

#include <math.h>

/* How far further runs might move an estimate. */
#define HOPEFUL_ERRORS 2
/* A change that lies on the threshold never gets clear of it. Known to this part of the threshold, its estimate
 * decides. */
#define CLOSE_ENOUGH 0.25
enum { MOST_RUNS_WORTH_NAMING = 100000 };

bool reaches_threshold(double worsening, const struct evidence *evidence)
{
    return worsening > 0 && worsening >= evidence->threshold * (1 - ROUNDING);
}

enum benchgate_verdict verdict_of(const struct evidence *evidence)
{
    if (evidence->low > 0 && reaches_threshold(evidence->shift, evidence))
        return BENCHGATE_REGRESSION;
    if (evidence->high < 0 && reaches_threshold(-evidence->shift, evidence))
        return BENCHGATE_IMPROVEMENT;
    return reaches_threshold(evidence->high, evidence) ? BENCHGATE_INCONCLUSIVE : BENCHGATE_UNCHANGED;
}

bool may_be_under_the_threshold(const struct evidence *evidence)
{
    return evidence->basis == BASIS_RUNS && evidence->likely.low < evidence->threshold &&
           evidence->shift - evidence->likely.low > CLOSE_ENOUGH * evidence->threshold;
}

size_t next_round_number(size_t count)
{
    size_t step = count < 20 ? 1 : count < 100 ? 5 : count < 1000 ? 50 : 1000;
    return (count / step + 1) * step;
}

size_t runs_to_settle(const struct question *question, const struct evidence *evidence)
{
    if (evidence->basis == BASIS_OUTSIDE || evidence->basis == BASIS_PRINTED_DIGITS)
        return 0;
    if (evidence->runs_for_percentile)
        return evidence->runs_for_percentile;
    /* An estimate just under the threshold would need endless runs, but further runs also move it. */
    double room = evidence->shift >= evidence->threshold
                      ? evidence->shift
                      : fmax(evidence->threshold - evidence->shift, evidence->threshold / 2);
    double alpha = evidence->shift >= evidence->threshold ? question->alpha : question->alpha_to_clear;
    size_t n = series_round_count(question->base), m = series_round_count(question->candidate);
    double noise = evidence->noise.error / count_factor((double)n, (double)m);
    for (size_t runs = MAX(next_round_number(MIN(n, m)), 5); runs <= MOST_RUNS_WORTH_NAMING;
         runs = next_round_number(runs))
        if (uncertainty_reach((struct uncertainty){noise * sqrt(2 / (double)runs), 2 * (double)runs}, alpha) < room)
            return runs;
    return 0;
}

bool can_settle_within(const struct question *question, const struct evidence *evidence, double runs)
{
    if (evidence->basis == BASIS_OUTSIDE || evidence->basis == BASIS_PRINTED_DIGITS)
        return false;
    /* Further runs may also prove a regression of the typical run, so they are never in vain. */
    if (evidence->runs_for_percentile)
        return true;
    double room = fmax(evidence->shift, evidence->threshold - evidence->shift) + HOPEFUL_ERRORS * evidence->noise.error;
    double made = (double)MIN(series_round_count(question->base), series_round_count(question->candidate));
    return uncertainty_reach((struct uncertainty){evidence->noise.error * sqrt(made / runs), runs},
                             evidence->shift >= evidence->threshold ? question->alpha : question->alpha_to_clear) <=
           room;
}
