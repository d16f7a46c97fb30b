/* What the page opens with: the rows that are still worse, and those that failed, jumped or are gone. */
#ifndef HTML_HISTORY_SUMMARY_H
#define HTML_HISTORY_SUMMARY_H
#include "common/history.h"

/* `rows` are from tracks_to_look_at, and the table must start with those rows. */
void html_summary(GString *out, const struct benchgate_history *report, const GPtrArray *rows);
#endif
