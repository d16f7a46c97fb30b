/* Finds plugins and loads them. A loaded plugin stays until the program ends. */
#ifndef OUTPUT_LOADER_H
#define OUTPUT_LOADER_H
#include <benchgate/plugin.h>
#include <glib.h>

/* The directories to search, in order: `first` (may be NULL), BENCHGATE_PLUGIN_PATH, then beside the program. */
GStrv plugin_search_path(const char *const *first);

/* The names that resolve to a file, sorted. */
GPtrArray *plugin_names(GStrv directories);

const struct benchgate_plugin *plugin_load(GStrv directories, const char *name, GError **error);
#endif
