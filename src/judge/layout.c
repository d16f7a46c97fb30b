#include "judge/layout.h"

#include <float.h>
#include <gsl/gsl_cdf.h>
#include <math.h>

#include "stats/describe.h"

#define DIFFERING_LEVEL 0.01
/* The layouts are all the places in a cache line, not a sample of them, so most of their spread cancels in the mean.
 * This share of it is taken to remain; `ci/bench layout` measures that. */
#define REMAINING_SHARE 0.02

enum { FEWEST_SPARE_PAIRS = 3, PAIRS_FOR_A_ROBUST_SPREAD = 16 };

static unsigned layout_of(const struct series *series, size_t run)
{
    return design_layout_in(series->design, g_array_index(series->rounds, guint, run));
}

/* The logarithms of the pairs' ratios in one layout. */
static GArray *ratios_in(const struct readings *readings, unsigned layout)
{
    const struct series *series = readings->candidate.series;
    g_autofree double *chosen = g_new(double, series_run_count(series));
    for (size_t i = 0; i < series_run_count(series); i++)
        chosen[i] = layout_of(series, i) == layout ? readings->candidate.values[i] : NAN;
    return paired_log_ratios(readings->base, (struct clocked){series, chosen});
}

/* An analysis of variance, of medians. A few wild runs must not hide the layouts, so the noise is robust if it can be.
 */
static bool differ(const struct layout_effects *effects, const size_t *counts, const GArray *residuals)
{
    const double *values = (const void *)residuals->data;
    double pairs = residuals->len, degrees = pairs - effects->count, centre = 0, between = 0, within = 0;
    for (unsigned k = 0; k < effects->count; k++)
        centre += (double)counts[k] * effects->shifts[k] / pairs;
    for (unsigned k = 0; k < effects->count; k++)
        between += (double)counts[k] * pow(effects->shifts[k] - centre, 2) / (effects->count - 1);
    for (guint i = 0; i < residuals->len; i++)
        within += values[i] * values[i] / degrees;
    if (residuals->len >= PAIRS_FOR_A_ROBUST_SPREAD)
        within = fmin(within, G_PI_2 * pow(median_spread(values, residuals->len), 2) * pairs / degrees);
    return degrees >= FEWEST_SPARE_PAIRS && between > 0 &&
           gsl_cdf_fdist_Q(between / fmax(within, DBL_EPSILON), effects->count - 1, degrees) < DIFFERING_LEVEL;
}

void level_like(const struct readings *levelled, struct clocked candidate)
{
    const struct layout_effects *effects = levelled->layout;
    for (size_t i = 0; effects && effects->differ && i < series_run_count(candidate.series); i++)
        candidate.values[i] *= exp(effects->mean - effects->shifts[layout_of(candidate.series, i)]);
}

void level_layouts(struct readings *readings)
{
    const struct design *design = readings->candidate.series->design;
    if (!design || design->layouts < 2)
        return;
    struct layout_effects effects = {.count = design->layouts};
    size_t counts[MOST_LAYOUTS] = {0};
    g_autoptr(GArray) residuals = g_array_new(FALSE, FALSE, sizeof(double));
    for (unsigned k = 0; k < effects.count; k++) {
        g_autoptr(GArray) ratios = ratios_in(readings, k);
        if (!(counts[k] = ratios->len))
            return;
        effects.shifts[k] = median_of((const void *)ratios->data, ratios->len);
        for (guint i = 0; i < ratios->len; i++)
            g_array_append_vals(residuals, &(double){g_array_index(ratios, double, i) - effects.shifts[k]}, 1);
    }
    struct sample counted = {effects.shifts + design->is_aligned, NULL, effects.count - design->is_aligned};
    effects.mean = mean(counted);
    effects.differ = differ(&effects, counts, residuals);
    readings->layout = g_memdup2(&effects, sizeof effects);
    if (!effects.differ)
        return;
    level_like(readings, readings->candidate);
    readings->fitted += effects.count - 1;
    readings->doubt = hypot(readings->doubt, REMAINING_SHARE * deviation(effects.shifts, effects.count));
}
