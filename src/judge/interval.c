#include "judge/interval.h"

#include <gsl/gsl_cdf.h>
#include <gsl/gsl_statistics_double.h>
#include <math.h>

#include "judge/percentile.h"
#include "judge/verdict.h"

#define SURE_RATIO 1.5
/* With one run set aside, the sides must be this far apart, and the gap this many times any other scatter. */
#define SURE_RATIO_BUT_FOR_ONE 1.75
#define CLEAN_GAP 3

static double least_of(struct sample sample)
{
    return gsl_stats_min(sample.values, 1, sample.count);
}

static double most_of(struct sample sample)
{
    return gsl_stats_max(sample.values, 1, sample.count);
}

/* Whether `high` lies cleanly above `low` once the highest run of `low` or the lowest of `high` is set aside. */
static bool is_apart_but_for_one(struct sample low, struct sample high, double peer_noise)
{
    if (MIN(low.count, high.count) < FEWEST_RUNS_TO_PROMISE ||
        most_of(high) - least_of(low) < log(SURE_RATIO_BUT_FOR_ONE))
        return false;
    g_autofree double *below = sorted_copy(low.values, low.count), *above = sorted_copy(high.values, high.count);
    for (size_t spared_above = 0; spared_above <= 1; spared_above++) {
        double top = below[low.count - 2 + spared_above], bottom = above[spared_above];
        double scatter = fmax(fmax(top - least_of(low), most_of(high) - bottom), 2 * peer_noise);
        if (bottom - top >= fmax(log(SURE_RATIO_BUT_FOR_ONE), CLEAN_GAP * scatter))
            return true;
    }
    return false;
}

/* An average of 9.96 that is cut to a whole number prints as 9 or as 10. One side that shows both gives that away. */
static bool flickers(const struct question *question)
{
    if (!question->base->counted && !question->candidate->counted)
        return false;
    struct sample before = series_samples(question->base), after = series_samples(question->candidate);
    double least = fmin(least_of(before), least_of(after)), most = fmax(most_of(before), most_of(after));
    return least == floor(least) && most == least + 1 &&
           (most_of(before) - least_of(before) == 1 || most_of(after) - least_of(after) == 1);
}

static double printed_digit(const struct question *question)
{
    /* Each side is off by at most half of its own last digit; one that states none is taken to be like the other. */
    double before = question->base->tick, after = question->candidate->tick;
    return before > 0 && after > 0 ? (before + after) / 2 : fmax(before, after);
}

static double rounding_reach(const struct question *question, const struct evidence *evidence)
{
    if (flickers(question)) /* the whole shift may come from the truncation */
        return fabs(evidence->shift) * (1 + ROUNDING);
    double tick = printed_digit(question) * (1 + ROUNDING),
           larger = fmax(evidence->base_value, evidence->candidate_value);
    return evidence->logarithmic ? -log1p(-fmin(tick / larger, 0.9)) : tick;
}

double least_slow_excess(const struct question *question, const struct evidence *evidence)
{
    return flickers(question)
               ? INFINITY
               : log1p(2 * printed_digit(question) / fmin(evidence->base_value, evidence->candidate_value));
}

/* One wild run can blow the error up, or cost a rank test on five runs all its power, although the sides are far apart.
 */
enum apartness { TOGETHER, APART, APART_BUT_FOR_ONE };

static enum apartness apartness_of(const struct question *question, const struct evidence *evidence, struct sample base,
                                   struct sample candidate)
{
    bool has_few_runs = MIN(base.count, candidate.count) < FEWEST_RUNS_TO_MEASURE_NOISE;
    if (!evidence->logarithmic || has_few_runs || (!evidence->pairs && question->outside.noise.degrees > 0) ||
        evidence->basis != BASIS_RUNS)
        return TOGETHER;
    struct sample low = evidence->shift > 0 ? base : candidate, high = evidence->shift > 0 ? candidate : base;
    if (least_of(high) - most_of(low) >= log(SURE_RATIO))
        return APART;
    return fabs(evidence->shift) >= fmax(log(SURE_RATIO), evidence->threshold) &&
                   is_apart_but_for_one(low, high, question->peer_noise)
               ? APART_BUT_FOR_ONE
               : TOGETHER;
}

