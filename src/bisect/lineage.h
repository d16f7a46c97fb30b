/* The commits from a good one to a bad one, by first parents. Each is checked out and built at most once. */
#ifndef BISECT_LINEAGE_H
#define BISECT_LINEAGE_H
#include "build/side.h"

struct link {
    char *id, *date, *subject;
    built_side *side; /* NULL until it is needed */
    bool is_built;
    char *broken; /* why it cannot be measured, or NULL */
};

typedef struct lineage {
    struct link *links; /* the good commit is the first, and the bad one the last */
    size_t count;
} lineage;

lineage *lineage_between(const char *good, const char *bad, GError **error);
/* Free it before the workspace of its sides. */
void lineage_free(lineage *line);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(lineage, lineage_free)

/* A commit in its work tree, which is not built yet. */
built_side *lineage_check_out(lineage *line, size_t index, struct workspace *workspace, GError **error);

/* Builds and validates whichever of the two is not built yet, and puts both into `pair`. */
bool lineage_build(lineage *line, size_t older, size_t newer, struct workspace *workspace, built_side *pair[2],
                   GError **error);
#endif
