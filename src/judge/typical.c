#include "judge/typical.h"

#include <gsl/gsl_sf_gamma.h>
#include <math.h>

#include "stats/paired.h"
#include "stats/pooled.h"

#define BARE_VALUE_NOISE 0.10
/* A row that is this many times quieter than its peers is taken to be of another kind. */
#define MOST_PEER_FACTOR 3
/* A count whose runs differ by less is all but exact, and no noise is assumed for it. */
#define NEAR_EXACT 0.005
/* Up to this many pairs, the assumed noise counts in full. */
#define A_HANDFUL 6.0
/* The better of two estimates looks a little better than it is. */
#define PRICE_OF_CHOOSING 1.08
/* With few runs, only the most extreme order of all could pass at a stricter level. */
#define LOOSE_RANK_LEVEL 0.05
#define ORDERS_TO_SPARE 10
enum { FEWEST_PAIRS_TO_RANK = 5, MOST_PAIRS_TO_RESAMPLE = 100 };

/* What a relative deviation of 1 is on the working scale. */
static double magnitude(const struct evidence *evidence)
{
    return evidence->logarithmic ? 1 : fmax(fabs(evidence->base_value), fabs(evidence->candidate_value));
}

/* What the scatter of the samples alone does to a side's centre. A median's variance is pi / 2 times a mean's. */
static double sampling_variance(const struct scaled *side)
{
    double samples = series_sample_count(side->series);
    return samples <= (double)side->count || isnan(side->spread) ? 0 : G_PI_2 * side->spread * side->spread / samples;
}

/* Welch (1947): when one side is far noisier, the error rests on its runs alone. */
static double welch_degrees(const struct scaled *base, const struct scaled *candidate, double assumed_noise)
{
    double fewest = (double)MIN(base->count, candidate->count), least = assumed_noise * assumed_noise / fewest;
    double a = pow(deviation(base->values, base->count), 2) + least;
    double b = pow(deviation(candidate->values, candidate->count), 2) + least;
    double share = a + b > 0 ? a / (a + b) : 0.5;
    return (fewest - 1) / (share * share + (1 - share) * (1 - share));
}

static double assumed_noise(const struct question *question, const struct scaled *base, const struct scaled *candidate,
                            const struct evidence *evidence)
{
    bool is_count = !unit_is_timed(question->base->unit) && (question->base->counted || question->candidate->counted);
    double scatter = fmax(deviation(base->values, base->count), deviation(candidate->values, candidate->count));
    if (question->policy.noise_is_stated)
        return question->policy.assumed_noise * magnitude(evidence);
    if (is_count && scatter < NEAR_EXACT * magnitude(evidence))
        return 0;
    return question->policy.assumed_noise * magnitude(evidence) * fmin(1, A_HANDFUL / (double)MAX(1, evidence->pairs));
}

/* Once the runs are so many that the test can afford it, it is held to the row's own share of the false alarms, which
 * keeps that promise for any shape of noise. `orders` is the logarithm of how many ways the runs could have fallen. */
static double rank_level(const struct question *question, double orders)
{
    return orders + log(question->alpha) >= log(ORDERS_TO_SPARE) ? question->alpha : LOOSE_RANK_LEVEL;
}

static double orders_of_runs(const struct scaled *base, const struct scaled *candidate)
{
    return gsl_sf_lnchoose((unsigned)(base->count + candidate->count), (unsigned)base->count);
}

static struct tails test_runs(const struct scaled *base, const struct scaled *candidate)
{
    return mann_whitney((struct sample){base->values, NULL, base->count},
                        (struct sample){candidate->values, NULL, candidate->count});
}

/* The shift across all runs, with an error that respects the pairs. Past the bootstrap's limit it takes the runs as
 * independent, which overstates it. */
static struct shift shift_across_pairs(bootstrap *resampler, const struct value_pair *pairs, size_t count)
{
    if (count <= MOST_PAIRS_TO_RESAMPLE)
        return shift_of_pairs(resampler, pairs, count);
    g_autofree double *first = g_new(double, count), *second = g_new(double, count);
    for (size_t i = 0; i < count; i++) {
        first[i] = pairs[i].first;
        second[i] = pairs[i].second;
    }
    return shift_between(resampler, first, count, second, count);
}

