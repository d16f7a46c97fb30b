#include "judge/uncertainty.h"

#include <glib.h>
#include <gsl/gsl_cdf.h>
#include <math.h>

/* The Hodges-Lehmann shift's variance is pi / 3 times the mean's under normal noise. */
#define SHIFT_EFFICIENCY (M_PI / 3)
/* Runs contradict the assumed noise once they are this many times noisier. */
#define CONTRADICTION 2.5
enum { MOST_RUNS_THAT_LEAN_ON_IT = 7, REMEMBERED_QUANTILES = 251 };

/* GSL finds a quantile by iteration, and row after row asks for the same few. */
static double t_quantile(double alpha, double degrees)
{
    static _Thread_local struct remembered {
        double alpha, degrees, quantile;
    } known[REMEMBERED_QUANTILES];
    /* Each row asks at two levels, which must not share a slot. */
    struct remembered *slot = &known[(size_t)fmin(fabs(degrees - 16 * log2(alpha)), G_MAXINT) % REMEMBERED_QUANTILES];
    if (slot->quantile == 0 || slot->alpha != alpha || slot->degrees != degrees)
        *slot = (struct remembered){alpha, degrees, gsl_cdf_tdist_Qinv(alpha, degrees)};
    return slot->quantile;
}

double uncertainty_reach(struct uncertainty noise, double alpha)
{
    return t_quantile(alpha, noise.degrees) * noise.error;
}

double count_factor(double n, double m)
{
    return sqrt(1 / n + 1 / m);
}

double degrees_of_runs(double n, double m)
{
    return fmax(1, 2 * fmin(n, m) - 2);
}

static struct uncertainty blend(double variance, double degrees, double assumed, double weight)
{
    double blended = (degrees * variance + weight * assumed * assumed) / (degrees + weight);
    return (struct uncertainty){sqrt(fmax(variance, blended)), degrees + weight};
}

struct uncertainty uncertainty_of_runs(double variance, double degrees, double assumed)
{
    return blend(variance, degrees, assumed, PRIOR_DEGREES);
}

/* An assumption that the runs contradict adds no certainty. Under five runs next to nothing could be caught without
 * it, and past seven it matters little. */
double degrees_of_assumption(double variance, double assumed, double runs)
{
    double credible = pow(CONTRADICTION * assumed, 2);
    if (runs < FEWEST_RUNS_TO_PROMISE || runs > MOST_RUNS_THAT_LEAN_ON_IT || variance <= credible)
        return PRIOR_DEGREES;
    return PRIOR_DEGREES * credible / variance;
}

struct uncertainty uncertainty_of_jobs(double variance, double degrees, double assumed)
{
    return blend(variance, degrees, assumed, JOB_PRIOR_DEGREES);
}

struct uncertainty uncertainty_assumed(double assumed, double within, double between, double n, double m)
{
    return (struct uncertainty){fmax(hypot(assumed, fmax(0, within)), between) * count_factor(n, m), ASSUMED_DEGREES};
}

struct uncertainty uncertainty_expected(double assumed, double within, double between, double runs)
{
    if (runs < FEWEST_RUNS_TO_MEASURE_NOISE)
        return uncertainty_assumed(assumed, within, 0, runs, runs);
    double factor = count_factor(runs, runs);
    double variance = SHIFT_EFFICIENCY * pow(between * factor, 2), degrees = degrees_of_runs(runs, runs);
    return (struct uncertainty){uncertainty_of_runs(variance, degrees, assumed * factor).error,
                                degrees + degrees_of_assumption(variance, assumed * factor, runs)};
}
