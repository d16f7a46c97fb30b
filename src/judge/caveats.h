/* The problems, warnings and notes of a whole report. Each says what was seen, then what to try. */
#ifndef JUDGE_CAVEATS_H
#define JUDGE_CAVEATS_H
#include "judge/evidence.h"
#include "judge/judge.h"

/* Counts of gated rows, gathered while they are judged. */
struct tally {
    size_t compared, ignored, uncalibrated;
    size_t with_assumed_noise, with_assumed_direction;
    const char *sample_hint;
};

void tally_row(struct tally *tally, const struct question *question, const struct evidence *evidence);

/* Sets `problems`, `warnings` and `notes` of a report that has its rows. */
void add_caveats(arena *memory, const struct contest *contest, const struct tally *tally,
                 struct benchgate_comparison *report);
#endif
