#include "build/redirect.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "build/places.h"

/* Each is searched for code. Any other variable may name the checkout on purpose, as for shared data. */
#define SEARCH_PATHS                                                                                                   \
    "PATH PYTHONPATH NODE_PATH CLASSPATH LD_LIBRARY_PATH LD_PRELOAD LIBRARY_PATH CPATH C_INCLUDE_PATH "                \
    "CPLUS_INCLUDE_PATH "                                                                                              \
    "PKG_CONFIG_PATH CMAKE_PREFIX_PATH PERL5LIB PERLLIB RUBYLIB JULIA_LOAD_PATH JULIA_PROJECT R_LIBS"

/* NULL to leave it. */
static char *own_entry(const built_side *side, const char *entry)
{
    const char *rest = path_within(entry, side->users_top);
    g_autofree char *real = rest || *entry != '/' ? NULL : realpath(entry, NULL);
    rest = real ? path_within(real, side->users_top) : rest;
    /* The side may itself lie in the user's checkout. */
    bool is_own = path_within(real ? real : entry, side->top) && strlen(side->top) > strlen(side->users_top);
    g_autofree char *own = rest && !is_own ? g_strconcat(side->top, rest, NULL) : NULL;
    return own && g_file_test(own, G_FILE_TEST_EXISTS) ? g_steal_pointer(&own) : NULL;
}

void redirect_search_paths(const built_side *side, GStrv *environment)
{
    for (char **variable = *environment; side->users_top && *variable; variable++) {
        g_autofree char *name = g_strndup(*variable, strcspn(*variable, "="));
        if (!text_is_one_of(name, SEARCH_PATHS) || !(*variable)[strlen(name)])
            continue;
        g_auto(GStrv) entries = g_strsplit(*variable + strlen(name) + 1, ":", -1);
        for (char **entry = entries; *entry; entry++) {
            g_autofree char *own = own_entry(side, *entry);
            if (own)
                text_replace(entry, own);
        }
        g_autofree char *value = g_strjoinv(":", entries);
        g_free(*variable);
        *variable = g_strconcat(name, "=", value, NULL);
    }
}
