/* Which of a benchmark's rows are still being measured, and the filter that asks its harness for only those. */
#ifndef MEASURE_OPEN_ROWS_H
#define MEASURE_OPEN_ROWS_H
#include "measure/side_runs.h"

struct open_rows {
    string_list wanted; /* globs from --filter; NULL for all rows */

    GHashTable *names; /* as of the last look; NULL for all */
    GPtrArray *filter; /* of a plain command: the struct row to ask it for; NULL for all */
    bool runs_whole;   /* filtered, the harness failed, or reported other names or none */
};

void open_rows_clear(struct open_rows *rows);

/* From now on only these names are open, less those that are not wanted; NULL names are all. Takes the set over.
 * `known` has the rows' order and format. Returns whether any is left. */
bool open_rows_narrow(struct open_rows *rows, GHashTable *names, const results *known, bool can_filter);

/* Whether a filtered run reported all open rows, and no strange ones. */
bool filter_worked(const struct open_rows *rows, const struct side_runs *side, const results *found);

/* Adds a failure for each open row that a run did not report, and drops the rows that are settled or not wanted. */
void keep_open_rows(const struct open_rows *rows, const struct side_runs *side, results *found, unsigned round);

/* The struct row to ask a side for, for the caller to unref. NULL for all those of a plain command. */
GPtrArray *open_rows_to_ask(const struct open_rows *rows, const struct side_runs *side);
#endif
