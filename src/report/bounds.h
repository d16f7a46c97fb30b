/* Words for accepted slowdowns and absolute limits. */
#ifndef REPORT_BOUNDS_H
#define REPORT_BOUNDS_H
#include "base/arena.h"
#include "judge/judge.h"

/* They go first, since some outputs show only a row's first notes. */
void note_bounds(arena *memory, const struct finding *finding, GPtrArray *notes);
void note_idle_acceptances(const judgement *judged, GPtrArray *notes);
void add_how_to_accept(arena *memory, const judgement *judged, struct benchgate_comparison *report);
/* A glob that matches the name, and can be pasted into a trailer or between single quotes. For g_free. */
char *pattern_for_name(const char *name);

#endif
