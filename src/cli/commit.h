/* Which commit a job's results are of, for the history. */
#ifndef CLI_COMMIT_H
#define CLI_COMMIT_H
#include "base/arena.h"
#include "cli/arguments.h"
#include "history/store.h"

/* Flags come first, then what the results say, then git and the CI system. The strings live in `memory`. */
bool identify_commit(arena *memory, const arguments *given, const results *job, struct commit *out, GError **error);
#endif
