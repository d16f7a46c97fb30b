/* Several jobs' results of the same code, lined up by benchmark. */
#ifndef CALIBRATE_STUDY_H
#define CALIBRATE_STUDY_H
#include "calibrate/estimate.h"
#include "calibrate/sharing.h"

enum { FEWEST_JOBS = 3, FEWEST_JOBS_TO_TRUST = 8 };

struct subject {
    const struct series *series; /* of the first job that has it */
    struct row_policy policy;
    struct job_figures *jobs; /* one for each job of the study */
    struct noise noise;
    struct typical_noise typical; /* of the rows like it, which `noise` includes */
};

/* Borrows the jobs and the policy. */
typedef struct study {
    const GPtrArray *jobs;
    const policy *settings;
    GArray *subjects; /* struct subject: those that three jobs or more have measured */
    size_t gated_count, left_out;
} study;

study *study_new(const GPtrArray *jobs, const policy *settings, GError **error);
void study_free(study *all);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(study, study_free)

const struct subject *study_subject(const study *all, size_t index);
/* The chance of a false alarm that each gated row may spend. */
double study_alpha(const study *all);
noise_book *study_noise_book(const study *all);
#endif
