/* A plain list of numbers, one to a line or all on one. Each value is a run. */
#include <string.h>

#include "base/limits.h"
#include "base/text.h"
#include "read/cell.h"

enum { LONGEST_FIRST_ITEM = 100 };

static const char *skip_comments(const char *text)
{
    while (*(text += strspn(text, " \t\n")) == '#')
        text = strchrnul(text, '\n');
    return text;
}

/* "101 102 103" is a list, though it could be written for one large number. */
static bool is_row_of_hundreds(const char *line)
{
    return g_regex_match_simple("^[0-9]{3}([ ,])[0-9]{3}(\\1[0-9]{3})++$", line, 0, 0);
}

/* What parts the numbers: a newline, or in a text of one line whatever stands between them. */
static const char *separators_of(const char *text)
{
    const char *first = skip_comments(text), *end = strchrnul(first, '\n');
    g_autofree char *line = g_strchomp(g_strndup(first, (size_t)(end - first)));
    if (*skip_comments(end) || (cell_is_number(line) && !is_row_of_hundreds(line)))
        return "\n";
    if (strpbrk(line, ";\t"))
        return "\n;\t";
    return strstr(line, ", ") || !strchr(line, ' ') ? "\n," : "\n ";
}

static bool claims(const char *text)
{
    const char *first = skip_comments(text);
    g_autofree char *item = g_strndup(first, MIN(strcspn(first, separators_of(text)), LONGEST_FIRST_ITEM));
    return cell_is_number(g_strchomp(item));
}

struct items {
    char *cursor;
    const char *separators;
    size_t line, next_line;
};

static char *next_item(struct items *items)
{
    while (*items->cursor) {
        char *item = items->cursor + strspn(items->cursor, " \t");
        char *end = item + strcspn(item, *item == '#' ? "\n" : items->separators);
        items->line = items->next_line;
        items->next_line += *end == '\n';
        items->cursor = *end ? end + 1 : end;
        *end = '\0';
        if (*item != '#' && *g_strchomp(item))
            return item;
    }
    return NULL;
}

/* "1 250" is as likely a row's number and its value as a thousand and more. */
static bool has_two_fields(const char *item)
{
    const char *rest = item + strspn(item, DIGITS);
    return *rest == ' ' && g_ascii_isdigit(rest[1]);
}

static bool find_decimal_mark(const struct input *in, const char *separators, char *mark, GError **error)
{
    g_autofree char *copy = g_strdup(strchr(in->content->text->str, ',') ? in->content->text->str : "");
    struct items items = {copy, separators, .next_line = 1};
    struct decimal_marks marks = {0};
    for (const char *item; (item = next_item(&items));)
        marks_see(&marks, item, items.line);
    return marks_decide(&marks, false, in, mark, error);
}

static bool read_list(const struct input *in, results *out, GError **error)
{
    struct items items = {in->content->text->str, separators_of(in->content->text->str), .next_line = 1};
    char mark;
    if (!find_decimal_mark(in, items.separators, &mark, error))
        return false;

    struct unit default_unit = {0};
    struct series *series = NULL;
    for (const char *item; (item = next_item(&items));) {
        struct decimal number;
        const char *stated;
        if (has_two_fields(item) || !cell_parse(item, mark, &number, &stated))
            return refuse_line(in, items.line, error, "\"%.60s\" is not one plain number; a table needs a header line",
                               item);
        if (!*stated && !default_unit.name)
            default_unit = unit_with_options(in, NULL);
        struct unit unit = *stated ? unit_with_options(in, stated) : default_unit;
        if (!series)
            series = results_get(out, in->stem ? in->stem : UNNAMED_ROW, NULL, NULL, unit);
        if (series->length == MAX_SAMPLES)
            return refuse_line(in, items.line, error, "more than the limit of %zu samples", MAX_SAMPLES);
        if (!add_cell(series, number, unit, in, items.line, error))
            return false;
        series_end_run(series);
    }
    return true;
}

const struct format format_list = {"list", .claims_text = claims, .read_text = read_list, .is_loose = true};
