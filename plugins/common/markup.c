#include "common/markup.h"

#include <string.h>

#include "base/text.h"

static void markup_text(GString *out, const char *text)
{
    /* Control characters go first: GLib would turn ESC into &#x1b;, which is illegal in XML 1.0. */
    g_autofree char *visible = text_visible(text), *escaped = g_markup_escape_text(visible, -1);
    g_autoptr(GString) safe = g_string_new(escaped);
    g_string_replace(safe, "##", "&#35;&#35;", 0); /* ##[ and ##vso[ are commands in a CI log */
    g_string_append(out, safe->str);
}

void markup(GString *out, const char *pattern, ...)
{
    va_list arguments;
    va_start(arguments, pattern);
    for (const char *hole; (hole = strchr(pattern, '$')); pattern = hole + 1) {
        g_string_append_len(out, pattern, hole - pattern);
        markup_text(out, va_arg(arguments, const char *));
    }
    va_end(arguments);
    g_string_append(out, pattern);
}
