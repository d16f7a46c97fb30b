/* When a duet is sound, and how its rows join those that were measured in turns. */
#ifndef MEASURE_DUET_H
#define MEASURE_DUET_H
#include "measure/side_runs.h"

/* Some rounds of a duet take turns, to give the values that a report shows and to see how the sides behave alone. */
bool duet_takes_turns_in(unsigned round);

/* Why a duet would misjudge these sides, as far as their runs have shown; or NULL. */
const char *duet_objection(const struct side_runs *all, size_t count);

/* Gives the rows of a run on one CPU the identities that they have in `known`. False if they cannot all be told. */
bool duet_identify_rows(results *found, const results *known);

void duet_discard(results *measured);
#endif
