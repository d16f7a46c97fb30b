/* What rows that are alike tell of each other's noise between jobs: the moderated variance of Smyth (2004). */
#ifndef CALIBRATE_SHARING_H
#define CALIBRATE_SHARING_H

#include "judge/noise.h"

struct typical_noise {
    double variance, degrees; /* no degrees if the rows are too few or too unlike */
};

/* From `rows` rows that the same number of jobs measured. */
struct typical_noise typical_noise_of(const double *job_noises, size_t rows, unsigned jobs);

/* A row that is far noisier or steadier than the others keeps its own figure. */
void noise_share(struct noise *noise, struct typical_noise typical);

#endif