/* The interval of the change of the mean is test-based (Miettinen 1976), so it excludes zero just when the test of the
 * shares of slow runs passes `alpha`. */
static struct span span_of_means(const struct evidence *evidence, double alpha)
{
    double size = fabs(evidence->shift), width = gsl_cdf_ugaussian_Qinv(alpha) * evidence->noise.error / size;
    double near = evidence->slow_runs.is_proven ? log1p(expm1(size) * fmax(0, 1 - width)) : 0;
    double far = fmax(size, fmin(log1p(expm1(size) * (1 + width)), evidence->slow_runs.most_shift));
    return evidence->shift < 0 ? (struct span){-far, -near} : (struct span){near, far};
}

static struct span span_of_noise(const struct question *question, const struct evidence *evidence, struct sample base,
                                 struct sample candidate, bool is_apart, double alpha)
{
    double reach = uncertainty_reach(evidence->noise, alpha), size = fabs(evidence->shift);
    double inward = is_apart ? fmin(reach, fmax(0, size - log(SURE_RATIO))) : reach,
           rounding = rounding_reach(question, evidence);
    struct span span = {evidence->shift - fmax(evidence->shift > 0 ? inward : reach, rounding),
                        evidence->shift + fmax(evidence->shift > 0 ? reach : inward, rounding)};
    if (evidence->basis != BASIS_PERCENTILE)
        return span;
    struct span ranks = span_of_percentiles(question, base, candidate, alpha);
    return (struct span){fmin(ranks.low, span.low), fmax(ranks.high, span.high)};
}

static struct span span_at(const struct question *question, const struct evidence *evidence, struct sample base,
                           struct sample candidate, bool is_apart, double alpha)
{
    if (evidence->basis == BASIS_EXACT)
        return (struct span){evidence->shift, evidence->shift};
    struct span span = evidence->basis == BASIS_SLOW_RUNS
                           ? span_of_means(evidence, alpha)
                           : span_of_noise(question, evidence, base, candidate, is_apart, alpha);
    /* An upper bound can prove that its side is the smaller, never that it is the larger. Typical runs can show a
     * regression of a percentile, but they cannot clear it. */
    double least_high = evidence->runs_for_percentile ? fmax(evidence->threshold, ROUNDING)
                        : question->base->at_most     ? 0
                                                      : -INFINITY;
    return (struct span){question->candidate->at_most ? fmin(span.low, 0) : span.low, fmax(span.high, least_high)};
}

void form_interval(const struct question *question, struct sample base, struct sample candidate,
                   struct evidence *evidence)
{
    enum apartness apartness = apartness_of(question, evidence, base, candidate);
    struct span proven = span_at(question, evidence, base, candidate, apartness != TOGETHER, question->alpha);
    evidence->likely = span_at(question, evidence, base, candidate, apartness != TOGETHER,
                               fmax(question->alpha, question->alpha_to_clear));
    double p = evidence->shift > 0 ? evidence->p.greater : evidence->p.less;
    bool passes_the_test = !(p > evidence->rank_level + ROUNDING * evidence->rank_level);
    evidence->has_odd_run =
        apartness == APART_BUT_FOR_ONE &&
        (!passes_the_test || uncertainty_reach(evidence->noise, question->alpha) >= fabs(evidence->shift));
    if (!passes_the_test && apartness == TOGETHER) /* then no change is proven */
        proven = (struct span){fmin(proven.low, 0), fmax(proven.high, 0)};
    evidence->low = proven.low;
    bool looks_improved = reaches_threshold(-evidence->shift, evidence);
    evidence->high = looks_improved ? fmin(proven.high, fmax(evidence->likely.high, 0)) : evidence->likely.high;
    if (evidence->basis != BASIS_EXACT && evidence->basis != BASIS_SLOW_RUNS && evidence->basis != BASIS_PERCENTILE &&
        rounding_reach(question, evidence) >
            uncertainty_reach(evidence->noise, fmax(question->alpha, question->alpha_to_clear)))
        evidence->basis = BASIS_PRINTED_DIGITS;
}
