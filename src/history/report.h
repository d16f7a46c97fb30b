/* Puts a timeline's steps and creep into words, for the plugins. */
#ifndef HISTORY_REPORT_H
#define HISTORY_REPORT_H
#include <benchgate/history.h>

#include "history/timeline.h"
#include "judge/policy.h"

/* The report lives in `memory`, and borrows from the timeline. */
const struct benchgate_history *history_report(arena *memory, const timeline *history, const policy *settings);
#endif
