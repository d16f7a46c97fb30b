/* Judges the sides, and makes the report that plugins read. */
#ifndef REPORT_COMPARISON_H
#define REPORT_COMPARISON_H
#include "base/arena.h"
#include "judge/judge.h"

/* The report lives in `memory` and borrows nothing. Fails if the sides share no benchmark. */
const struct benchgate_comparison *comparison_report(arena *memory, const sides *both, const policy *settings,
                                                     const noise_book *noise, GError **error);

const struct benchgate_side *describe_side(arena *memory, const results *side, const char *label);
#endif
