/* Where one output's bytes go: stdout, a device or pipe, or a regular file that is replaced whole. */
#ifndef OUTPUT_SINK_H
#define OUTPUT_SINK_H
#include <glib.h>
#include <stdbool.h>

struct sink {
    char *path;     /* NULL for stdout */
    int descriptor; /* -1 for a regular file */
};

/* Fails now if the path could not be written later, and leaves an existing file as it is. */
bool sink_open(struct sink *sink, const char *path, GError **error);
bool sink_write(const struct sink *sink, const GString *bytes, GError **error);
void sink_close(struct sink *sink);

bool write_stdout(const GString *bytes, GError **error);
#endif
