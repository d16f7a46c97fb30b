/* The problems, warnings and notes of a whole report. Each says what was seen, then what to try. */
#ifndef REPORT_CAVEATS_H
#define REPORT_CAVEATS_H
#include "judge/judge.h"

void find_caveats(const judgement *judged, GPtrArray *problems, GPtrArray *warnings, GPtrArray *notes);

/* The problems that bear on one candidate: its own, the base's and those of neither. For g_ptr_array_unref. */
GPtrArray *problems_of_candidate(const sides *both, size_t index);
#endif
