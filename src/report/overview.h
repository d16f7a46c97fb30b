/* What a reader sees first: whether the gate passed, the headline, the order of the rows and their means. */
#ifndef REPORT_OVERVIEW_H
#define REPORT_OVERVIEW_H
#include <benchgate/comparison.h>

#include "base/arena.h"

/* `is_footprint`: the row is the memory or allocations of a benchmark that also has a speed. */
enum benchgate_section section_of(const struct benchgate_row *row, bool is_footprint);
/* For the field of that name, once the row has its section. */
const char *counted_as(const struct benchgate_row *row);

/* Completes a report that has its rows and problems. */
void add_overview(arena *memory, struct benchgate_comparison *report);
/* The geometric mean of each metric's changes. */
void add_means(arena *memory, struct benchgate_comparison *report);
/* A suspect whose interval reaches as far into the better as its estimate lies in the worse says nothing. */
bool is_worth_suspecting(const struct benchgate_row *row);
/* A row that the headline counts, and that got no verdict. It needs its `counted_as`. */
bool is_undecided(const struct benchgate_row *row);

#endif
