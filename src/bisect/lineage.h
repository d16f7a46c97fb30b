/* The commits from a good one to a bad one, by first parents. Each is checked out and built at most once. */
#ifndef BISECT_LINEAGE_H
#define BISECT_LINEAGE_H
#include "build/side.h"

struct link {
    char *id, *date, *subject;
    built_side *side; /* NULL until it is needed */
    bool is_built;
    bool is_merge;
    char *broken;            /* why some rows cannot be measured, or NULL */
    GHashTable *broken_rows; /* those series, by identity; borrowed from the trials */
};

typedef struct lineage {
    struct link *links; /* from the good commit to the bad one, and then the branches that were entered */
    size_t bad, count;
} lineage;

lineage *lineage_between(const char *good, const char *bad, GError **error);
/* Adds the commits that a merge brought in, after the one at which they fork. False if there are none. */
bool lineage_add_branch(lineage *line, size_t merge, size_t *fork, size_t *tip);
/* Free it before the workspace of its sides. */
void lineage_free(lineage *line);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(lineage, lineage_free)

/* A commit in its work tree, which is not built yet. */
built_side *lineage_check_out(lineage *line, size_t index, struct workspace *workspace, GError **error);

/* Builds and validates whichever of the two is not built yet, and puts both into `pair`. */
bool lineage_build(lineage *line, size_t older, size_t newer, struct workspace *workspace, built_side *pair[2],
                   GError **error);
#endif
