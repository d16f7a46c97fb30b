#include "read/closings.h"

void closings_open(struct closings *seen, size_t line)
{
    if (!seen->unclosed_line)
        seen->unclosed_line = seen->open_line;
    seen->open_line = line;
}

void closings_close(struct closings *seen)
{
    seen->any_closed |= seen->open_line != 0;
    seen->open_line = 0;
}

bool closings_check(const struct closings *seen, const char *closing, const struct input *in, results *out,
                    GError **error)
{
    size_t line = seen->unclosed_line ? seen->unclosed_line : seen->open_line;
    if (line && seen->any_closed)
        return refuse_line(in, line, error, "the process that starts here is cut short: it has no %s line", closing);
    if (line)
        remark(out->notes, "its output has no closing %s line, so it may be cut short", closing);
    return true;
}
