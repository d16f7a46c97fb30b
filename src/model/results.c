#include "model/results.h"

#include <string.h>

#include "base/error.h"
#include "base/text.h"

enum { LONGEST_CONTEXT = 300, LONGEST_REMARK = 2000, MOST_REMARKS = 200 };

guint series_identity_hash(const void *series)
{
    const struct series *it = series;
    return (g_str_hash(it->name) * 31 + g_str_hash(it->qualifiers)) * 31 + g_str_hash(it->metric);
}

gboolean series_identity_equal(const void *left, const void *right)
{
    const struct series *a = left, *b = right;
    return g_str_equal(a->name, b->name) && g_str_equal(a->metric, b->metric) &&
           g_str_equal(a->qualifiers, b->qualifiers);
}

results *results_new(void)
{
    results *side = g_new0(results, 1);
    side->series = g_ptr_array_new();
    side->index = g_hash_table_new(series_identity_hash, series_identity_equal);
    side->context = text_map_new();
    side->problems = g_ptr_array_new_with_free_func(g_free);
    side->warnings = g_ptr_array_new_with_free_func(g_free);
    side->notes = g_ptr_array_new_with_free_func(g_free);
    side->formats = g_ptr_array_new_with_free_func(g_free);
    side->unreadable = g_ptr_array_new_with_free_func(g_free);
    side->skipped = g_ptr_array_new_with_free_func(g_free);
    side->file_kinds = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    side->shards = g_array_new(FALSE, FALSE, sizeof(struct shard));
    return side;
}

void results_free(results *side)
{
    for (guint i = 0; i < side->series->len; i++)
        series_free(results_at(side, i));
    g_ptr_array_unref(side->series);
    g_hash_table_unref(side->index);
    g_tree_unref(side->context);
    g_ptr_array_unref(side->problems);
    g_ptr_array_unref(side->warnings);
    g_ptr_array_unref(side->notes);
    g_ptr_array_unref(side->formats);
    g_ptr_array_unref(side->unreadable);
    g_ptr_array_unref(side->skipped);
    g_hash_table_unref(side->file_kinds);
    g_array_unref(side->shards);
    g_free(side);
}

struct series *results_at(const results *side, size_t index)
{
    return side->series->pdata[index];
}

struct series *results_find(const results *side, const char *name, const char *qualifiers, const char *metric)
{
    struct series key = {.name = (char *)name, .qualifiers = qualifiers ? qualifiers : "", .metric = metric};
    return g_hash_table_lookup(side->index, &key);
}

struct series *results_find_like(const results *side, const struct series *like)
{
    struct series *same = results_find(side, like->name, like->qualifiers, like->metric);
    const char *other = same ? NULL : series_other_name(like);
    return other ? results_find(side, other, like->qualifiers, like->metric) : same;
}

void results_name_the_unnamed(results *side, const char *name)
{
    for (guint i = 0; i < side->series->len; i++) {
        struct series *series = results_at(side, i);
        if (!g_str_equal(series->name, UNNAMED_ROW) || *series->qualifiers ||
            results_find(side, name, NULL, series->metric))
            continue;
        g_hash_table_remove(side->index, series);
        text_replace(&series->name, name);
        g_hash_table_add(side->index, series);
    }
}

static struct series *insert(results *side, struct series *series)
{
    g_ptr_array_add(side->series, series);
    g_hash_table_add(side->index, series);
    return series;
}

struct series *results_get(results *side, const char *name, const char *qualifiers, const char *metric,
                           struct unit unit)
{
    if (!metric)
        metric = unit.metric;
    struct series *known = results_find(side, name, qualifiers, metric);
    return known ? known : insert(side, series_new(name, qualifiers, metric, unit));
}

void results_mark(results *side, const char *name, const char *qualifiers, enum series_status status, const char *cause)
{
    series_mark(results_get(side, name, qualifiers, METRIC_TIME, unit_parse("s")), status, cause);
}

