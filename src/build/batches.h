/* Pairs the rows that the sides list, and groups them into what one process runs. */
#ifndef BUILD_BATCHES_H
#define BUILD_BATCHES_H
#include "build/side.h"

struct batch_side {
    const struct build *build;
    const struct program *program; /* NULL for a plain command */
    GPtrArray *rows;               /* struct row; NULL for a plain command */
    struct status status;          /* skipped if this side does not list the rows */
    const char *broken_name;       /* if the whole program failed, the name of the one row that says so */
};

/* A plain command, one row of a driver, or all the rows of a program that is slow to start. */
struct batch {
    const struct benchmark *benchmark;
    const char *name;
    const char *qualifiers; /* with which its series' qualifiers start; NULL for a plain command */
    string_list wanted;     /* globs, if only some of the rows that its runs will report are asked for; or NULL */
    bool is_group;

    struct batch_side *sides;
    size_t side_count;
};

/* Returns struct batch, which borrow from the sides. `renames` maps a base's row to the candidate's. */
GPtrArray *batches_of(built_side *const *all, size_t count, GHashTable *renames);

/* The rows that its report has, whichever sides have them. NULL for a plain command. */
const GPtrArray *batch_rows(const struct batch *batch);

/* The row that reports a series of this name, or NULL. */
const struct row *batch_find_row(const struct batch *batch, size_t side, const char *name);

/* Both take a series of a finished session. */
const char *benchmark_of_series(const struct series *series);
bool batch_owns(const struct batch *batch, size_t side, const struct series *series);
#endif
