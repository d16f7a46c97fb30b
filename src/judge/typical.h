/* The change of the typical run: the Hodges-Lehmann shift, its standard error, and a rank test. */
#ifndef JUDGE_TYPICAL_H
#define JUDGE_TYPICAL_H
#include "judge/evidence.h"

/* Sets the evidence's shift, noise, basis and test. It forms no interval. */
void estimate_typical_change(const struct question *question, const struct scaled *base, const struct scaled *candidate,
                             bootstrap *resampler, struct evidence *out);
#endif
