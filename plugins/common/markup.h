/* Escaping for XML and HTML. */
#ifndef COMMON_MARKUP_H
#define COMMON_MARKUP_H
#include <glib.h>

/* Appends `pattern`, in which each $ stands for the next argument: a string, which comes out on one line, legal, and
 * as text, in an element or in a quoted attribute. */
void markup(GString *out, const char *pattern, ...);
#endif
