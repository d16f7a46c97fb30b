#include "judge/slow_tail.h"

#include <math.h>

#include "judge/uncertainty.h"
#include "model/statistic.h"
#include "stats/mann_whitney.h"
#include "stats/shares.h"

#define TAIL_LEVEL 0.01
/* Fewer may be one burst of a neighbour. */
enum { FEWEST_SAMPLES_IN_A_TAIL = 10 };

/* Each sample as a multiple of its run's summary, where worse is greater. A run that is slow throughout has no tail. */
static double *relative_samples(const struct series *series, enum statistic summary, enum better better)
{
    double *ratios = g_new(double, series->length), *next = ratios;
    for (size_t i = 0; i < series_run_count(series); i++) {
        struct run run = series_run(series, i);
        double middle = run_statistic(run, summary);
        for (size_t j = 0; j < run.count; j++) {
            double ratio = better == BETTER_HIGHER ? middle / run.samples[j] : run.samples[j] / middle;
            *next++ = isfinite(ratio) && ratio > 0 ? ratio : 1;
        }
    }
    return ratios;
}

static struct share share_beyond(struct sample sample, double cut)
{
    struct share share = {0, 0};
    for (size_t i = 0; i < sample.count; i++) {
        double weight = sample.weights ? sample.weights[i] : 1;
        share.count += sample.values[i] > cut ? weight : 0;
        share.total += weight;
    }
    return share;
}

/* For each run, the share of its samples that lie beyond the cut. For the caller to g_free. */
static double *shares_by_run(const struct series *series, const double *ratios, double cut)
{
    double *shares = g_new(double, series_run_count(series));
    for (size_t i = 0; i < series_run_count(series); i++) {
        struct run run = series_run(series, i);
        struct share share = share_beyond((struct sample){ratios, run.weights, run.count}, cut);
        shares[i] = share.count / fmax(1, share.total);
        ratios += run.count;
    }
    return shares;
}

/* A neighbour's burst slows many samples of one run at once, so where there are runs, they are the evidence. */
static bool is_certain(const struct series *base, struct sample before, const struct series *candidate,
                       struct sample after, double cut)
{
    size_t n = series_run_count(base), m = series_run_count(candidate);
    if (MIN(n, m) < FEWEST_RUNS_TO_MEASURE_NOISE)
        return share_p_value(share_beyond(before, cut), share_beyond(after, cut)) <= TAIL_LEVEL;
    g_autofree double *first = shares_by_run(base, before.values, cut),
                      *second = shares_by_run(candidate, after.values, cut);
    return mann_whitney((struct sample){first, NULL, n}, (struct sample){second, NULL, m}).greater <= TAIL_LEVEL;
}

static bool is_narrow(struct sample sample)
{
    double least = INFINITY, most = -INFINITY;
    for (size_t i = 0; i < sample.count; i++) {
        least = MIN(least, sample.values[i]);
        most = MAX(most, sample.values[i]);
    }
    return most < LARGE_TAIL * least;
}

struct slow_tail find_slow_tail(const struct series *base, const struct series *candidate, enum better better)
{
    static const double shares[] = {0.2, 0.05, 0.005, 0.0005};
    struct slow_tail worst = {0, LARGE_TAIL};
    struct sample before = series_samples(base), after = series_samples(candidate);
    if (before.count == series_run_count(base) || after.count == series_run_count(candidate) || is_narrow(after))
        return worst;
    g_autofree double *first = relative_samples(base, STATISTIC_MEDIAN, better),
                      *second = relative_samples(candidate, STATISTIC_MEDIAN, better);
    before.values = first;
    after.values = second;
    double samples = fmin(series_sample_count(base), series_sample_count(candidate));
    for (size_t i = 0; i < G_N_ELEMENTS(shares) && shares[i] * samples >= 1; i++) {
        double was = quantile(before, 1 - shares[i]), is = quantile(after, 1 - shares[i]), cut = sqrt(was * is);
        /* A thinner tail is named only if it grew clearly more. */
        if (is / was >= worst.ratio * (worst.share > 0 ? LARGE_TAIL : 1) &&
            share_beyond(after, cut).count >= FEWEST_SAMPLES_IN_A_TAIL &&
            is_certain(base, before, candidate, after, cut))
            worst = (struct slow_tail){shares[i], is / was};
    }
    return worst;
}

bool has_many_slow_samples(const struct series *series, enum statistic summary, enum better better)
{
    struct sample all = series_samples(series);
    if (all.count == series_run_count(series) || is_narrow(all))
        return false;
    g_autofree double *ratios = relative_samples(series, summary, better);
    all.values = ratios;
    return share_beyond(all, LARGE_TAIL).count >= FEWEST_SAMPLES_IN_A_TAIL;
}

/* A mean of rates hardly moves for a few slow samples, so a rate's samples are turned into times first. */
double *tail_weights(const struct series *series, enum statistic summary, enum better better)
{
    double *weights = g_new(double, series_run_count(series));
    g_autofree double *ratios = relative_samples(series, summary, better);
    for (size_t i = 0, first = 0; i < series_run_count(series); first += series_run(series, i++).count) {
        struct run run = series_run(series, i);
        double stated = worse_sign(better) * log(run_statistic(run, STATISTIC_MEAN) / run_statistic(run, summary));
        weights[i] = !run.summary       ? log(mean((struct sample){ratios + first, run.weights, run.count}))
                     : isfinite(stated) ? stated
                                        : 0;
    }
    return weights;
}
