#include "judge/evidence.h"

#include <gsl/gsl_cdf.h>
#include <math.h>

#include "judge/interval.h"
#include "judge/percentile.h"
#include "judge/typical.h"
#include "judge/verdict.h"

enum { NORMAL_DEGREES = 1000 };

static bool all_positive(const double *values, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (values[i] <= 0)
            return false;
    return true;
}

static struct scaled to_scale(const struct series *series, const double *values, bool logarithmic, double sign)
{
    struct scaled side = {series, g_new(double, series_run_count(series)), series_run_count(series),
                          series_spread_within_runs(series, logarithmic ? values : NULL)};
    for (size_t i = 0; i < side.count; i++)
        side.values[i] = sign * (logarithmic ? log(values[i]) : values[i]);
    return side;
}

double threshold_on_scale(const struct evidence *evidence, const struct row_policy *row)
{
    if (!evidence->logarithmic)
        return fmax(row->threshold * fabs(evidence->base_value), row->floor);
    double smaller = fmin(evidence->base_value, evidence->candidate_value);
    return log1p(fmax(row->threshold, row->floor / smaller));
}

static bool never_varies(const struct series *series)
{
    struct sample all = series_samples(series);
    for (size_t i = 1; i < all.count; i++)
        if (all.values[i] != all.values[0])
            return false;
    if (series->duet && (!never_varies(series->duet) || series_median(series->duet) != all.values[0]))
        return false;
    return series->counted || all.count > 1;
}

static bool is_exact(const struct question *question)
{
    bool is_timing = unit_is_timed(question->base->unit);
    return question->policy.exact || (!is_timing && question->outside.noise.error == 0 &&
                                      never_varies(question->base) && never_varies(question->candidate));
}

static struct sample runs_of(const struct scaled *side)
{
    return (struct sample){side->values, NULL, side->count};
}

/* The change of the mean over the runs, if some runs are far slower than the rest, and that is proven or at least
 * forbids calling the row unchanged. */
static bool estimate_slow_runs(const struct question *question, struct sample base, struct sample candidate,
                               const struct evidence *typical, struct evidence *out)
{
    struct slow_runs slow = {0};
    if (MIN(base.count, candidate.count) < FEWEST_RUNS_TO_MEASURE_NOISE ||
        !find_slow_runs(base, candidate, least_slow_excess(question, typical), &slow))
        return false;
    double shift = slow.candidate_mean - slow.base_mean,
           p = shift < 0 ? share_p_value(slow.candidate, slow.base) : slow.p;
    /* A history's runs are medians of whole jobs, which spike less often than single runs do. */
    struct uncertainty outside = question->outside.noise;
    slow.is_proven = p < question->alpha &&
                     (outside.degrees == 0 ||
                      (!question->base->summaries && fabs(shift) > uncertainty_reach(outside, question->alpha)));
    slow.most_shift = slow.excess + fabs(typical->shift);
    bool is_doubted =
        shift > 0 && !reaches_threshold(typical->shift, typical) && slow_runs_raise_doubt(&slow, typical->pairs > 0);
    if (!reaches_threshold(fabs(shift), typical) || p >= 0.5 ||
        !(is_doubted || (slow.is_proven && (shift > 0 || verdict_of(typical) != BENCHGATE_IMPROVEMENT))))
        return false;
    *out = *typical;
    out->slow_runs = slow;
    out->shift = shift;
    out->base_value = exp(worse_sign(question->policy.better) * slow.base_mean);
    out->candidate_value = exp(worse_sign(question->policy.better) * slow.candidate_mean);
    out->noise = (struct uncertainty){fabs(shift) / gsl_cdf_ugaussian_Qinv(fmax(p, DBL_MIN)), NORMAL_DEGREES};
    out->p = shift < 0 ? (struct tails){1 - p, p} : (struct tails){p, 1 - p};
    out->rank_level = 1; /* the interval is that test */
    out->basis = BASIS_SLOW_RUNS;
    form_interval(question, base, candidate, out);
    return true;
}

/* The change of the mean over the samples, if slow ones make that a regression. How far each run's mean lies beyond its
 * summary does not drift with the machine, so the noise between jobs is left out of that part. */
