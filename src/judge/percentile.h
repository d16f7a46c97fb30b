/* A rule's percentile where each run is one timing, as for a timed command. It is then taken over the runs. */
#ifndef JUDGE_PERCENTILE_H
#define JUDGE_PERCENTILE_H
#include "judge/evidence.h"

bool has_one_timing_a_run(const struct series *series);

/* Leaves the evidence of any other row alone. The sides are run values on the evidence's scale. */
void estimate_percentile_of_runs(const struct question *question, struct sample base, struct sample candidate,
                                 struct evidence *out);
struct span span_of_percentiles(const struct question *question, struct sample base, struct sample candidate,
                                double alpha);
#endif
