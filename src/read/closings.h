/* Tells whether a log was cut short, from the lines with which each process opens and closes its results. */
#ifndef READ_CLOSINGS_H
#define READ_CLOSINGS_H
#include "read/format.h"

struct closings {
    size_t open_line;     /* where the process that is still open began, or 0 */
    size_t unclosed_line; /* where the first one began that was never closed, or 0 */
    bool any_closed;
};

void closings_open(struct closings *seen, size_t line);
void closings_close(struct closings *seen);

/* Fails if only some processes have the `closing` line. If none has, a filter may have taken it out: that is a note. */
bool closings_check(const struct closings *seen, const char *closing, const struct input *in, results *out,
                    GError **error);
#endif
