/* Forms the interval of an estimate. Nothing changes it afterwards. */
#ifndef JUDGE_INTERVAL_H
#define JUDGE_INTERVAL_H
#include "judge/evidence.h"

/* Sets the evidence's spans, and its `low` and `high`. Borrows the run values, which are on the evidence's scale. */
void form_interval(const struct question *question, struct sample base, struct sample candidate,
                   struct evidence *evidence);

/* How much slower than the usual ones a run must be, for that not to come from the printed digits. */
double least_slow_excess(const struct question *question, const struct evidence *evidence);
#endif
