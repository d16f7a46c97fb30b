#include "config/values.h"

#include <string.h>

#include "base/error.h"
#include "base/number.h"
#include "base/text.h"
#include "model/units.h"

enum { LONGEST_DURATION = 30 * 86400 };

/* A decimal comma is welcome, unless it could be a thousands separator. */
static char *with_decimal_point(const char *text)
{
    char *copy = g_strstrip(g_strdup(text)), *comma = strchr(copy, ',');
    if (comma && (*copy == '0' || strspn(comma + 1, DIGITS) != 3))
        *comma = '.';
    return copy;
}

bool parse_percent(const char *text, double *out, GError **error)
{
    g_autofree char *plain = with_decimal_point(text);
    struct decimal number;
    const char *rest = decimal_scan(plain, &number);
    if (!rest || number.value < 0 || !(g_str_equal(rest + strspn(rest, " "), "%") || (!*rest && number.value == 0)))
        return refuse(error, "\"%s\" is not a percentage; write it with its sign, as in 5%%", text);
    *out = number.value / 100;
    return true;
}

bool parse_boolean(const char *text, bool *out, GError **error)
{
    *out = text_is_one_of(text, "true yes on 1");
    return *out || text_is_one_of(text, "false no off 0") || refuse(error, "\"%s\" is neither true nor false", text);
}

bool parse_choice(const char *text, enum choice *out, GError **error)
{
    bool yes;
    if (!parse_boolean(text, &yes, error))
        return false;
    *out = yes ? CHOICE_YES : CHOICE_NO;
    return true;
}

bool parse_count(const char *text, unsigned least, unsigned most, unsigned *out, GError **error)
{
    guint64 value;
    if (!g_ascii_string_to_unsigned(text, 10, least, most, &value, NULL))
        return refuse(error, "\"%s\" is not a whole number from %u to %u", text, least, most);
    *out = (unsigned)value;
    return true;
}

bool parse_duration(const char *text, double *out, GError **error)
{
    g_autofree char *plain = with_decimal_point(text);
    g_autofree char *spelled = g_strconcat(plain, g_str_has_suffix(plain, "m") ? "in" : "", NULL);
    struct unit unit;
    if (!quantity_parse(spelled, out, &unit) || !text_is_one_of(*unit.name ? unit.name : "s", "s") ||
        !(*out > 0 && *out <= LONGEST_DURATION))
        return refuse(error, "\"%s\" is not a time of up to 30 days, such as 90s, 10m or 1.5h", text);
    return true;
}

bool parse_amount(const char *text, double *out, const char **unit, GError **error)
{
    g_autofree char *plain = with_decimal_point(text);
    struct unit parsed;
    if (!quantity_parse(plain, out, &parsed) || *out < 0)
        return refuse(error, "\"%s\" is not an amount such as 50ns, 4KiB or 2", text);
    *unit = parsed.name;
    return true;
}

GStrv split_list(const char *text, const char *separators)
{
    g_autoptr(GStrvBuilder) items = g_strv_builder_new();
    g_auto(GStrv) parts = g_strsplit_set(text, separators, -1);
    for (char **part = parts; *part; part++)
        if (*g_strstrip(*part))
            g_strv_builder_add(items, *part);
    return g_strv_builder_end(items);
}
