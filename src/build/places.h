/* The directories that are one side's own. Paths are compared between sides relative to these. */
#ifndef BUILD_PLACES_H
#define BUILD_PLACES_H
#include "build/side.h"

enum place { PLACE_CHECKOUT, PLACE_WORK, PLACE_SCRATCH, PLACE_DATA, PLACE_COUNT, PLACE_NONE = PLACE_COUNT };

/* Each as it was given, and with its symlinks resolved. */
typedef struct places {
    char *given[PLACE_COUNT], *real[PLACE_COUNT];
} places;

places *places_of(const struct build *build);
void places_free(places *own);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(places, places_free)

struct placed {
    enum place place;
    const char *rest; /* "" or from a slash on; the whole path if it lies in none */
};

/* The innermost place that holds the absolute `path`, from which the result borrows. */
struct placed places_find(const places *own, const char *path);
/* For the caller to g_free. */
char *places_path(const places *own, struct placed placed);

#endif
