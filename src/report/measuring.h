/* What a report says of how `run` measured: the clock, and how to settle what is open. */
#ifndef REPORT_MEASURING_H
#define REPORT_MEASURING_H
#include "base/arena.h"
#include "judge/judge.h"

/* How many rows were settled, and what the rest would take. `rows` are those of the findings. */
void warn_of_the_undecided(const judgement *judged, const struct benchgate_row *const *rows, GPtrArray *warnings);

/* A remark for the whole report. */
void note_clocks(const judgement *judged, GPtrArray *notes);

#endif
