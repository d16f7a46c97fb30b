#include "base/text.h"

#include <string.h>

enum { RECENT_TEXTS = 61 };

static bool is_invisible_control(gunichar c)
{
    bool breaks_or_reorders = (c >= 0x2028 && c <= 0x202e) || (c >= 0x2066 && c <= 0x2069);
    bool is_control = c < 0x20 || (c >= 0x7f && c < 0xa0);
    return is_control || breaks_or_reorders || c == 0xfffe || c == 0xffff;
}

static bool is_printable_ascii(const char *text)
{
    while (*text >= ' ' && *text <= '~')
        text++;
    return !*text;
}

char *text_visible(const char *text)
{
    if (is_printable_ascii(text))
        return g_strdup(text);
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    GString *out = g_string_sized_new(strlen(valid));
    const char *copied = valid;
    for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
        gunichar c = g_utf8_get_char(at);
        if (!is_invisible_control(c))
            continue;
        g_string_append_len(out, copied, at - copied);
        copied = g_utf8_next_char(at);
        if (c == '\n')
            g_string_append(out, "\\n");
        else if (c == '\t')
            g_string_append(out, "\\t");
        else
            g_string_append_printf(out, c < 0x100 ? "\\x%02x" : "\\u%04x", c);
    }
    return g_string_free(g_string_append(out, copied), FALSE);
}

char *text_for_log(const char *text)
{
    g_autofree char *visible = text_visible(text);
    if (!strstr(visible, "##") && !strstr(visible, "::"))
        return g_steal_pointer(&visible);
    GString *out = g_string_new(visible);
    g_string_replace(out, "##[", "## [", 0);
    for (size_t i = 0; i < out->len; i++)
        if (out->str[i] == '#' && g_ascii_strncasecmp(out->str + i, "##vso[", 6) == 0)
            g_string_insert_c(out, (gssize)i + 2, ' ');
    const char *start = out->str;
    while (g_unichar_isspace(g_utf8_get_char(start)))
        start = g_utf8_next_char(start);
    if (text_after(start, "::"))
        g_string_insert_c(out, start - out->str + 1, ' ');
    return g_string_free(out, FALSE);
}

char *text_shorten(char *text, size_t limit)
{
    static const char ellipsis[] = "…";
    if (strlen(text) <= limit)
        return text;
    size_t end = limit - strlen(ellipsis);
    while (end > 0 && ((unsigned char)text[end] & 0xc0) == 0x80)
        end--;
    memcpy(text + end, ellipsis, sizeof ellipsis);
    return text;
}

char *text_next_line(char **cursor)
{
    char *line = *cursor;
    if (!*line)
        return NULL;
    char *end = strchrnul(line, '\n');
    *cursor = *end ? end + 1 : end;
    *end = '\0';
    return line;
}

const char *path_within(const char *path, const char *directory)
{
    const char *rest = text_after(path, directory);
    return rest && (!*rest || *rest == '/') ? rest : NULL;
}

bool text_is_set(const char *text)
{
    return text && *text;
}

bool text_is_blank(const char *text)
{
    return text[strspn(text, " \t\n")] == '\0';
}

bool text_consists_of(const char *text, const char *allowed)
{
    return text_is_set(text) && text[strspn(text, allowed)] == '\0';
}

static int lower_case(char c)
{
    return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c;
}

bool text_is_one_of(const char *word, const char *list)
{
    while (*list) {
        const char *rest = word;
        for (; *list && *list != ' ' && lower_case(*list) == lower_case(*rest); list++)
            rest++;
        if (!*rest && (!*list || *list == ' '))
            return true;
        while (*list && *list++ != ' ')
            continue;
    }
    return false;
}

void text_replace(char **slot, const char *text)
{
    char *copy = g_strdup(text);
    g_free(*slot);
    *slot = copy;
}

/* Not g_intern_string, which leaks a whole copy of its table for every 2,048 strings. */
const char *text_intern(const char *text)
{
    static GMutex lock;
    static GStringChunk *texts;
    /* Threads that read the same few units and metrics would otherwise queue for the lock. */
    static _Thread_local const char *recent[RECENT_TEXTS];
    if (!text)
        return NULL;
    const char **slot = &recent[g_str_hash(text) % RECENT_TEXTS];
    if (*slot && g_str_equal(*slot, text))
        return *slot;
    g_mutex_lock(&lock);
    if (!texts)
        texts = g_string_chunk_new(4096);
    *slot = g_string_chunk_insert_const(texts, text);
    g_mutex_unlock(&lock);
    return *slot;
}

int text_compare_naturally(const void *left, const void *right)
{
    return strverscmp(*(const char *const *)left, *(const char *const *)right);
}

static int compare_keys(const void *left, const void *right, G_GNUC_UNUSED void *unused)
{
    return strcmp(left, right);
}

GTree *text_map_new(void)
{
    return g_tree_new_full(compare_keys, NULL, g_free, g_free);
}

const char *plural(size_t count)
{
    return count == 1 ? "" : "s";
}

char *text_for_shell(const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    return g_regex_match_simple("^[\\w%+,./:=@-]+$", valid, G_REGEX_RAW | G_REGEX_DOLLAR_ENDONLY, 0)
               ? g_steal_pointer(&valid)
               : g_shell_quote(valid);
}
