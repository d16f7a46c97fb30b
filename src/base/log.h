/* Messages on stderr. Each is one line, safe to print into a CI log whatever the arguments hold. */
#ifndef BASE_LOG_H
#define BASE_LOG_H
#include <glib.h>

void log_line(const char *format, ...) G_GNUC_PRINTF(1, 2);
#define log_warning(...) log_line("warning: " __VA_ARGS__)
#endif
