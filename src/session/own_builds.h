/* How a program is built is part of the change, so an older commit is built by its own suite file. */
#ifndef SESSION_OWN_BUILDS_H
#define SESSION_OWN_BUILDS_H

#include "build/side.h"

/* Relative to the checkout, for the caller to g_free; NULL if the benchmarks come from flags, or from a file elsewhere.
 */
char *suite_file_of(const struct workspace *workspace);

/* Gives the side its own `build`, `build-flags` and `setup`, where today's commands can still run what those make. */
void use_own_builds(built_side *side);

#endif
