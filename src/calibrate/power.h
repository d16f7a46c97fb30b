/* What the gate can detect under a given noise. Assumes normal noise, so the figures are estimates. */
#ifndef CALIBRATE_POWER_H
#define CALIBRATE_POWER_H
#include "calibrate/study.h"

struct power {
    double stored, in_one_job; /* the smallest slowdowns, as fractions, that are caught four times in five */
    double resolved;           /* the smallest that is told from noise as often against a stored baseline */
    size_t runs_in_one_job, runs_for_threshold;
    double provable; /* the smallest estimate that the calibrated gate can call real */
    bool too_noisy;
};

struct power power_of(const struct subject *subject, double alpha);
#endif
