/* Finds sides that are set up so that one program is measured against itself. */
#ifndef REHEARSE_SAMENESS_H
#define REHEARSE_SAMENESS_H
#include "build/side.h"

/* Adds a warning for each such doubt about two built sides. */
void warn_if_sides_are_one(const built_side *base, const built_side *candidate, GPtrArray *warnings);
#endif
