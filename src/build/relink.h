/* Links a build's programs again with their code at other addresses, and keeps those in the cache. */
#ifndef BUILD_RELINK_H
#define BUILD_RELINK_H

#include "build/side.h"
#include "build/stand_in.h"

/* A native program or library of a side's own. It owns its texts. */
struct varied {
    char *path;
    stand_in *place;
    char *stem;      /* its layout K is the file STEM.K, for K from 1 on; NULL if it has none */
    bool is_aligned; /* those do not shift its functions, but align them all */
    unsigned in_place;
};

/* Gives each struct varied its `stem`, if that can be done. The files at their paths stay as they are. `program` is
 * NULL for a plain command. */
void relink(const struct build *build, const struct program *program, const GPtrArray *files, unsigned layouts);

#endif