static bool estimate_slow_tail(const struct question *question, const struct evidence *typical, bootstrap *resampler,
                               struct evidence *out)
{
    enum statistic summary = question->policy.statistic;
    if (question->policy.has_statistic || !unit_is_timed(question->base->unit) ||
        !has_many_slow_samples(question->candidate, summary, question->policy.better))
        return false;
    g_autofree double *before = tail_weights(question->base, summary, question->policy.better),
                      *after = tail_weights(question->candidate, summary, question->policy.better);
    struct scaled base = {question->base, before, series_run_count(question->base), NAN};
    struct scaled candidate = {question->candidate, after, series_run_count(question->candidate), NAN};
    struct question of_tails = *question;
    of_tails.outside = (struct outside_error){0};
    of_tails.policy.noise_is_stated = true;
    *out = *typical;
    out->pairs = 0;
    estimate_typical_change(&of_tails, &base, &candidate, resampler, out);
    if (out->shift - uncertainty_reach(out->noise, question->alpha) < log(LARGE_TAIL))
        return false;
    out->shift += typical->shift;
    out->noise.error = hypot(out->noise.error, typical->basis == BASIS_OUTSIDE ? 0 : typical->noise.error);
    out->base_value = series_statistic(question->base, STATISTIC_MEAN);
    out->candidate_value = series_statistic(question->candidate, STATISTIC_MEAN);
    out->p = out->basis == BASIS_RUNS ? out->p : (struct tails){NAN, NAN};
    out->basis = BASIS_SLOW_TAIL;
    form_interval(question, runs_of(&base), runs_of(&candidate), out);
    return verdict_of(out) == BENCHGATE_REGRESSION;
}

/* The typical run decides, unless a mean shows what it passes over. */
static struct evidence estimate(const struct question *question, const struct scaled *base,
                                const struct scaled *candidate, bootstrap *resampler, struct evidence typical)
{
    estimate_typical_change(question, base, candidate, resampler, &typical);
    estimate_percentile_of_runs(question, runs_of(base), runs_of(candidate), &typical);
    form_interval(question, runs_of(base), runs_of(candidate), &typical);
    if (verdict_of(&typical) == BENCHGATE_REGRESSION || !typical.logarithmic || typical.basis == BASIS_PERCENTILE)
        return typical;
    struct evidence of_means;
    if (estimate_slow_tail(question, &typical, resampler, &of_means))
        return of_means;
    if (unit_is_timed(question->base->unit))
        typical.tail = find_slow_tail(question->base, question->candidate, question->policy.better);
    return estimate_slow_runs(question, runs_of(base), runs_of(candidate), &typical, &of_means) ? of_means : typical;
}

struct evidence weigh(const struct question *question, bootstrap *resampler)
{
    struct evidence out = {.readings = read_clock(question->base, question->candidate, question->policy.statistic)};
    struct clocked before = out.readings.base, after = out.readings.candidate;
    size_t n = series_run_count(before.series), m = series_run_count(after.series);
    out.base_value = median_of(before.values, n);
    out.candidate_value = median_of(after.values, m);
    out.logarithmic = all_positive(before.values, n) && all_positive(after.values, m);
    out.threshold = threshold_on_scale(&out, &question->policy);

    double sign = worse_sign(question->policy.better);
    struct scaled base = to_scale(before.series, before.values, out.logarithmic, sign);
    struct scaled candidate = to_scale(after.series, after.values, out.logarithmic, sign);
    if (is_exact(question)) {
        out.shift = hodges_lehmann(base.values, n, candidate.values, m);
        out.p = (struct tails){NAN, NAN};
        out.basis = BASIS_EXACT;
        form_interval(question, runs_of(&base), runs_of(&candidate), &out);
    } else {
        out = estimate(question, &base, &candidate, resampler, out);
    }
    g_free(base.values);
    g_free(candidate.values);
    return out;
}

void evidence_clear(struct evidence *evidence)
{
    readings_clear(&evidence->readings);
}

double evidence_change(const struct evidence *evidence, enum better better, double worsening)
{
    double change = worse_sign(better) * worsening + 0.0;
    if (evidence->logarithmic)
        return expm1(change);
    return evidence->base_value != 0 ? change / fabs(evidence->base_value) : NAN;
}
