/* What a report says of how `run` measured: the clock, and how to settle what is open. */
#ifndef REPORT_MEASURING_H
#define REPORT_MEASURING_H
#include "base/arena.h"
#include "judge/judge.h"

/* Zero, then filled in by count_settled. */
struct settling {
    size_t settled, open, runs_needed;
    const struct design *stopped; /* of an open row that more rounds would settle */
    bool suits_a_duet;
};

void count_settled(struct settling *rows, const struct finding *finding, const struct benchgate_row *row);
/* How many rows were settled, and what the rest would take. */
void warn_of_the_undecided(const struct settling *rows, const sides *both, GPtrArray *warnings);

/* A remark for the whole report. */
void note_clocks(const judgement *judged, GPtrArray *notes);

#endif