/* Trying two tests doubles the chance that one passes by luck (Bonferroni). */
static struct tails better_of(struct tails first, struct tails second)
{
    return (struct tails){fmin(1, 2 * fmin(first.greater, second.greater)), fmin(1, 2 * fmin(first.less, second.less))};
}

/* Differences within pairs see through drift. But a spike spoils its whole pair, so where spikes are the noise, the
 * shift across all runs is the more precise. */
static void measure_pairs(const struct question *question, const struct scaled *base, const struct scaled *candidate,
                          const struct value_pair *pairs, bootstrap *resampler, struct evidence *out)
{
    struct shift within = shift_within_pairs(resampler, pairs, out->pairs),
                 across = shift_across_pairs(resampler, pairs, out->pairs);
    bool by_pairs = within.error <= across.error * (1 + ROUNDING);
    double count = (double)out->pairs, degrees = fmax(1, count - 1 - out->readings.fitted);
    double variance = pow(PRICE_OF_CHOOSING * fmin(within.error, across.error), 2) * (count - 1) / degrees;
    out->shift = by_pairs ? within.estimate : across.estimate;
    double assumed = assumed_noise(question, base, candidate, out) * count_factor(count, count);
    out->noise = uncertainty_of_runs(variance + pow(out->readings.doubt * magnitude(out), 2), degrees, assumed);
    out->noise.degrees = degrees + degrees_of_assumption(variance, assumed, count);
    bool ranks_pairs = by_pairs && out->pairs >= FEWEST_PAIRS_TO_RANK;
    out->p = ranks_pairs ? signed_rank(pairs, out->pairs) : test_runs(base, candidate);
    out->rank_level = rank_level(question, ranks_pairs ? count * G_LN2 : orders_of_runs(base, candidate));
    /* On a machine with two speeds, the jumps take the top ranks, and ranks alone would need twice the rounds. */
    if (rank_level(question, count * G_LN2) < LOOSE_RANK_LEVEL)
        out->p = better_of(out->p, sign_test(pairs, out->pairs));
}

/* Among many noisy timings, some look quiet by luck, and those raise the false alarms. */
static double error_from_peers(const struct question *question, double n, double m, const struct evidence *evidence)
{
    if (fmax(n, m) >= PLENTY_OF_RUNS || !evidence->logarithmic || !unit_is_timed(question->base->unit) ||
        question->policy.noise_is_stated)
        return 0;
    return fmin(question->peer_noise * count_factor(n, m), MOST_PEER_FACTOR * evidence->noise.error);
}

/* A few runs can agree by luck. So their samples' own scatter is added to the bootstrap's variance, and the assumed
 * noise joins in as more degrees of freedom. But samples may be a fixed mix of small and large jobs, whose scatter
 * never reaches the runs, so it adds no more than the runs show or than is assumed. */
static void measure_runs(const struct question *question, const struct scaled *base, const struct scaled *candidate,
                         bootstrap *resampler, struct evidence *out)
{
    struct shift shift = shift_between(resampler, base->values, base->count, candidate->values, candidate->count);
    double n = (double)base->count, m = (double)candidate->count, noise = assumed_noise(question, base, candidate, out);
    double assumed = noise * count_factor(n, m), variance = shift.error * shift.error;
    variance += fmin(sampling_variance(base) + sampling_variance(candidate), fmax(variance, assumed * assumed));
    out->shift = shift.estimate;
    out->noise = uncertainty_of_runs(variance, degrees_of_runs(n, m), assumed);
    out->noise.error = fmax(out->noise.error, error_from_peers(question, n, m, out));
    out->noise.degrees = welch_degrees(base, candidate, noise) + degrees_of_assumption(variance, assumed, fmin(n, m));
    out->p = test_runs(base, candidate);
    out->rank_level = rank_level(question, orders_of_runs(base, candidate));
}

