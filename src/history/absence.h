/* Why a track ends before its history does: the benchmark fails, or is gone. */
#ifndef HISTORY_ABSENCE_H
#define HISTORY_ABSENCE_H
#include "history/timeline.h"

/* It borrows from the timeline. */
struct absence {
    const struct dated_commit *since; /* NULL if the benchmark is still measured */
    bool failed;
    const char *cause; /* "" if unknown */
    bool is_retired;   /* its CPU is; others go on measuring the benchmark */
};

/* One for each of the timeline's tracks, in the arena. */
const struct absence *absences_in(arena *memory, const timeline *history);

/* Whether the lapse is of this benchmark, or of one that holds it. */
bool lapse_covers(const struct lapse *lapse, const struct series *series);
#endif
