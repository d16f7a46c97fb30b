/* One benchmark's noise at each level, from jobs that ran the same code. */
#ifndef CALIBRATE_ESTIMATE_H
#define CALIBRATE_ESTIMATE_H
#include "judge/noise.h"

/* What one job shows of one benchmark. */
struct job_figures {
    const struct series *series; /* NULL if the job lacks the benchmark */
    double median_run, best_tenth;
    double run_variance, sample_spread; /* relative; NAN without two runs, or two samples in a run */
};

struct job_figures job_figures_of(const struct series *series, const struct row_policy *row);

/* From those of the `jobs` that have a series. `job` is NAN for fewer than two. */
struct noise estimate_noise(const struct job_figures *jobs, size_t count, const struct row_policy *row);

/* How far apart, as a fraction, two groups of runs lie if they are clearly two; else 0. */
double gap_between_peaks(const struct job_figures *jobs, size_t count, const struct row_policy *row);
#endif
