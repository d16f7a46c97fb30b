/* Reads one side of a comparison from the file system. */
#ifndef READ_SIDE_H
#define READ_SIDE_H
#include "read/format.h"

/* `path` is a file, a directory tree, a glob, or "-". The error is ERROR_ABSENT if it names nothing.
 * In a tree or a glob an unrelated file is skipped with a warning. A damaged one is an error, unless the options say
 * `untrusted`: then it becomes a problem in the results, and the rest is still read. */
results *read_side(const char *path, const struct read_options *options, GError **error);

/* Reads bytes that are already in memory, and takes them over. `label` stands for the path in messages. */
results *read_bytes(GString *bytes, const char *label, const struct read_options *options, GError **error);

/* A file that was skipped as unrelated is a damaged one after all if `like` has results in a file of such a name. */
bool side_check_skipped(results *side, const results *like, const char *label, bool untrusted, GError **error);
#endif
