/* Finds a side that ran the other side's code. */
#ifndef REHEARSE_PROOF_H
#define REHEARSE_PROOF_H
#include "rehearse/change.h"
#include "rehearse/witness.h"

/* Names the file and the way in which it was reached, for the caller to g_free; or NULL if each side ran its own. */
char *find_mixed_code(change *between, const struct witness *base, const struct witness *candidate);

/* Where nothing can be traced: adds the files that the words of the build's command name. */
void guess_footprint(const struct build *build, footprint *print);
#endif
