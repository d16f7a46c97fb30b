/* Where the candidate's suite measures less than the base's. Both are given as the sections of their files. */
#ifndef REPORT_NARROWING_H
#define REPORT_NARROWING_H
#include "model/sides.h"

void warn_of_narrowing(const GPtrArray *before, const GPtrArray *after, const char *file, GPtrArray *warnings);

/* Gives each benchmark that only the base lists a row, which is `missing`. One that was only renamed gets none. */
void mark_dropped_benchmarks(const GPtrArray *before, const GPtrArray *after, sides *both);
/* Maps the name of each section that was only renamed to its old one. It borrows both. */
void find_former_names(const GPtrArray *before, const GPtrArray *after, GHashTable *names);

#endif
