#include "base/log.h"

#include <stdio.h>

#include "base/text.h"

enum { LONGEST_MESSAGE = 2000 };

void log_line(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *safe = text_for_log(text_shorten(message, LONGEST_MESSAGE));
    fprintf(stderr, "benchgate: %s\n", safe);
}
