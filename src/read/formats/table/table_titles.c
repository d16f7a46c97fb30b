#include "read/formats/table/table_titles.h"

#include <string.h>

#include "base/text.h"
#include "model/units.h"

#define BEFORE_UNIT "^(.*?)(?:^|[_, ]+|\\s+in\\s+)"
#define SECOND "(s|secs?|second)$"

/* In the order they are tried. Group 1 is the rest of the title. */
static const struct {
    const char *pattern, *unit;
} spellings[] = {
    {"^(.*?)\\s*[(\\[]\\s*(.+?)\\s*[)\\]]$", "\\2"},
    {"^(time|duration|elapsed|latency|t)\\s*/\\s*(\\w+)$", "\\2"},
    {BEFORE_UNIT "([a-z]+)(?:/|[_ ]per[_ ])(s|secs?|second|ms|min|minute|hour|op)$", "\\2/\\3"},
    {BEFORE_UNIT "(k?ops|reqs?|requests|items|msgs|bytes|[kmg]i?b)_" SECOND, "\\2/s"},
    {BEFORE_UNIT "([frqt]ps|iops|[kmg]bps|[mg]flops)$", "\\2"},
    {"^(.*throughput)$", "ops/s"},
    {"^(.*?)(?:^|[_, /]+|\\s+in\\s+)(ns|us|µs|μs|ms|s|secs?|(?:nano|micro|milli)?seconds|bytes|[kmg]i?b)$", "\\2"},
};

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

char *split_title(const char *title, char **unit)
{
    for (size_t i = 0; i < G_N_ELEMENTS(spellings); i++) {
        g_autoptr(GRegex) pattern = g_regex_new(spellings[i].pattern, G_REGEX_CASELESS, 0, NULL);
        g_autoptr(GMatchInfo) match = NULL;
        g_autofree char *found = g_regex_match(pattern, title, 0, &match)
                                     ? g_match_info_expand_references(match, spellings[i].unit, NULL)
                                     : NULL;
        if (!found || !unit_is_known(unit_parse(found)))
            continue;
        g_autofree char *rest = g_match_info_fetch(match, 1);
        bool names_its_count = !*rest && unit_parse(found).better == BETTER_HIGHER;
        *unit = g_steal_pointer(&found);
        return names_its_count ? g_strdup(title) : g_steal_pointer(&rest);
    }
    *unit = NULL;
    return g_strdup(title);
}
