/* Turns a suite's recipes into the benchmarks of one session: expands `each`, filters, and takes a shard. */
#ifndef RUN_SELECT_H
#define RUN_SELECT_H
#include "run/session.h"

struct selection {
    string_list filters; /* globs; NULL for all */
    struct shard shard;  /* 1 of 1 for all */
};

/* Adds the benchmarks to the session, with their data in place but their stages not yet set up. */
bool select_benchmarks(session *work, const struct selection *selection, GError **error);
#endif
