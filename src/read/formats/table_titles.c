#include "read/formats/table_titles.h"

#include <string.h>

#include "base/text.h"

bool is_titled(const char *title, const char *words)
{
    g_autoptr(GString) letters = g_string_new(NULL);
    for (; *title; title++)
        if (!strchr(" _-.#", *title))
            g_string_append_c(letters, *title);
    return text_is_one_of(letters->str, words);
}

const char *parameter_in_title(const char *title)
{
    if (is_titled(title, PARAMETER_TITLES))
        return title;
    return text_after(title, "Param: ") ? text_after(title, "Param: ") : text_after(title, "parameter_");
}
