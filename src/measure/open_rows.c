#include "measure/open_rows.h"

#include <string.h>

#include "base/limits.h"
#include "read/formats.h"

/* One environment variable can hold 128 KiB. */
#define LONGEST_OPEN_PATTERN (100 * KIB)

void open_rows_clear(struct open_rows *rows)
{
    g_clear_pointer(&rows->names, g_hash_table_unref);
    g_clear_pointer(&rows->pattern, g_free);
}

static bool is_wanted(const struct open_rows *rows, const char *name)
{
    for (string_list glob = rows->wanted; glob && *glob; glob++)
        if (g_pattern_match_simple(*glob, name) ||
            (g_strcmp0(name, rows->unnamed) == 0 && g_str_equal(*glob, UNNAMED_ROW)))
            return true;
    return !rows->wanted;
}

/* The harnesses' filters search within a name, which may have a prefix such as Go's Benchmark. Go reads a / inside
 * parentheses differently, so there are none. JMH's filter does not see parameters. A closing bracket or brace is
 * plain text in every dialect, and Google Benchmark rejects it when it is escaped. */
static void add_open_name(GString *pattern, const char *name, bool without_parameters)
{
    g_string_append(pattern, pattern->len ? "|" : "");
    for (; *name && !(without_parameters && *name == '/'); name++)
        g_string_append_printf(pattern, "%s%c", strchr(".[{()*+?^$|\\", *name) ? "\\" : "", *name);
    g_string_append_c(pattern, '$');
}

static int depth_of(const char *name)
{
    int depth = 0;
    for (; *name; name++)
        depth += *name == '/';
    return depth;
}

/* Go stops at the first alternative that fits the start of a name. Encode/small$ fits EncodeAll, which Go then takes
 * for a mere parent and does not measure. So each name must come ahead of all deeper ones. */
static int compare_depths(const void *left, const void *right)
{
    return depth_of(*(const char *const *)left) - depth_of(*(const char *const *)right);
}

bool open_rows_narrow(struct open_rows *rows, GHashTable *names, const results *known, bool can_filter)
{
    g_autoptr(GHashTable) allowed = names;
    open_rows_clear(rows);
    rows->names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    bool without_parameters = traits_of(known).filter_ignores_parameters;
    g_autoptr(GPtrArray) open = g_ptr_array_new();
    for (guint i = 0; i < known->series->len; i++) {
        const char *name = results_at(known, i)->name;
        if ((!allowed || g_hash_table_contains(allowed, name)) && is_wanted(rows, name) &&
            g_hash_table_add(rows->names, g_strdup(name)))
            g_ptr_array_add(open, (char *)name);
    }
    g_ptr_array_sort(open, compare_depths);
    g_autoptr(GString) pattern = g_string_new(NULL);
    for (guint i = 0; i < open->len; i++)
        add_open_name(pattern, open->pdata[i], without_parameters);
    if (can_filter && !rows->runs_whole && pattern->len <= LONGEST_OPEN_PATTERN)
        rows->pattern = g_strdup(pattern->str);
    return pattern->len > 0;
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
