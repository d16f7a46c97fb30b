/* Profiles both sides of a row that got slower, and gives its candidate an explanation. It changes no verdict. */
#ifndef MEASURE_EXPLAIN_H
#define MEASURE_EXPLAIN_H
#include "build/side.h"
#include "judge/judge.h"

/* Whether a profile could say anything about it. */
bool is_explainable(const struct finding *finding);

/* `candidate` is the results that hold the finding's series. Stops at `deadline`, on the scale of seconds_now. */
void explain_finding(const built_side *base, const built_side *changed, const struct finding *finding,
                     results *candidate, double deadline);

/* Explains each regression and suspect, the largest first, within `seconds` in all. */
void explain_sides(built_side *const *all, sides *both, const policy *settings, double seconds);
#endif
