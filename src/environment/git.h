/* What git says of the repository. Returned strings are the caller's to g_free. */
#ifndef ENVIRONMENT_GIT_H
#define ENVIRONMENT_GIT_H
#include <glib.h>
#include <stdbool.h>

/* Runs git with the arguments, which end with NULL, and returns its stdout less the final newline. */
char *git(const char *directory, GError **error, ...) G_GNUC_NULL_TERMINATED;

char *git_with(const char *directory, const char *const *arguments, GError **error);
/* The paths that a command such as ls-files or diff --name-only lists. */
GStrv git_paths(const char *directory, GError **error, const char *command, ...) G_GNUC_NULL_TERMINATED;

/* Arguments that leave the files of Git LFS as pointers, which needs neither its program nor a network. */
#define GIT_WITHOUT_LFS                                                                                                \
    "-c", "filter.lfs.process=", "-c", "filter.lfs.smudge=", "-c", "filter.lfs.clean=", "-c",                          \
        "filter.lfs.required=false"

/* A file as a commit has it, through any symlinks to it. `path` starts with a slash, at the top of the work tree. The
 * error is ERROR_ABSENT if the commit has no such file. */
GString *git_read_file(const char *commit, const char *path, GError **error);

/* Frees what git returned, and tells whether it was anything. */
bool git_succeeded(char *output);

/* The full hash of a commit. */
char *git_resolve(const char *ref, GError **error);
/* Of `ref` and HEAD, in the working directory. */
char *git_merge_base(const char *ref, GError **error);

/* Makes one of benchgate's own work trees hold just what its HEAD does. Files that are right already keep their times.
 */
bool git_match_head(const char *tree, GError **error);
#endif
