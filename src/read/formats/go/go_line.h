/* The syntax of one line of Go's benchmark text. A line ends at a newline or a NUL. */
#ifndef READ_FORMATS_GO_LINE_H
#define READ_FORMATS_GO_LINE_H
#include <stdbool.h>
#include <stddef.h>

#include "base/number.h"

#define GO_PREFIX "Benchmark"

enum { GO_MOST_PAIRS = 256 };

struct go_pair {
    struct decimal number; /* NAN for Go's NaN and +Inf */
    const char *unit;
    size_t unit_length;
};

const char *go_skip_blanks(const char *at);
const char *go_skip_field(const char *at);
/* Ends the field at `at` in place, and returns the rest of the line. */
char *go_cut_field(char *at);

bool go_starts_with_name(const char *line);
/* Whether the line that ends at `end` has a name, a tab, a count and at last one of Go's own units. */
bool go_is_plain_result(const char *line, const char *end);
/* A name that output without a newline has pushed into the line, or NULL. `line` must end at a NUL. */
char *go_find_name(char *line);
/* Whether `line`, which must end at a NUL, stops partway through one of Go's own units. */
bool go_stops_in_unit(const char *line);
/* Whether it is a "key: value" line. */
bool go_is_header(const char *line);

/* Parses "iterations (value unit)..." up to the end of the line. Returns the number of pairs; 0 if it is not that. */
size_t go_scan_result(const char *at, struct go_pair pairs[GO_MOST_PAIRS]);
/* The same after output without a newline, which runs into the iteration count. `text` must end at a NUL. */
size_t go_scan_result_after_output(const char *text, struct go_pair pairs[GO_MOST_PAIRS]);
#endif
