#include "config/acceptance.h"

#include "base/error.h"
#include "base/text.h"
#include "config/values.h"

/* So that they always fit into a saved session's metadata. */
enum { MOST_ACCEPTANCES = 500, LONGEST_ACCEPTANCE = 1000 };

static void acceptance_free(void *pointer)
{
    struct acceptance *acceptance = pointer;
    g_free(acceptance->text);
    g_strfreev(acceptance->patterns);
    g_free(acceptance->reason);
    g_free(acceptance);
}

GPtrArray *acceptances_new(void)
{
    return g_ptr_array_new_with_free_func(acceptance_free);
}

/* A bare number is refused, since it is likelier a percentage that lost its sign than an amount. */
static bool read_bound(const char *text, struct acceptance *out)
{
    return parse_percent(text, &out->most, NULL) ||
           (parse_amount(text, &out->most, &out->unit, NULL) && unit_is_known(unit_parse(out->unit)) && *out->unit);
}

bool acceptances_add_stored(GPtrArray *list, const char *text, GError **error)
{
    if (list->len == MOST_ACCEPTANCES)
        return refuse(error, "more than the limit of %d accepted slowdowns", MOST_ACCEPTANCES);
    g_autofree char *valid = g_strstrip(g_utf8_make_valid(text, -1));
    text_shorten(valid, LONGEST_ACCEPTANCE);
    g_auto(GStrv) parts = g_regex_split_simple("^(?:" ACCEPTANCE_TRAILER
                                               ":\\s*)?(.*?[^;\\s].*?)\\s+up\\s+to\\s+[-+]?([0-9][^:]*):\\s*(\\S.*)$",
                                               valid, G_REGEX_CASELESS, 0);
    struct acceptance found = {0};
    if (g_strv_length(parts) < 4 || !read_bound(parts[2], &found))
        return refuse(error,
                      "\"%.200s\" is not of the form \"GLOB up to N%%: reason\", as in \"" ACCEPTANCE_TRAILER
                      ": Parse/* up to 15%%: it now checks its input\"",
                      valid);
    found.text = g_strdup(valid);
    found.patterns = split_list(parts[1], ";");
    found.reason = g_strdup(parts[3]);
    g_ptr_array_add(list, g_memdup2(&found, sizeof found));
    return true;
}

bool acceptances_add(GPtrArray *list, const char *text, GError **error)
{
    return acceptances_add_stored(list, text, error) &&
           (!g_str_equal(((const struct acceptance *)list->pdata[list->len - 1])->reason, "REASON") ||
            refuse(error, "\"%.200s\": put your own reason in the place of REASON", text));
}

/* Any line counts, not only those of the last paragraph: a squash or an added signature moves a trailer out of it, and
 * git merge --squash indents it. */
bool acceptances_add_trailers(GPtrArray *list, const char *message, GError **error)
{
    g_autofree char *valid = g_utf8_make_valid(message, -1);
    g_autoptr(GRegex) trailer = g_regex_new("^([ \\t]*)" ACCEPTANCE_TRAILER "[ \\t]*:(.*(?:\\R\\1[ \\t]+\\S.*)*)",
                                            G_REGEX_CASELESS | G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(trailer, valid, 0, &match); g_match_info_matches(match); g_match_info_next(match, NULL)) {
        g_autofree char *folded = g_match_info_fetch(match, 2);
        g_auto(GStrv) lines = split_list(folded, "\r\n");
        g_autofree char *text = g_strjoinv(" ", lines);
        if (!acceptances_add(list, text, error))
            return false;
    }
    return true;
}

bool acceptance_matches(const struct acceptance *acceptance, const struct series *series)
{
    bool has_its_unit = !acceptance->unit || g_str_equal(acceptance->unit, series->unit);
    for (char **pattern = acceptance->patterns; has_its_unit && *pattern; pattern++)
        if (g_pattern_match_simple(*pattern, series->name))
            return true;
    return false;
}
