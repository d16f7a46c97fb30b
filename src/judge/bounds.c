#include "judge/bounds.h"
#include "judge/percentile.h"
#include "judge/verdict.h"

#include <math.h>

/* A value that lies on a bound never gets clear of it, so after this many rounds the estimate decides. */
enum { ROUNDS_NEAR_A_BOUND = 40 };
enum { RUNS_PAST_A_PERCENTILE = 3 };
/* Three standard errors of a median, in those of a mean. */
#define CLEAR_OF_A_LIMIT 3.75

double worsening_size(const struct finding *finding, double worsening, bool as_amount)
{
    double fraction = fabs(evidence_change(&finding->evidence, finding->question.policy.better, worsening));
    if (!as_amount)
        return fraction;
    return isnan(fraction) ? worsening : fraction * fabs(finding->evidence.base_value);
}

static bool has_rounds_left(const struct finding *finding)
{
    return series_round_count(finding->match.candidate) < ROUNDS_NEAR_A_BOUND;
}

static bool covers(const struct acceptance *acceptance, const struct finding *finding, double worsening)
{
    return worsening_size(finding, worsening, acceptance->unit) <= acceptance->most * (1 + ROUNDING);
}

/* The interval's worse end is offered as the bound of an acceptance. */
static bool is_too_rough_to_accept(const struct finding *finding)
{
    const struct evidence *evidence = &finding->evidence;
    return evidence->basis == BASIS_RUNS && has_rounds_left(finding) &&
           evidence->high - evidence->shift > fmax(evidence->threshold, evidence->shift / 4);
}

static void consult_acceptances(const GPtrArray *acceptances, struct finding *finding)
{
    struct bounds *bounds = &finding->bounds;
    bool may_be_within = false, is_surely_within = false;
    for (guint i = 0; i < acceptances->len; i++) {
        const struct acceptance *acceptance = acceptances->pdata[i];
        if (!acceptance_matches(acceptance, finding->match.candidate))
            continue;
        if (!bounds->accepted) {
            bounds->acceptance = acceptance;
            bounds->accepted = covers(acceptance, finding, finding->evidence.shift);
        }
        may_be_within |= covers(acceptance, finding, finding->evidence.low);
        is_surely_within |= covers(acceptance, finding, finding->evidence.high);
    }
    bounds->wants_runs |= may_be_within && !is_surely_within && has_rounds_left(finding);
}

static void consult_limits(struct finding *finding)
{
    const struct series *series = finding->match.candidate;
    const struct row_policy *row = &finding->question.policy;
    if (!series || series->status != SERIES_MEASURED || series_run_count(series) == 0 ||
        (isinf(row->max) && isinf(row->min)))
        return;
    size_t runs = series_run_count(series);
    g_autofree double *values = series_run_values(series, row->statistic);
    double value = finding->obstacle ? median_of(values, runs) : finding->evidence.candidate_value;
    size_t fewest = has_one_timing_a_run(series) ? statistic_fewest_values(row->statistic) : 0;
    if (fewest > 0)
        value = quantile((struct sample){values, NULL, runs}, statistic_fraction(row->statistic));
    double past = fmax(value - row->max, row->min - value);
    finding->bounds.value = value;
    finding->bounds.past_limit = past > fabs(value) * ROUNDING;
    finding->bounds.wants_runs |=
        runs < RUNS_PAST_A_PERCENTILE * fewest ||
        (has_rounds_left(finding) && fabs(past) < CLEAR_OF_A_LIMIT * median_spread(values, runs) / sqrt((double)runs));
}

void bounds_apply(const policy *settings, struct finding *finding)
{
    struct bounds *bounds = &finding->bounds;
    if (finding->gated && finding->verdict == BENCHGATE_REGRESSION) {
        bounds->wants_runs = may_be_under_the_threshold(&finding->evidence);
        consult_acceptances(settings->acceptances, finding);
        bounds->wants_runs |= !bounds->acceptance && is_too_rough_to_accept(finding);
    }
    consult_limits(finding);

    finding->fails_gate &= !bounds->accepted;
    finding->fails_gate |= finding->gated && bounds->past_limit && policy_fails_on(settings, BENCHGATE_REGRESSION);
}
