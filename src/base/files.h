/* Files and directories. Every error names the path. */
#ifndef BASE_FILES_H
#define BASE_FILES_H
#include <glib.h>
#include <stdbool.h>
#include <sys/stat.h>
#include <time.h>

/* Reads at most `limit` bytes from `path`, or from stdin for "-".
 * An `untrusted` path must be a regular file, and not a symlink. */
GString *file_read(const char *path, size_t limit, bool untrusted, GError **error);

/* In hexadecimal, for the caller to g_free. */
char *file_sha256(const char *path, GError **error);

/* Writes everything, resuming after a signal. Leaves the cause in errno. */
bool write_all(int descriptor, const char *bytes, size_t length);

/* Replaces the regular file at `path` whole or not at all, creating its directory and following a symlink.
 * Until it is complete, the new content has no name that a directory walk would read. */
bool file_replace(const char *path, const char *bytes, size_t length, GError **error);

/* Whether file_replace could write `path` now. Leaves the file as it is. */
bool file_check_replaceable(const char *path, GError **error);

/* Makes a new executable file with the bytes of `source`. They may share their storage. */
bool file_link_or_copy(const char *source, const char *path);

bool directory_create(const char *path, GError **error);

/* The names in a directory, in natural order, without hidden ones. */
GPtrArray *directory_list(const char *path, GError **error);

/* Removes a tree as far as it can, without following symlinks. */
void tree_remove(const char *path);

bool is_directory(const char *path);
bool same_file(const char *left, const char *right);

/* Whether both are regular files with the same bytes. */
bool files_are_equal(const char *left, const char *right);

/* A time after that of every file so far, and before that of every later one. It waits up to 10 ms for that. */
struct timespec file_system_now(void);
bool changed_since(const struct stat *status, struct timespec then);
#endif
