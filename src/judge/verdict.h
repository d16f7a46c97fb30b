/* What the evidence amounts to, and what it would take to settle it. */
#ifndef JUDGE_VERDICT_H
#define JUDGE_VERDICT_H
#include "judge/evidence.h"

enum benchgate_verdict verdict_of(const struct evidence *evidence);
bool reaches_threshold(double worsening, const struct evidence *evidence);

/* For a regression: stopping at the first lucky look would fail a smaller change, and overstate it. */
bool may_be_under_the_threshold(const struct evidence *evidence);

/* About how many runs a side would settle an inconclusive row; 0 if more runs cannot. */
size_t runs_to_settle(const struct question *question, const struct evidence *evidence);

/* Whether that many runs a side, in all, could settle it with some luck. */
bool can_settle_within(const struct question *question, const struct evidence *evidence, double runs);

/* 5, 6, … 20, 25, … 100, 150, …: estimates of run counts are too rough for more digits. */
size_t next_round_number(size_t count);
#endif
