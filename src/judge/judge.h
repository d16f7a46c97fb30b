/* Judges two sides, and builds the report that plugins read. */
#ifndef JUDGE_JUDGE_H
#define JUDGE_JUDGE_H
#include "base/arena.h"
#include "judge/noise.h"

/* All borrowed. */
struct contest {
    const results *base, *candidate;
    const char *base_label, *candidate_label;
    const policy *settings;
    bool base_is_absent; /* there is no baseline yet, and the user allows that */
    bool may_be_empty;

    /* From outside the sides; each may be NULL. */
    const noise_book *noise;
    const GPtrArray *problems, *warnings;
    GTree *ci;

    GPtrArray *open_series; /* if given, gets the candidate's series of each gated, inconclusive row */
};

/* The report lives in `memory` and borrows nothing. Fails if the sides share no benchmark. */
const struct benchgate_comparison *judge(arena *memory, const struct contest *contest, GError **error);
#endif
