/* All that comes before any run: each side's setup, the builds, and the checks of what must exist. */
#ifndef BUILD_BUILDING_H
#define BUILD_BUILDING_H
#include "build/side.h"

/* The sides are of one workspace. A build that cannot be built is marked as failed, and does not stop the others.
 * Fails only if a toolchain is missing. */
bool build_sides(built_side *const *all, size_t count, GError **error);

/* Repeats the side's setup and the plain `build`, whatever comes of them. False if there is neither. */
bool build_again(const struct build *build);
#endif
