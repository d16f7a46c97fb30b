#include "measure/driver_rows.h"

#include "base/interrupt.h"
#include "base/text.h"

static const char *name_of(const GPtrArray *rows, guint index)
{
    return ((const struct row *)rows->pdata[index])->name;
}

static GHashTable *names_in(const results *found)
{
    GHashTable *names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < found->series->len; i++)
        g_hash_table_add(names, g_strdup(results_at(found, i)->name));
    return names;
}

/* As with Go's -cpu 1,4. */
static bool has_namesakes(const results *found)
{
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < found->series->len; i++)
        if (!g_hash_table_add(seen, g_strconcat(results_at(found, i)->name, "\n", results_at(found, i)->metric, NULL)))
            return true;
    return false;
}

void keep_asked_rows(results *found, const struct batch *batch, const GPtrArray *asked)
{
    g_autoptr(GHashTable) reported = names_in(found), wanted = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < asked->len; i++)
        g_hash_table_add(wanted, (char *)name_of(asked, i));
    /* A name can depend on its neighbours: on one CPU, Go's Size-5 alone looks like Size on five. */
    bool is_the_one = !batch->is_group && asked->len == 1 && g_hash_table_size(reported) == 1;
    bool keeps_qualifiers = has_namesakes(found);
    g_autoptr(GPtrArray) taken = results_take_series(found);
    for (guint i = 0; i < taken->len; i++) {
        struct series *series = taken->pdata[i];
        if (is_the_one)
            text_replace(&series->name, name_of(asked, 0));
        const char *own = series->qualifiers;
        series_set_qualifiers(series, batch->qualifiers);
        if (keeps_qualifiers && *own)
            series_add_qualifier(series, own);
        series->origin = series->source = NULL;
        if (batch->is_group || g_hash_table_contains(wanted, series->name))
            results_adopt(found, series, NULL);
        else
            series_free(series);
    }
}

bool has_all_rows(const results *found, const struct batch *batch, const GPtrArray *asked)
{
    g_autoptr(GHashTable) reported = names_in(found);
    for (guint i = 0; !batch->is_group && i < asked->len; i++)
        if (!g_hash_table_contains(reported, name_of(asked, i)))
            return false;
    return found->series->len > 0;
}

static results *take_all_or_fail(const struct timer *timer, struct side_runs *side, const struct run_order *order)
{
    g_autoptr(results) found = timer->take(timer, side, order);
    if (!found || has_all_rows(found, side->batch, order->request.rows))
        return g_steal_pointer(&found);
    side->is_silent = true;
    status_fail(&side->status, g_strdup("the harness ran, but reported no result for it"));
    return NULL;
}

/* Halving finds a crash among many rows with few starts. */
static void take_part(const struct timer *timer, struct side_runs *side, struct run_order order, results *all)
{
    const GPtrArray *rows = order.request.rows;
    g_autoptr(results) found = take_all_or_fail(timer, side, &order);
    if (found)
        results_absorb(all, found, NULL);
    if (found || interrupted() || side->was_cut_off)
        return;
    if (rows->len == 1)
        results_mark(all, name_of(rows, 0), side->batch->qualifiers, SERIES_FAILED, side->status.cause);
    side_runs_clear_failure(side);
    for (guint half = 0; rows->len > 1 && half < 2 && side_runs_is_sound(side); half++) {
        g_autoptr(GPtrArray) part = g_ptr_array_new();
        for (guint i = half * rows->len / 2; i < (half + 1) * rows->len / 2; i++)
            g_ptr_array_add(part, rows->pdata[i]);
        order.request.rows = part;
        take_part(timer, side, order, all);
    }
}

results *take_sparing_the_rest(const struct timer *timer, struct side_runs *side, const struct run_order *order)
{
    if (side->batch->sides[side->index].rows->len == 1)
        return take_all_or_fail(timer, side, order);
    g_autoptr(results) all = results_new();
    if (order->request.rows->len > 0)
        take_part(timer, side, *order, all);
    return side_runs_is_sound(side) && !interrupted() ? g_steal_pointer(&all) : NULL;
}
