#include "calibrate/estimate.h"

#include <math.h>

#include "stats/peaks.h"

/* The best tenth is blind to slow tails, and of two noisy figures one looks steadier by luck. So it must win clearly,
 * and only where the median is too unsteady to be of use. */
#define CLEARLY_STEADIER 0.8
enum { FEWEST_JOBS_TO_CHOOSE = 5, FEWEST_SAMPLES_TO_CHOOSE = 30 };
#define WITHIN_ONE_GROUP 0.75 /* of the distance between two groups */

struct job_figures job_figures_of(const struct series *series, const struct row_policy *row)
{
    size_t runs = series_run_count(series);
    g_autofree double *values = series_run_values(series, row->statistic);
    struct job_figures job = {series, median_of(values, runs),
                              series_statistic(series, best_tenth_statistic(row->better)), NAN, NAN};
    job.sample_spread = series_spread_within_runs(series, values);
    if (runs > 1)
        job.run_variance = pow(relative_deviation(values, runs), 2);
    return job;
}

struct noise estimate_noise(const struct job_figures *jobs, size_t count, const struct row_policy *row)
{
    g_autofree double *medians = g_new(double, count), *tenths = g_new(double, count), *spreads = g_new(double, count);
    struct noise noise = {.job = NAN, .best_tenth = NAN};
    double run_squares = 0, run_degrees = 0;
    size_t spread_count = 0;
    for (const struct job_figures *job = jobs; job < jobs + count; job++) {
        if (!job->series)
            continue;
        double runs = (double)series_run_count(job->series);
        medians[noise.jobs] = job->median_run;
        tenths[noise.jobs++] = job->best_tenth;
        noise.runs_per_job += runs;
        noise.samples_per_job += series_sample_count(job->series);
        run_squares += runs > 1 ? job->run_variance * (runs - 1) : 0;
        run_degrees += runs - 1;
        if (!isnan(job->sample_spread))
            spreads[spread_count++] = job->sample_spread;
    }
    if (noise.jobs < 2)
        return noise;
    noise.runs_per_job /= noise.jobs;
    noise.samples_per_job /= noise.jobs;
    noise.job = relative_deviation(medians, noise.jobs);
    noise.run = run_degrees > 0 ? sqrt(run_squares / run_degrees) : NAN;
    noise.sample = spread_count ? median_of(spreads, spread_count) : NAN;

    double best_tenth = relative_deviation(tenths, noise.jobs);
    bool may_choose =
        !row->has_statistic && noise.jobs >= FEWEST_JOBS_TO_CHOOSE && noise.samples_per_job >= FEWEST_SAMPLES_TO_CHOOSE;
    if (may_choose && noise.job > DEFAULT_ASSUMED_NOISE && best_tenth < CLEARLY_STEADIER * noise.job)
        noise.best_tenth = best_tenth;
    return noise;
}

double gap_between_peaks(const struct job_figures *jobs, size_t count, const struct row_policy *row)
{
    g_autoptr(GArray) logs = g_array_new(FALSE, FALSE, sizeof(double));
    g_autofree double *job_logs = g_new(double, count);
    size_t job_count = 0;
    double widest_job = 0;
    for (const struct job_figures *job = jobs; job < jobs + count; job++) {
        if (!job->series)
            continue;
        double low = INFINITY, high = -INFINITY;
        for (size_t i = 0; i < series_run_count(job->series); i++) {
            double value = log(run_statistic(series_run(job->series, i), row->statistic));
            if (!isfinite(value))
                return 0;
            g_array_append_val(logs, value);
            low = fmin(low, value);
            high = fmax(high, value);
        }
        widest_job = fmax(widest_job, high - low);
        job_logs[job_count++] = log(job->median_run);
    }
    double distance = distance_between_peaks((const void *)logs->data, logs->len);
    /* If no job has runs in both groups, the jobs are the evidence, and so few fall into two groups by luck. */
    return expm1(widest_job < WITHIN_ONE_GROUP * distance ? distance_between_peaks(job_logs, job_count) : distance);
}
