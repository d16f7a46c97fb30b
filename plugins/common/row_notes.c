#include "common/row_notes.h"

#include "common/report.h"

enum { FEWEST_ROWS_THAT_SHARE = 3 };

bool row_was_skipped(const struct benchgate_row *row)
{
    return row->verdict == BENCHGATE_UNCHANGED && !row_was_compared(row);
}

bool row_only_needs_runs(const struct benchgate_row *row)
{
    return row->section == BENCHGATE_SECTION_INCONCLUSIVE && row->runs_to_settle > 0;
}

static size_t first_note(const struct benchgate_row *row)
{
    return row_was_skipped(row) || row_only_needs_runs(row);
}

static size_t count_of(const shared_notes *shared, const char *note)
{
    return GPOINTER_TO_SIZE(g_hash_table_lookup(shared->counts, note));
}

shared_notes *shared_notes_of(const struct benchgate_comparison *report)
{
    shared_notes *shared = g_new(shared_notes, 1);
    *shared = (shared_notes){g_hash_table_new(g_str_hash, g_str_equal), g_ptr_array_new_with_free_func(g_free),
                             g_ptr_array_new()};
    for (size_t i = 0; i < report->row_count; i++)
        for (size_t j = first_note(report->rows[i]); j < report->rows[i]->notes.count; j++) {
            const char *note = report->rows[i]->notes.items[j];
            g_hash_table_insert(shared->counts, (char *)note, GSIZE_TO_POINTER(count_of(shared, note) + 1));
        }
    g_autoptr(GHashTable) said = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < report->row_count; i++)
        for (size_t j = first_note(report->ranked[i]); j < report->ranked[i]->notes.count; j++) {
            const char *note = report->ranked[i]->notes.items[j];
            if (count_of(shared, note) >= FEWEST_ROWS_THAT_SHARE && g_hash_table_add(said, (char *)note))
                g_ptr_array_add(shared->sentences,
                                g_strdup_printf("For %zu rows, such as %s: %s", count_of(shared, note),
                                                report->ranked[i]->subject.title, note));
        }
    return shared;
}

void shared_notes_free(shared_notes *shared)
{
    g_hash_table_unref(shared->counts);
    g_ptr_array_unref(shared->sentences);
    g_ptr_array_unref(shared->own);
    g_free(shared);
}

struct benchgate_texts shared_sentences(const shared_notes *shared)
{
    return (struct benchgate_texts){shared->sentences->len, (const char *const *)shared->sentences->pdata};
}

struct benchgate_texts own_notes(const shared_notes *shared, const struct benchgate_row *row)
{
    g_ptr_array_set_size(shared->own, 0);
    for (size_t i = first_note(row); i < row->notes.count; i++)
        if (count_of(shared, row->notes.items[i]) < FEWEST_ROWS_THAT_SHARE)
            g_ptr_array_add(shared->own, (char *)row->notes.items[i]);
    return (struct benchgate_texts){shared->own->len, (const char *const *)shared->own->pdata};
}
