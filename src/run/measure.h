/* Measures both sides in alternation, and goes on only where the verdict is still open. */
#ifndef RUN_MEASURE_H
#define RUN_MEASURE_H
#include "judge/policy.h"
#include "run/schedule.h"
#include "run/session.h"

/* Returns false if the budget ended while rows were open. */
bool measure_until_settled(session *work, const struct schedule *schedule, const policy *settings);
#endif
