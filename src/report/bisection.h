/* Puts a bisection into words, for the plugins. */
#ifndef REPORT_BISECTION_H
#define REPORT_BISECTION_H
#include <benchgate/bisection.h>

#include "base/arena.h"
#include "bisect/bisect.h"

/* The report lives in `memory`. */
/* `flags` go at the end of a command that carries the search on. */
const struct benchgate_bisection *bisection_report(arena *memory, const bisection *found, const char *flags);
#endif
