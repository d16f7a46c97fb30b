#include "judge/percentile.h"

#include <gsl/gsl_cdf.h>
#include <math.h>

#include "judge/verdict.h"

/* With fewer runs beyond the percentile, its interval would reach past the most extreme run. */
enum { RUNS_BEYOND = 10 };

struct bounded {
    double value, below, above; /* the last two are distances */
};

bool has_one_timing_a_run(const struct series *series)
{
    return unit_is_timed(series->unit) && !series->summaries &&
           series_run_count(series) >= FEWEST_RUNS_TO_MEASURE_NOISE &&
           series_sample_count(series) == (double)series_run_count(series);
}

/* Distribution-free: the number of runs under a quantile is binomial. */
static struct bounded bounded_quantile(struct sample runs, double fraction, double z)
{
    double count = (double)runs.count, value = quantile(runs, fraction);
    double reach = z * sqrt(fraction * (1 - fraction) / count) + 1 / count;
    return (struct bounded){value, value - quantile(runs, fmax(0, fraction - reach)),
                            quantile(runs, fmin(1, fraction + reach)) - value};
}

static double fraction_on_scale(const struct question *question)
{
    double fraction = statistic_fraction(question->policy.statistic);
    return question->policy.better == BETTER_HIGHER ? 1 - fraction : fraction;
}

/* The two sides' intervals are joined by the method of Zou and Donner (2008). */
struct span span_of_percentiles(const struct question *question, struct sample base, struct sample candidate,
                                double alpha)
{
    double fraction = fraction_on_scale(question), z = gsl_cdf_ugaussian_Qinv(alpha);
    struct bounded before = bounded_quantile(base, fraction, z), after = bounded_quantile(candidate, fraction, z);
    double shift = after.value - before.value;
    return (struct span){shift - hypot(after.below, before.above), shift + hypot(after.above, before.below)};
}

void estimate_percentile_of_runs(const struct question *question, struct sample base, struct sample candidate,
                                 struct evidence *out)
{
    size_t needed = RUNS_BEYOND * statistic_fewest_values(question->policy.statistic);
    if (!needed || !question->policy.has_statistic || !has_one_timing_a_run(question->base) ||
        !has_one_timing_a_run(question->candidate))
        return;
    if (MIN(base.count, candidate.count) < needed) {
        out->runs_for_percentile = (unsigned)needed;
        return;
    }
    double fraction = statistic_fraction(question->policy.statistic);
    out->base_value = quantile((struct sample){out->readings.base.values, NULL, base.count}, fraction);
    out->candidate_value = quantile((struct sample){out->readings.candidate.values, NULL, candidate.count}, fraction);
    out->threshold = threshold_on_scale(out, &question->policy);
    out->shift = quantile(candidate, fraction_on_scale(question)) - quantile(base, fraction_on_scale(question));
    out->p = (struct tails){NAN, NAN};
    out->basis = BASIS_PERCENTILE;
}
