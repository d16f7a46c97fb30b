/* Decimal numbers in text, whatever the locale. */
#ifndef BASE_NUMBER_H
#define BASE_NUMBER_H
#include <stdbool.h>

struct decimal {
    double value;
    double tick; /* the worth of the last printed digit: 0.01 for "1.50" */
};

/* Reads [sign] digits [. digits] [exponent] at the start of `text`. Returns where it ends, or NULL if no finite
 * number stands there. */
const char *decimal_scan(const char *text, struct decimal *out);

/* Whether all of `text` is one number. */
bool decimal_parse(const char *text, struct decimal *out);
#endif