void results_add_count(results *side, const char *name, const char *qualifiers, const char *metric, const char *unit,
                       double value)
{
    struct unit lower = unit_parse(unit);
    lower.better = BETTER_LOWER;
    struct series *series = results_get(side, name, qualifiers, metric, lower);
    series->counted = true;
    series->secondary = false;
    series_add_sample(series, value);
    series_end_run(series);
}

void results_end_runs(results *side)
{
    for (guint i = 0; i < side->series->len; i++)
        series_end_run(results_at(side, i));
}

static bool can_join(const struct series *known, const struct series *more, GError **error)
{
    if (!series_run_count(known) || !series_run_count(more))
        return true;
    if (!g_str_equal(known->unit, more->unit))
        return refuse(error, "\"%s\" is in \"%s\" here but in \"%s\" earlier", known->name, more->unit, known->unit);
    if (g_strcmp0(known->workload, more->workload) != 0)
        return refuse(error, "\"%s\" has another workload here than earlier on the same side", known->name);
    return true;
}

bool results_adopt(results *side, struct series *series, GError **error)
{
    struct series *known = g_hash_table_lookup(side->index, series);
    if (!known) {
        insert(side, series);
        return true;
    }
    bool joinable = can_join(known, series, error);
    if (joinable)
        series_continue(known, series);
    series_free(series);
    return joinable;
}

GPtrArray *results_take_series(results *side)
{
    GPtrArray *taken = side->series;
    side->series = g_ptr_array_new();
    g_hash_table_remove_all(side->index);
    return taken;
}

static gboolean copy_context(void *key, void *value, void *side)
{
    results_describe(side, key, value);
    return FALSE;
}

void copy_remarks(GPtrArray *list, const char *prefix, const GPtrArray *remarks)
{
    for (guint i = 0; remarks && i < remarks->len; i++)
        remark(list, "%s%s", prefix, (const char *)remarks->pdata[i]);
}

void results_absorb_remarks(results *side, const results *more)
{
    g_tree_foreach(more->context, copy_context, side);
    copy_remarks(side->problems, "", more->problems);
    copy_remarks(side->warnings, "", more->warnings);
    copy_remarks(side->notes, "", more->notes);
    copy_remarks(side->formats, "", more->formats);
    copy_remarks(side->unreadable, "", more->unreadable);
    side->has_failed_step |= more->has_failed_step;
    side->has_split_repeats |= more->has_split_repeats;
}

bool results_absorb(results *side, results *more, GError **error)
{
    results_absorb_remarks(side, more);
    g_array_append_vals(side->shards, more->shards->data, more->shards->len);

    g_autoptr(GPtrArray) taken = results_take_series(more);
    bool joined = true;
    for (guint i = 0; i < taken->len; i++)
        joined &= results_adopt(side, taken->pdata[i], joined ? error : NULL);
    return joined;
}

void results_describe(results *side, const char *key, const char *value)
{
    if (text_is_set(value) && !results_context(side, key))
        g_tree_insert(side->context, g_strdup(key), text_shorten(g_utf8_make_valid(value, -1), LONGEST_CONTEXT));
}

const char *results_context(const results *side, const char *key)
{
    return g_tree_lookup(side->context, key);
}

bool contexts_differ(const results *left, const results *right, const char *key)
{
    const char *a = results_context(left, key), *b = results_context(right, key);
    return a && b && !g_str_equal(a, b);
}

void remark(GPtrArray *list, const char *format, ...)
{
    if (list->len >= MOST_REMARKS) {
        if (list->len == MOST_REMARKS)
            g_ptr_array_add(list, g_strdup("more of this kind were left out"));
        return;
    }
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *raw = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *text = text_shorten(g_utf8_make_valid(raw, -1), LONGEST_REMARK);
    if (!g_ptr_array_find_with_equal_func(list, text, g_str_equal, NULL))
        g_ptr_array_add(list, g_steal_pointer(&text));
}
