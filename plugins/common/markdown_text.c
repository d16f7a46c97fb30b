#include "common/markdown_text.h"

#include <string.h>

#include "base/text.h"
#include "common/report.h"

enum { LONGEST_CODE = 400, LONGEST_PROSE = 600, MOST_TEXT_BYTES = 3000, SHORTEST_COMMIT = 7 };

static void append_span(GString *out, const char *visible, enum placement placement)
{
    size_t fence = 1;
    for (const char *at = visible; (at = strchr(at, '`')); at += strspn(at, "`"))
        fence = MAX(fence, strspn(at, "`") + 1);
    g_autofree char *ticks = g_strnfill(fence, '`');
    g_autoptr(GString) inner = g_string_new(visible);
    if (placement == IN_TABLE)
        g_string_replace(inner, "|", "\\|", 0);
    const char *padding = !*visible || strchr("` ", *visible) || strchr("` ", inner->str[inner->len - 1]) ? " " : "";
    g_string_append_printf(out, "%s%s%s%s%s", ticks, padding, inner->str, padding, ticks);
}

void markdown_code(GString *out, const char *text, enum placement placement)
{
    g_autofree char *visible = text_for_log(text);
    append_span(out, text_shorten(visible, LONGEST_CODE), placement);
}

/* A word or a number with ordinary punctuation around it, which no Markdown dialect reads as markup or a link. */
static bool is_plain_word(const char *word)
{
    static GRegex *plain;
    if (!plain)
        plain = g_regex_new("^[(\"]?([\\p{L}]+([-'][\\p{L}]+)*|[-+]?[0-9]+(\\.[0-9]+)?(%|x)?|[kMG]?(ops|B)/s|n/"
                            "a|–|→)?[)\"]{0,2}[,.;:]?$",
                            G_REGEX_OPTIMIZE, 0, NULL);
    bool looks_like_commit = strspn(word + (*word == '('), HEX_DIGITS) >= SHORTEST_COMMIT;
    return !looks_like_commit && g_regex_match(plain, word, 0, NULL);
}

/* The words around an equals sign are a setting. */
static bool is_code(char **words, char **word)
{
    return !is_plain_word(*word) || g_strcmp0(word[1], "=") == 0 || (word > words && g_str_equal(word[-1], "="));
}

/* The sentence's own punctuation stays outside the span. */
static void append_run(GString *out, GString *run, enum placement placement)
{
    char mark[2] = "";
    if (run->len > 1 && strchr(",.;:", run->str[run->len - 1])) {
        *mark = run->str[run->len - 1];
        g_string_truncate(run, run->len - 1);
    }
    append_span(out, run->str, placement);
    g_string_append(out, mark);
}

void markdown_prose(GString *out, const char *text, enum placement placement)
{
    g_autofree char *visible = text_for_log(text);
    g_auto(GStrv) words = g_strsplit(text_shorten(visible, LONGEST_PROSE), " ", -1);
    for (char **word = words; *word; word++) {
        if (word > words)
            g_string_append_c(out, ' ');
        if (!is_code(words, word)) {
            g_string_append(out, *word);
            continue;
        }
        g_autoptr(GString) run = g_string_new(*word);
        while (word[1] && is_code(words, word + 1))
            g_string_append_printf(run, " %s", *++word);
        append_run(out, run, placement);
    }
}

void markdown_subject(GString *out, const struct benchgate_subject *subject)
{
    markdown_code(out, subject->title, IN_TABLE);
    if (metric_is_implied(subject))
        return;
    g_string_append_c(out, ' ');
    markdown_prose(out, subject->metric, IN_TABLE);
}

void markdown_causes(GString *out, const struct benchgate_row *row)
{
    struct benchgate_texts causes = row_causes(row);
    for (size_t i = 0; i < causes.count; i++) {
        g_string_append(out, "<br>↳ ");
        markdown_prose(out, causes.items[i], IN_TABLE);
    }
}

/* The indent keeps a line from ending the block, and from starting a quick action. */
static void append_log(GString *out, char **lines)
{
    g_string_append(out, "```text\n");
    for (size_t start = out->len; *lines && out->len - start < LONGEST_PROSE; lines++) {
        g_autofree char *visible = text_for_log(*lines);
        g_string_append_printf(out, "    %s\n", text_shorten(visible, LONGEST_CODE));
    }
    g_string_append(out, "```\n\n");
}

void markdown_texts(GString *out, const char *lead, struct benchgate_texts texts)
{
    size_t start = out->len, shown = 0;
    for (; shown < texts.count && out->len - start < MOST_TEXT_BYTES; shown++) {
        g_string_append(out, lead);
        g_auto(GStrv) lines = g_strsplit(texts.items[shown], LINE_BREAK, -1);
        markdown_prose(out, *lines ? *lines : "", IN_PARAGRAPH);
        g_string_append(out, "\n\n");
        if (g_strv_length(lines) > 1)
            append_log(out, lines + 1);
    }
    if (shown < texts.count)
        g_string_append_printf(out, "%s%zu more left out.\n\n", lead, texts.count - shown);
}
