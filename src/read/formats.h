/* The table of formats: recognises one text by its content, and reads it. */
#ifndef READ_FORMATS_H
#define READ_FORMATS_H
#include "read/format.h"

/* The error is ERROR_UNRELATED if no format claims the text. */
results *read_input(const struct input *in, GError **error);

/* Fails with the list of formats if `name` is not one. */
bool format_check_name(const char *name, GError **error);

/* Whether a directory walk should pass over `path` in silence. */
bool is_byproduct(const char *path);

/* Refuses what a reader found if it is empty, or has a name or a value past the limits. */
bool results_check(const results *found, const struct input *in, const char *format, GError **error);
/* Refuses results that are past the limits on counts. */
bool results_check_size(const results *side, const char *path, GError **error);
#endif
