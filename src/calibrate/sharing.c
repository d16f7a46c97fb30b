#include "calibrate/sharing.h"

#include <gsl/gsl_cdf.h>
#include <gsl/gsl_sf_psi.h>
#include <gsl/gsl_statistics_double.h>
#include <math.h>

#include "stats/describe.h"

enum { FEWEST_ROWS = 10, FEWEST_JOBS_TO_SHARE = 5 };
/* A slow job slows all its rows, so they are worth far less than as many jobs. */
#define MOST_ROWS_WORTH 4
#define OUTLYING_TAIL 0.001
#define LEAST_ALIKE_SHARE 0.9

/* How far the logarithm of an estimated variance lies below that of the true one, on average. */
static double bias_of_logarithm(double degrees)
{
    return log(degrees / 2) - gsl_sf_psi(degrees / 2);
}

static bool is_alike(double variance, double typical, double degrees)
{
    double tail = gsl_cdf_chisq_Q(degrees * variance / typical, degrees);
    return tail > OUTLYING_TAIL && tail < 1 - OUTLYING_TAIL;
}

struct typical_noise typical_noise_of(const double *job_noises, size_t rows, unsigned jobs)
{
    if (rows < FEWEST_ROWS || jobs < FEWEST_JOBS_TO_SHARE)
        return (struct typical_noise){0, 0};
    /* A few wild rows must not keep the others from sharing. */
    double usual = pow(median_of(job_noises, rows), 2) * (jobs - 1) / gsl_cdf_chisq_Pinv(0.5, jobs - 1);
    g_autofree double *logarithms = g_new(double, rows);
    size_t count = 0;
    for (size_t i = 0; i < rows; i++)
        if (is_alike(pow(job_noises[i], 2), usual, jobs - 1))
            logarithms[count++] = 2 * log(job_noises[i]);
    if ((double)count < LEAST_ALIKE_SHARE * (double)rows)
        return (struct typical_noise){0, 0};
    double own = jobs - 1, true_spread = gsl_stats_variance(logarithms, 1, count) - gsl_sf_psi_1(own / 2);
    double degrees = 2 / fmax(true_spread, 2 / (MOST_ROWS_WORTH * own));
    return (struct typical_noise){exp(gsl_stats_mean(logarithms, 1, count) + bias_of_logarithm(own)),
                                  degrees < own ? 0 : degrees};
}

void noise_share(struct noise *noise, struct typical_noise typical)
{
    double own = noise->jobs - 1, variance = noise->job * noise->job;
    if (typical.degrees == 0 || !is_alike(variance, typical.variance, own) || !isnan(noise->best_tenth))
        return;
    noise->job = sqrt((own * variance + typical.degrees * typical.variance) / (own + typical.degrees));
    noise->shared_degrees = typical.degrees;
}
