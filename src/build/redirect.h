/* Search paths that would lead an older commit into the user's own checkout. */
#ifndef BUILD_REDIRECT_H
#define BUILD_REDIRECT_H
#include "build/side.h"

/* Points each such entry of PATH, PYTHONPATH and the like at the side's own directory, if it has that one. */
void redirect_search_paths(const built_side *side, GStrv *environment);
#endif
