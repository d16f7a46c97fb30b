#include "calibrate/sharing.h"

#include <gsl/gsl_cdf.h>
#include <gsl/gsl_sf_psi.h>
#include <gsl/gsl_statistics_double.h>
#include <math.h>

enum { FEWEST_ROWS = 10, FEWEST_JOBS_TO_SHARE = 5 };
/* A slow job slows all its rows, so they are worth far less than as many jobs. */
#define MOST_ROWS_WORTH 4
#define OUTLYING_TAIL 0.001

/* How far the logarithm of an estimated variance lies below that of the true one, on average. */
static double bias_of_logarithm(double degrees)
{
    return log(degrees / 2) - gsl_sf_psi(degrees / 2);
}

struct typical_noise typical_noise_of(const double *job_noises, size_t count, unsigned jobs)
{
    if (count < FEWEST_ROWS || jobs < FEWEST_JOBS_TO_SHARE)
        return (struct typical_noise){0, 0};
    g_autofree double *logarithms = g_new(double, count);
    for (size_t i = 0; i < count; i++)
        logarithms[i] = 2 * log(job_noises[i]);
    double own = jobs - 1, true_spread = gsl_stats_variance(logarithms, 1, count) - gsl_sf_psi_1(own / 2);
    double degrees = 2 / fmax(true_spread, 2 / (MOST_ROWS_WORTH * own));
    return (struct typical_noise){exp(gsl_stats_mean(logarithms, 1, count) + bias_of_logarithm(own)),
                                  degrees < own ? 0 : degrees};
}

void noise_share(struct noise *noise, struct typical_noise typical)
{
    double own = noise->jobs - 1, variance = noise->job * noise->job;
    double tail = typical.degrees > 0 ? gsl_cdf_chisq_Q(own * variance / typical.variance, own) : 0;
    if (!(tail > OUTLYING_TAIL && tail < 1 - OUTLYING_TAIL) || !isnan(noise->best_tenth))
        return;
    noise->job = sqrt((own * variance + typical.degrees * typical.variance) / (own + typical.degrees));
    noise->shared_degrees = typical.degrees;
}
