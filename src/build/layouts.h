/* The layouts of a session's native programs: the same code at several addresses. docs/layouts.md has the method. */
#ifndef BUILD_LAYOUTS_H
#define BUILD_LAYOUTS_H

#include "build/batches.h"
#include "process/footprint.h"

typedef struct layouts layouts;

layouts *layouts_new(void);
/* Leaves every program as it was built. */
void layouts_free(layouts *all);

/* What came of varying a batch's programs. */
struct variation {
    GPtrArray *files; /* for layouts_put, and for the caller to unref; NULL unless every side has layouts */
    bool is_aligned;  /* see struct design */
    bool is_native;   /* it has programs that layouts would matter to */
};

/* Varies the programs of their own that the sides' footprints show. A side without a footprint is left out. */
struct variation layouts_make(layouts *all, const struct batch *batch, footprint *const *prints, unsigned count);
/* Layout 0 is the build as the user made it. False if a file could not be put in place. */
bool layouts_put(const GPtrArray *files, unsigned layout);
void layouts_restore(layouts *all);
/* How long the linking has taken so far. */
double layouts_seconds(const layouts *all);

#endif
