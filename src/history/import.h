/* Brings github-action-benchmark's data.js into a store. */
#ifndef HISTORY_IMPORT_H
#define HISTORY_IMPORT_H
#include <glib.h>
#include <stdbool.h>

struct import_counts {
    size_t added, known;
};

/* Reads the whole file before it writes anything. */
bool import_gab_history(const char *directory, const char *path, struct import_counts *counts, GError **error);
#endif
