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

/* Refuses results that are past the limits on counts. */
bool results_check_size(const results *side, const char *path, GError **error);
#endif
