#include "base/number.h"

#include <glib.h>
#include <math.h>
#include <stdint.h>
#include <stdlib.h>

/* A double holds these exactly, so one division by a power of ten rounds correctly (Clinger 1990).
 * With strtod alone, comparing two Go logs takes 45% longer. */
enum { EXACT_DIGITS = 15 };
static const double powers_of_ten[EXACT_DIGITS + 1] = {1e0, 1e1, 1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                                       1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15};

static const char *scan_digits(const char *at, uint64_t *mantissa)
{
    for (; g_ascii_isdigit(*at); at++)
        *mantissa = *mantissa * 10 + (uint64_t)(*at - '0');
    return at;
}

const char *decimal_scan(const char *text, struct decimal *out)
{
    const char *start = text + (*text == '-' || *text == '+');
    uint64_t mantissa = 0;
    const char *point = scan_digits(start, &mantissa);
    const char *end = *point == '.' ? scan_digits(point + 1, &mantissa) : point;
    ptrdiff_t decimals = end > point ? end - point - 1 : 0, digits = point - start + decimals;
    if (digits == 0)
        return NULL;

    bool has_exponent = (*end == 'e' || *end == 'E') && g_ascii_isdigit(end[1 + (end[1] == '-' || end[1] == '+')]);
    if (!has_exponent && digits <= EXACT_DIGITS) {
        out->value = (*text == '-' ? -1 : 1) * (double)mantissa / powers_of_ten[decimals];
        out->tick = 1 / powers_of_ten[decimals];
        return end;
    }
    double exponent = has_exponent ? (double)strtol(end + 1, NULL, 10) : 0;
    char *rest;
    out->value = g_ascii_strtod(text, &rest);
    out->tick = pow(10, exponent - (double)decimals);
    return isfinite(out->value) && isfinite(out->tick) ? rest : NULL;
}

bool decimal_parse(const char *text, struct decimal *out)
{
    const char *end = decimal_scan(text, out);
    return end && !*end;
}
