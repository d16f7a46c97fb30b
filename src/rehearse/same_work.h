/* Whether two sides' rehearsals did the same work, so that measuring them could show only noise. */
#ifndef REHEARSE_SAME_WORK_H
#define REHEARSE_SAME_WORK_H
#include "rehearse/change.h"
#include "rehearse/witness.h"

/* True if all that either side was seen to use is the same on the other. What the traces miss is not considered. */
bool did_the_same_work(change *between, const struct witness *base, const struct witness *candidate);
#endif
