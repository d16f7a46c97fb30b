#include "stats/trend.h"

#include <gsl/gsl_cdf.h>
#include <math.h>

#include "stats/describe.h"
#include "stats/steps.h"

enum { NARROWEST_RAMP = 4 };

double trend_slope(const double *values, size_t count)
{
    size_t lag = (count + 1) / 2;
    g_autofree double *rises = g_new(double, count - lag);
    for (size_t i = 0; i + lag < count; i++)
        rises[i] = values[i + lag] - values[i];
    return median_of(rises, count - lag) / (double)lag;
}

double trend_p_value(const double *values, size_t count)
{
    g_autofree double *ranks = centred_ranks(values, count);
    double n = (double)count, product = 0;
    for (size_t i = 0; i < count; i++)
        product += ranks[i] * ((double)i - (n - 1) / 2);
    double correlation = product / (n * (n * n - 1) / 12);
    return 2 * gsl_cdf_ugaussian_Q(fabs(correlation) * sqrt(n - 1));
}

static double distance_from_median(const double *values, size_t count)
{
    double middle = median_of(values, count), sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += fabs(values[i] - middle);
    return sum;
}

/* Overwrites `shape` with the residuals. */
static double misfit(const double *values, double *shape, double height, size_t count)
{
    for (size_t i = 0; i < count; i++)
        shape[i] = values[i] - height * shape[i];
    return distance_from_median(shape, count);
}

bool is_gradual(const double *values, size_t count, size_t cut)
{
    g_autofree double *shape = g_new(double, count);
    for (size_t i = 0; i < count; i++)
        shape[i] = (double)i;
    double least = misfit(values, shape, trend_slope(values, count), count);
    double rise = median_of(values + cut, count - cut) - median_of(values, cut);
    for (size_t half_width = NARROWEST_RAMP; half_width < count; half_width *= 2) {
        for (size_t i = 0; i < count; i++)
            shape[i] = fmin(1, fmax(0, ((double)i - (double)cut + 0.5) / (2 * (double)half_width) + 0.5));
        least = fmin(
            least, misfit(values, shape, rise / (median_of(shape + cut, count - cut) - median_of(shape, cut)), count));
    }
    /* The margin is Akaike's penalty for the ramp's one more parameter, under Laplace noise. */
    return least * exp(1 / (double)count) <
           distance_from_median(values, cut) + distance_from_median(values + cut, count - cut);
}
