/* Takes the luck of each layout out of the runs, so that they all speak of the mean over the layouts. */
#ifndef JUDGE_LAYOUT_H
#define JUDGE_LAYOUT_H

#include "judge/clock.h"

/* Sets the readings' `layout`. Only if the layouts do differ, it corrects the candidate's values, and adds what that
 * costs to `fitted` and `doubt`. */
void level_layouts(struct readings *readings);
/* Makes the same correction to other runs of that candidate. */
void level_like(const struct readings *levelled, struct clocked candidate);

#endif
