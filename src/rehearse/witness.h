/* One side's rehearsal, as the checks of this folder see it. */
#ifndef REHEARSE_WITNESS_H
#define REHEARSE_WITNESS_H
#include "build/places.h"
#include "process/footprint.h"

/* All borrowed. */
struct witness {
    const struct build *build;
    const places *own;
    const footprint *print;
    bool is_base;
};

/* Whose a path is, where one side's checkout may lie inside the other's. At most one of the two has a place. */
static inline void find_owner(const struct witness *self, const struct witness *other, const char *path,
                              struct placed *mine, struct placed *theirs)
{
    *mine = places_find(self->own, path);
    *theirs = places_find(other->own, path);
    if (theirs->place != PLACE_NONE && (mine->place == PLACE_NONE || theirs->rest > mine->rest))
        *mine = (struct placed){PLACE_NONE, path};
    else
        *theirs = (struct placed){PLACE_NONE, path};
}
#endif
