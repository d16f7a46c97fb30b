/* Turns a suite's recipes into the benchmarks of one session: expands `each`, filters, and takes a shard. */
#ifndef SESSION_SELECT_H
#define SESSION_SELECT_H
#include "checkout/workspace.h"
#include "model/results.h"

struct selection {
    string_list filters; /* globs; NULL for all */
    struct shard shard;  /* 1 of 1 for all */
};

/* Gives a suite that has no benchmarks those that the drivers find in the working directory, and says which. */
bool select_found_benchmarks(suite *stated, GError **error);

/* Adds the benchmarks to the workspace, with their data in place. */
bool select_benchmarks(struct workspace *workspace, const struct selection *selection, GError **error);

/* Adds, as skipped, each benchmark of `each` whose file only the base has, and each project that was found only there.
 */
void select_deleted(struct workspace *workspace, const struct selection *selection, const char *base_root);
#endif
