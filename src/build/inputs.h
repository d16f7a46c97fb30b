/* The key `inputs`: files that a benchmark depends on, whether or not a trace shows them. */
#ifndef BUILD_INPUTS_H
#define BUILD_INPUTS_H
#include "build/digest.h"
#include "build/side.h"

/* Of the files that a build with `inputs` declares, and of its $IN. For the caller to g_free. */
char *inputs_digest(digester *known, const struct build *build, GError **error);

/* Gives each build of a side that digest, or else a note of why its `inputs` are of no use. */
void inputs_take_digests(built_side *side);
#endif
