/* Which way of overlapping the sides is sound, and how those rounds join the ones in turns. */
#ifndef MEASURE_OVERLAP_H
#define MEASURE_OVERLAP_H
#include "measure/side_runs.h"
#include "rehearse/plan.h"

/* Some rounds always take turns, to give the values that a report shows and to check the overlapped ones. */
bool takes_turns_in(unsigned round);

/* The plan's way, or a safer one if the runs in turns call for that. `reason` says why, if that is turns. */
enum timing overlap_that_suits(const struct side_runs *all, size_t count, const struct plan *plan, const char **reason);

/* A runtime's helper threads come and go, so a few runs are no reason to give up its duet for good. */
bool overlap_needs_more_turns(const struct side_runs *base, const struct plan *plan);

/* Gives the rows of a run on one CPU the identities that they have in `known`. False if they cannot all be told. */
bool overlap_identify_rows(results *found, const results *known);

void overlap_discard(results *measured);
#endif
