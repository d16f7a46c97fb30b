/* What git knows of a history's commits. Those that it does not know, as in a shallow clone, go by their dates. */
#ifndef HISTORY_ANCESTRY_H
#define HISTORY_ANCESTRY_H

#include "history/timeline.h"

/* Puts every commit after its ancestors. They must be in the order of their dates. */
void ancestry_order(GPtrArray *commits);

/* Drops the visits that are not at or before the commit `fork`. */
void ancestry_keep_up_to(timeline *history, const char *fork);

#endif
