#include "calibrate/power.h"

#include <gsl/gsl_cdf.h>
#include <math.h>

#include "judge/verdict.h"

#define POWER 0.8
/* The Hodges-Lehmann shift's variance is pi / 3 times the mean's under normal noise. */
#define SHIFT_EFFICIENCY (G_PI / 3)
enum { FEWEST_RUNS_WORTH_RUNNING = 5, MOST_RUNS_WORTH_NAMING = 10000 };

static double distinguishable(struct outside_error noise, double alpha)
{
    return (gsl_cdf_tdist_Qinv(alpha, noise.degrees_of_freedom) + gsl_cdf_tdist_Pinv(POWER, noise.degrees_of_freedom)) *
           noise.error;
}

/* The interval must exclude zero, and the estimate must reach the threshold. */
static double caught(struct outside_error noise, double alpha, double threshold)
{
    double reaches = log1p(threshold) + gsl_cdf_tdist_Pinv(POWER, noise.degrees_of_freedom) * noise.error;
    return expm1(fmax(distinguishable(noise, alpha), reaches));
}

/* With one run a job, run noise cannot be told from job noise, which is then its upper bound. */
static struct outside_error within_one_job(const struct subject *subject, double runs)
{
    double run = isnan(subject->noise.run) ? subject->noise.job : subject->noise.run;
    double assumed = subject->policy.assumed_noise, degrees = 2 * runs - 2;
    if (subject->policy.exact || (run == 0 && !unit_is_timed(subject->series->unit)))
        return (struct outside_error){.error = 0, .degrees_of_freedom = ASSUMED_DEGREES};
    if (runs < FEWEST_RUNS_TO_MEASURE_NOISE) {
        double spread = fmax(0, subject->noise.sample);
        return (struct outside_error){.error = hypot(assumed, spread) * sqrt(2 / runs),
                                      .degrees_of_freedom = ASSUMED_DEGREES};
    }
    double variance = blend_with_assumed(SHIFT_EFFICIENCY * run * run, degrees, assumed);
    return (struct outside_error){.error = sqrt(variance * 2 / runs), .degrees_of_freedom = degrees + PRIOR_DEGREES};
}

struct power power_of(const struct subject *subject, double alpha)
{
    const struct noise *noise = &subject->noise;
    double threshold = subject->policy.threshold, runs = round(noise->runs_per_job);
    struct outside_error between =
        noise_between_jobs(noise, !isnan(noise->best_tenth), noise->runs_per_job, noise->runs_per_job);
    struct outside_error within = within_one_job(subject, runs);
    struct outside_error judged = between;
    if (between.error > 0)
        judged.error = with_assumed_job_noise(between, subject->policy.assumed_noise);
    bool within_decides = !between.of_all_samples && within.error > judged.error;

    struct power power = {
        .stored = caught(within_decides ? within : judged, alpha, threshold),
        .runs_in_one_job = (size_t)fmax(runs, FEWEST_RUNS_WORTH_RUNNING),
        .too_noisy = gsl_cdf_tdist_Qinv(alpha, between.degrees_of_freedom) * between.error > log1p(threshold),
    };
    power.in_one_job = caught(within_one_job(subject, (double)power.runs_in_one_job), alpha, threshold);
    for (size_t count = FEWEST_RUNS_TO_MEASURE_NOISE; count <= MOST_RUNS_WORTH_NAMING && !power.runs_for_threshold;
         count = next_round_number(count))
        if (distinguishable(within_one_job(subject, (double)count), alpha) <= log1p(threshold))
            power.runs_for_threshold = count;
    return power;
}
