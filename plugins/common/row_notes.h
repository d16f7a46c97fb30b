/* The notes of a comparison's rows, with those that many rows share taken out to be said once. */
#ifndef COMMON_ROW_NOTES_H
#define COMMON_ROW_NOTES_H
#include <glib.h>

#include "benchgate/plugin.h"

typedef struct shared_notes {
    GHashTable *counts;   /* a note to the number of rows that have it */
    GPtrArray *sentences; /* one for each note that is shared, the most urgent row's first */
    GPtrArray *own;       /* see own_notes */
} shared_notes;

shared_notes *shared_notes_of(const struct benchgate_comparison *report);
void shared_notes_free(shared_notes *shared);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(shared_notes, shared_notes_free)

struct benchgate_texts shared_sentences(const shared_notes *shared);
/* What is left for the row to say. Valid until the next call. */
struct benchgate_texts own_notes(const shared_notes *shared, const struct benchgate_row *row);

/* It was not measured, since the change cannot reach it. A note of the report says so for all such rows. */
bool row_was_skipped(const struct benchgate_row *row);
/* A legend stands in for the first note of such a row, which says what could be hiding. */
bool row_only_needs_runs(const struct benchgate_row *row);
#endif
