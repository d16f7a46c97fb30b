/* Escaping for XML and HTML. */
#ifndef COMMON_MARKUP_H
#define COMMON_MARKUP_H
#include <glib.h>

/* Appends `text` so that it is legal and stays text, in an element or in a quoted attribute. It comes out on one line.
 */
void markup_text(GString *out, const char *text);

/* Appends `pattern`, in which each $ stands for the next argument, a string that is escaped by markup_text. */
void markup(GString *out, const char *pattern, ...);
#endif
