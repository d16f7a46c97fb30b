#include "model/origins.h"

#include "base/text.h"

void series_mark_origin(struct series *series, const char *qualifier)
{
    g_auto(GStrv) parts = g_strsplit(series->qualifiers, "\t", -1);
    if (!g_strv_contains((const char *const *)parts, qualifier))
        return;
    g_autofree char *origin = g_strjoin("\t", qualifier, series->origin, NULL);
    series->origin = text_intern(origin);
}

char *qualifiers_without_origin(const struct series *series)
{
    g_auto(GStrv) parts = g_strsplit(series->qualifiers, "\t", -1);
    g_auto(GStrv) origin = g_strsplit(series->origin ? series->origin : "", "\t", -1);
    GString *rest = g_string_new(NULL);
    for (char **part = parts; *part; part++)
        if (!g_strv_contains((const char *const *)origin, *part))
            g_string_append_printf(rest, "%s%s", rest->len ? "\t" : "", *part);
    return g_string_free(rest, FALSE);
}

static char *benchmark_anywhere(const struct series *series)
{
    g_autofree char *rest = qualifiers_without_origin(series);
    return g_strconcat(series->name, "\n", rest, NULL);
}

/* Maps each benchmark to its one origin, or to NULL if it has none or several. */
static GHashTable *sole_origins(const results *side)
{
    GHashTable *origins = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < side->series->len; i++) {
        const struct series *series = results_at(side, i);
        char *key = benchmark_anywhere(series);
        void *known;
        bool differs = g_hash_table_lookup_extended(origins, key, NULL, &known) && known != series->origin;
        g_hash_table_insert(origins, key, differs ? NULL : (void *)series->origin);
    }
    return origins;
}

static gboolean has_origin(const void *series, G_GNUC_UNUSED const void *unused)
{
    return ((const struct series *)series)->origin != NULL;
}

void drop_needless_origins(results *side)
{
    if (!g_ptr_array_find_with_equal_func(side->series, NULL, has_origin, NULL))
        return;
    g_autoptr(GHashTable) origins = sole_origins(side);
    g_autoptr(GPtrArray) taken = results_take_series(side);
    for (guint i = 0; i < taken->len; i++) {
        struct series *series = taken->pdata[i];
        g_autofree char *key = benchmark_anywhere(series), *rest = qualifiers_without_origin(series);
        if (g_hash_table_lookup(origins, key))
            series_set_qualifiers(series, rest);
        results_adopt(side, series, NULL);
    }
}
