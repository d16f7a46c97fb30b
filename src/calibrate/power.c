#include "calibrate/power.h"

#include <math.h>

#include "judge/verdict.h"

#define POWER 0.8
enum { FEWEST_RUNS_WORTH_RUNNING = 5, MOST_RUNS_WORTH_NAMING = 10000 };

static double distinguishable(struct uncertainty noise, double alpha)
{
    return uncertainty_reach(noise, alpha) + uncertainty_reach(noise, 1 - POWER);
}

/* The interval must exclude zero, and the estimate must reach the threshold. */
static double caught(struct uncertainty noise, double alpha, double threshold)
{
    return expm1(fmax(distinguishable(noise, alpha), log1p(threshold) + uncertainty_reach(noise, 1 - POWER)));
}

/* With one run a job, run noise cannot be told from job noise, which is then its upper bound. */
static struct uncertainty within_one_job(const struct subject *subject, double runs)
{
    double run = isnan(subject->noise.run) ? subject->noise.job : subject->noise.run;
    if (subject->policy.exact || (run == 0 && !unit_is_timed(subject->series->unit)))
        return (struct uncertainty){0, ASSUMED_DEGREES};
    return uncertainty_expected(subject->policy.assumed_noise, subject->noise.sample, run, runs);
}

struct power power_of(const struct subject *subject, double alpha)
{
    const struct noise *noise = &subject->noise;
    double threshold = subject->policy.threshold, runs = round(noise->runs_per_job);
    struct outside_error between =
        noise_between_jobs(noise, !isnan(noise->best_tenth), noise->runs_per_job, noise->runs_per_job);
    struct uncertainty within = within_one_job(subject, runs);
    struct uncertainty judged = with_assumed_job_noise(between.noise, subject->policy.assumed_noise);
    bool within_decides = !between.of_all_samples && within.error > judged.error;

    struct power power = {
        .stored = caught(within_decides ? within : judged, alpha, threshold),
        .resolved = expm1(distinguishable(within_decides ? within : judged, alpha)),
        .runs_in_one_job = (size_t)fmax(runs, FEWEST_RUNS_WORTH_RUNNING),
        .provable = expm1(uncertainty_reach(within_decides ? within : judged, alpha)),
        .too_noisy = uncertainty_reach(between.noise, alpha) > log1p(threshold),
    };
    power.in_one_job = caught(within_one_job(subject, (double)power.runs_in_one_job), alpha, threshold);
    for (size_t count = FEWEST_RUNS_TO_MEASURE_NOISE; count <= MOST_RUNS_WORTH_NAMING && !power.runs_for_threshold;
         count = next_round_number(count))
        if (distinguishable(within_one_job(subject, (double)count), alpha) <= log1p(threshold))
            power.runs_for_threshold = count;
    return power;
}