static void measure_noise(const struct question *question, const struct scaled *base, const struct scaled *candidate,
                          bootstrap *resampler, struct evidence *out)
{
    g_autoptr(GArray) pairs = paired_rounds((struct clocked){base->series, base->values},
                                            (struct clocked){candidate->series, candidate->values});
    out->pairs = pairs->len >= FEWEST_RUNS_TO_MEASURE_NOISE ? pairs->len : 0;
    out->basis = BASIS_RUNS;
    if (out->pairs)
        measure_pairs(question, base, candidate, (const void *)pairs->data, resampler, out);
    else
        measure_runs(question, base, candidate, resampler, out);
}

static struct tails test_samples(const struct question *question)
{
    if (MIN(series_sample_count(question->base), series_sample_count(question->candidate)) <
        FEWEST_RUNS_TO_MEASURE_NOISE)
        return (struct tails){NAN, NAN};
    struct tails p = mann_whitney(series_samples(question->base), series_samples(question->candidate));
    return question->policy.better == BETTER_HIGHER ? (struct tails){p.less, p.greater} : p;
}

static void assume_noise(const struct question *question, const struct scaled *base, const struct scaled *candidate,
                         struct evidence *out)
{
    double before = base->spread, after = candidate->spread;
    double within = isnan(before + after) ? fmax(before, after) : hypot(before, after) / G_SQRT2;
    double between = fmax(deviation(base->values, base->count), deviation(candidate->values, candidate->count));
    bool is_bare = isnan(within) && base->count == 1 && candidate->count == 1 && !question->policy.noise_is_stated;
    double assumed = (is_bare ? BARE_VALUE_NOISE : question->policy.assumed_noise) * magnitude(out);
    out->shift = hodges_lehmann(base->values, base->count, candidate->values, candidate->count);
    out->noise = uncertainty_assumed(assumed, within, between, (double)base->count, (double)candidate->count);
    out->basis = BASIS_ASSUMED_NOISE;
    out->p = test_samples(question);
    out->rank_level = LOOSE_RANK_LEVEL;
}

static double all_samples_error(const struct series *series, enum statistic statistic)
{
    return pooled_quantile_error(series_samples(series), series->later_starts, series_run_count(series),
                                 statistic_fraction(statistic));
}

/* Puts the statistic of all of a side's samples, and its error, in place of the shift between run values. */
static void compare_all_samples(const struct question *question, double factor, struct evidence *out)
{
    enum statistic statistic = question->policy.statistic;
    if (series_statistic(question->base, STATISTIC_MIN) <= 0 ||
        series_statistic(question->candidate, STATISTIC_MIN) <= 0)
        return;
    out->base_value = series_statistic(question->base, statistic);
    out->candidate_value = series_statistic(question->candidate, statistic);
    out->shift = worse_sign(question->policy.better) * log(out->candidate_value / out->base_value);
    if (out->basis != BASIS_RUNS)
        return;
    double error =
        hypot(all_samples_error(question->base, statistic), all_samples_error(question->candidate, statistic));
    out->noise = uncertainty_of_runs(error * error, fmax(1, out->noise.degrees - PRIOR_DEGREES),
                                     question->policy.assumed_noise * factor);
}

static void admit_outside_error(const struct question *question, struct evidence *out)
{
    struct uncertainty outside = {question->outside.noise.error * magnitude(out), question->outside.noise.degrees};
    if (out->pairs || outside.error == 0 ||
        uncertainty_reach(outside, question->alpha) <= uncertainty_reach(out->noise, question->alpha))
        return;
    out->noise = outside;
    out->basis = BASIS_OUTSIDE;
}

void estimate_typical_change(const struct question *question, const struct scaled *base, const struct scaled *candidate,
                             bootstrap *resampler, struct evidence *out)
{
    bool measurable = MIN(base->count, candidate->count) >= FEWEST_RUNS_TO_MEASURE_NOISE;
    if (measurable)
        measure_noise(question, base, candidate, resampler, out);
    else
        assume_noise(question, base, candidate, out);
    if (question->outside.of_all_samples && !out->pairs)
        compare_all_samples(question, count_factor((double)base->count, (double)candidate->count), out);
    admit_outside_error(question, out);
}
