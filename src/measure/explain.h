/* Profiles both sides of rows that got slower, in rounds. It changes no verdict. */
#ifndef MEASURE_EXPLAIN_H
#define MEASURE_EXPLAIN_H
#include "judge/judge.h"
#include "model/explanation.h"
#include "rehearse/plan.h"

/* Whether a profile could say anything about it. */
bool is_explainable(const struct finding *finding);

/* Returns an explanation for each of the findings, or NULL where there is nothing to say. They are of the sides `all`.
 */
GPtrArray *explain_findings(built_side *const *all, const judgement *judged, const GPtrArray *findings, double seconds);

/* Gives each regression its explanation, and with `suspects` each of those too, the largest first. */
void explain_sides(built_side *const *all, sides *both, const policy *settings, bool suspects, double seconds);
#endif
