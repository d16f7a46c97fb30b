/* What a file holds, apart from where it was made: its side's paths, and a program's debug information and build id. */
#ifndef BUILD_CONTENT_H
#define BUILD_CONTENT_H
#include "build/places.h"

/* Equal for files that do the same. NULL if it cannot be read. For the caller to g_free. */
char *content_digest(const char *path, const places *own);

/* False if either cannot be read. */
bool content_is_same(const char *left, const places *left_own, const char *right, const places *right_own);

/* Whether it is a native program or library. */
bool content_is_program(const char *path);

/* Adds the bytes with a mark in place of each of the side's paths. */
void content_add_portably(GChecksum *sum, const char *bytes, size_t length, const places *own);

/* No trace shows which variables a program reads, but its text does. Both add each match of `names` to a set that owns
 * its keys. The system's own files are not searched. */
void text_find_names(const char *text, size_t length, const GRegex *names, GHashTable *found);
void content_find_names(const char *path, const GRegex *names, GHashTable *found);

/* Files that a runtime keeps for itself, safely beside other processes: the JVM's counters, and Python's bytecode. That
 * holds its source's date and path; Python looks at the source too, which stands for it. */
bool is_runtime_cache(const char *path);
#endif
