/* Numbers as people and spreadsheets write them: 1.5, 1,5, 1,234.5, 1 234,5, each maybe with a unit.
 * Whether the comma or the point is the decimal mark is decided once, from all the numbers of a file. */
#ifndef READ_CELL_H
#define READ_CELL_H
#include "base/number.h"
#include "read/format.h"

struct decimal_marks {
    size_t needs_point, needs_comma; /* the first line with a number that is valid only that way, or 0 */
    size_t doubtful_line;            /* the first with a mark that could be either, as in 1,234; a comma comes first */
    const char *doubtful;
    bool has_hundreds; /* a bare number such as 998, beside which 1,002 may well be a thousand */
};

/* Whether `cell` is a number in either style, alone or with a known unit. */
bool cell_is_number(const char *cell);

void marks_see(struct decimal_marks *marks, const char *cell, size_t line);
/* Gives '.' or ','. `comma_is_likely` settles a file in which every number is valid both ways. */
bool marks_decide(const struct decimal_marks *marks, bool comma_is_likely, const struct input *in, char *mark,
                  GError **error);

/* `unit` is set to the text after the number, which is "" or a known unit. */
bool cell_parse(const char *cell, char mark, struct decimal *number, const char **unit);

/* Adds a value in `unit` to the open run. Fails if the series holds another kind of unit. */
bool add_cell(struct series *series, struct decimal number, struct unit unit, const struct input *in, size_t line,
              GError **error);
#endif
