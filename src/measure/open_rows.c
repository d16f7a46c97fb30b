#include "measure/open_rows.h"

#include <string.h>

#include "base/limits.h"
#include "read/formats.h"

void open_rows_clear(struct open_rows *rows)
{
    g_clear_pointer(&rows->names, g_hash_table_unref);
    g_clear_pointer(&rows->filter, g_ptr_array_unref);
}

static bool is_wanted(const struct open_rows *rows, const char *name)
{
    for (string_list glob = rows->wanted; glob && *glob; glob++)
        if (g_pattern_match_simple(*glob, name))
            return true;
    return !rows->wanted;
}

static void row_free(void *row)
{
    g_free((char *)((struct row *)row)->id);
    g_free(row);
}

bool open_rows_narrow(struct open_rows *rows, GHashTable *names, const results *known, bool can_filter)
{
    g_autoptr(GHashTable) allowed = names;
    open_rows_clear(rows);
    rows->names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    bool without_parameters = traits_of(known).filter_ignores_parameters;
    g_autoptr(GPtrArray) filter = g_ptr_array_new_with_free_func(row_free);
    for (guint i = 0; i < known->series->len; i++) {
        const char *name = results_at(known, i)->name;
        if ((allowed && !g_hash_table_contains(allowed, name)) || !is_wanted(rows, name) ||
            !g_hash_table_add(rows->names, g_strdup(name)))
            continue;
        struct row row = {.id = g_strndup(name, without_parameters ? strcspn(name, "/") : strlen(name))};
        g_ptr_array_add(filter, g_memdup2(&row, sizeof row));
    }
    if (can_filter && !rows->runs_whole)
        rows->filter = g_ptr_array_ref(filter);
    return filter->len > 0;
}

GPtrArray *open_rows_to_ask(const struct open_rows *rows, const struct side_runs *side)
{
    const GPtrArray *listed = side->batch->sides[side->index].rows;
    if (!listed)
        return rows->filter ? g_ptr_array_ref(rows->filter) : NULL;
    GPtrArray *asked = g_ptr_array_new();
    for (guint i = 0; i < listed->len; i++) {
        struct row *row = listed->pdata[i];
        if (listed->len == 1 || ((!rows->names || g_hash_table_contains(rows->names, row->name)) &&
                                 !g_hash_table_contains(side->broken_rows, row->name)))
            g_ptr_array_add(asked, row);
    }
    return asked;
}

static bool has_row(const results *side, const struct series *series)
{
    return side && results_find(side, series->name, series->qualifiers, series->metric);
}

/* The next gated row, from `*index` on, that is still open and is not in `found`; or NULL. */
static const struct series *next_absent_row(const struct open_rows *rows, const struct side_runs *side,
                                            const results *found, guint *index)
{
    GHashTable *open_names = rows->names;
    while (*index < side->measured->series->len) {
        const struct series *series = results_at(side->measured, (*index)++);
        bool is_due = series->rounds && !series->secondary && series->status == SERIES_MEASURED &&
                      (!open_names || g_hash_table_contains(open_names, series->name));
        if (is_due && !results_find(found, series->name, series->qualifiers, series->metric))
            return series;
    }
    return NULL;
}

/* A name can depend on its neighbours: on one CPU, Go's Size-5 alone looks like Size on five. */
bool filter_worked(const struct open_rows *rows, const struct side_runs *side, const results *found)
{
    for (guint i = 0; i < found->series->len; i++)
        if (!has_row(side->measured, results_at(found, i)) && !has_row(side->listed_rows, results_at(found, i)))
            return false;
    for (guint i = 0; side->listed_rows && i < side->listed_rows->series->len; i++) {
        const struct series *series = results_at(side->listed_rows, i);
        if (!series->secondary && g_hash_table_contains(rows->names, series->name) && !has_row(found, series))
            return false;
    }
    return found->series->len > 0 && !next_absent_row(rows, side, found, &(guint){0});
}

static void fail_absent_rows(const struct open_rows *rows, const struct side_runs *side, results *found, unsigned round)
{
    g_autofree char *cause = g_strdup_printf("the command stopped reporting it in round %u", round);
    guint index = 0;
    for (const struct series *absent; (absent = next_absent_row(rows, side, found, &index));) {
        const struct series *time = results_find(found, absent->name, absent->qualifiers, METRIC_TIME);
        if (!time || time->status == SERIES_MEASURED) /* else the harness has said why */
            series_mark(results_get(found, absent->name, absent->qualifiers, absent->metric, series_unit(absent)),
                        SERIES_FAILED, cause);
    }
}

/* A look's verdict is paid for, so further runs that a harness makes anyway must not take it back. A failure counts. */
void keep_open_rows(const struct open_rows *rows, const struct side_runs *side, results *found, unsigned round)
{
    fail_absent_rows(rows, side, found, round);
    g_autoptr(GPtrArray) taken = results_take_series(found);
    for (guint i = 0; i < taken->len; i++) {
        struct series *series = taken->pdata[i];
        bool is_settled = rows->names && !g_hash_table_contains(rows->names, series->name) &&
                          series->status == SERIES_MEASURED && has_row(side->measured, series);
        if (is_settled || !is_wanted(rows, series->name))
            series_free(series);
        else
            results_adopt(found, series, NULL);
    }
}
