#include "read/cell.h"

#include <string.h>

#include "base/text.h"

enum { LONGEST_NUMBER = 64 };

/* The length of a thousands separator at `at` that exactly three digits follow, or 0. */
static size_t separator_length(const char *at, char mark)
{
    const char *separators[] = {mark == '.' ? "," : ".", " ", "'", "\u00a0", "\u202f", "’"};
    for (size_t i = 0; i < G_N_ELEMENTS(separators); i++) {
        const char *group = text_after(at, separators[i]);
        if (group && strspn(group, DIGITS) == 3)
            return (size_t)(group - at);
    }
    return 0;
}

bool cell_parse(const char *cell, char mark, struct decimal *number, const char **unit)
{
    *unit = "";
    if (mark == '.' && decimal_parse(cell, number))
        return true;

    g_autoptr(GString) plain = g_string_new(NULL);
    const char *at = cell;
    if (*at == '-' || *at == '+' || text_after(at, "−")) {
        g_string_append_c(plain, *at == '+' ? '+' : '-');
        at = g_utf8_next_char(at);
    }
    size_t leading = strspn(at, DIGITS), separator;
    bool may_be_grouped = leading >= 1 && leading <= 3 && *at != '0';
    g_string_append_len(plain, at, (gssize)leading);
    for (at += leading; may_be_grouped && (separator = separator_length(at, mark)); at += separator + 3)
        g_string_append_len(plain, at + separator, 3);
    if (*at != mark && (*at == '.' || *at == ','))
        return false;

    size_t whole_length = plain->len;
    g_string_append_len(plain, at, (gssize)strnlen(at, LONGEST_NUMBER));
    if (*at == mark)
        plain->str[whole_length] = '.';
    const char *end = decimal_scan(plain->str, number);
    if (!end)
        return false;
    *unit = at + (end - (plain->str + whole_length));
    *unit += text_after(*unit, "\u00a0") ? strlen("\u00a0") : strspn(*unit, " \t");
    return !**unit || (!g_ascii_isdigit(**unit) && unit_is_known(unit_parse(*unit)));
}

static bool is_valid_with(const char *cell, char mark)
{
    struct decimal number;
    const char *unit;
    return cell_parse(cell, mark, &number, &unit);
}

bool cell_is_number(const char *cell)
{
    return is_valid_with(cell, '.') || is_valid_with(cell, ',');
}

void marks_see(struct decimal_marks *marks, const char *cell, size_t line)
{
    bool has_comma = strchr(cell, ',');
    marks->has_hundreds |= strspn(cell, DIGITS) == 3 && !cell[3];
    if (!has_comma && (marks->needs_point || !strchr(cell, '.')))
        return;
    bool point = is_valid_with(cell, '.'), comma = is_valid_with(cell, ',');
    if (point && !comma && !marks->needs_point)
        marks->needs_point = line;
    if (comma && !point && !marks->needs_comma)
        marks->needs_comma = line;
    if (point && comma && (!marks->doubtful || (has_comma && !strchr(marks->doubtful, ',')))) {
        marks->doubtful_line = line;
        marks->doubtful = cell;
    }
}

bool marks_decide(const struct decimal_marks *marks, bool comma_is_likely, const struct input *in, char *mark,
                  GError **error)
{
    if (marks->needs_point && marks->needs_comma)
        return refuse_line(in, MAX(marks->needs_point, marks->needs_comma), error,
                           "line %zu has a decimal point but line %zu a decimal comma; use one of them throughout",
                           marks->needs_point, marks->needs_comma);
    bool in_doubt = marks->doubtful && !marks->needs_point && !marks->needs_comma;
    bool is_comma = in_doubt && strchr(marks->doubtful, ',');
    if (in_doubt && (comma_is_likely ? marks->has_hundreds : is_comma))
        return refuse_line(in, marks->doubtful_line, error,
                           "the %s in \"%s\" could mark decimals or thousands; write the numbers with a decimal "
                           "point and no separators",
                           is_comma ? "comma" : "point", marks->doubtful);
    *mark = marks->needs_comma || is_comma ? ',' : '.';
    return true;
}

bool add_cell(struct series *series, struct decimal number, struct unit unit, const struct input *in, size_t line,
              GError **error)
{
    if (!g_str_equal(series->unit, unit.name))
        return refuse_line(in, line, error, "\"%s\" is in \"%s\" here but in \"%s\" above", series->name, unit.name,
                           series->unit);
    series_add_sample(series, number.value * unit.scale);
    if (g_str_equal(unit.name, "s"))
        series_see_tick(series, number.tick * unit.scale);
    return true;
}
