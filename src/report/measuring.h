/* What a report says of how `run` measured: the clock, and how to settle what is open. */
#ifndef REPORT_MEASURING_H
#define REPORT_MEASURING_H
#include "base/arena.h"
#include "judge/judge.h"

/* For an inconclusive row. Adds strings that live in `memory`. */
void note_how_to_go_further(arena *memory, const struct finding *finding, GPtrArray *notes);

/* A remark for the whole report. */
void note_clocks(const judgement *judged, GPtrArray *notes);

#endif
