/* The key `inputs`: finds the benchmarks that are the same on all sides, and so need no measuring. */
#ifndef BUILD_INPUTS_H
#define BUILD_INPUTS_H
#include "build/digest.h"
#include "build/side.h"

/* Of the files that a build with `inputs` declares, and of its $IN. For the caller to g_free. */
char *inputs_digest(digester *known, const struct build *build, GError **error);

/* Gives each build of a built side its fingerprint, or else a note of why its `inputs` are of no use. */
void inputs_take_fingerprints(built_side *side);

/* Whether the benchmark has a command, is sound, and has one fingerprint on all sides. Sides that share a tree are
 * never the same: what sets them apart is not in their files. */
bool inputs_are_same(built_side *const *all, size_t count, size_t benchmark);

#endif
