#include "model/names.h"

#include <string.h>

struct namesakes {
    GHashTable *first_qualifiers; /* bare name to the qualifiers of its first bearer */
    GHashTable *shared_parts;     /* if its bearers differ: to the qualifiers that all of them have (GPtrArray) */
};

namesakes *namesakes_new(void)
{
    namesakes *known = g_new(namesakes, 1);
    known->first_qualifiers = g_hash_table_new(g_str_hash, g_str_equal);
    known->shared_parts = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_ptr_array_unref);
    return known;
}

void namesakes_free(namesakes *known)
{
    g_hash_table_unref(known->first_qualifiers);
    g_hash_table_unref(known->shared_parts);
    g_free(known);
}

void namesakes_add(namesakes *known, const struct series *series)
{
    const char *first = g_hash_table_lookup(known->first_qualifiers, series->name);
    if (!first)
        g_hash_table_insert(known->first_qualifiers, series->name, (void *)series->qualifiers);
    if (!first || g_str_equal(first, series->qualifiers))
        return;
    g_auto(GStrv) parts = g_strsplit(series->qualifiers, "\t", -1);
    GPtrArray *shared = g_hash_table_lookup(known->shared_parts, series->name);
    if (!shared) {
        shared = g_ptr_array_new_with_free_func(g_free);
        g_auto(GStrv) first_parts = g_strsplit(first, "\t", -1);
        for (char **part = first_parts; *part; part++)
            g_ptr_array_add(shared, g_strdup(*part));
        g_hash_table_insert(known->shared_parts, series->name, shared);
    }
    for (guint i = shared->len; i-- > 0;)
        if (!g_strv_contains((const char *const *)parts, shared->pdata[i]))
            g_ptr_array_remove_index(shared, i);
}

char *namesakes_full_name(const namesakes *known, const struct series *series)
{
    GPtrArray *shared = g_hash_table_lookup(known->shared_parts, series->name);
    if (!shared)
        return g_strdup(series->name);
    g_auto(GStrv) parts = g_strsplit(series->qualifiers, "\t", -1);
    GString *name = g_string_new(series->name);
    g_autoptr(GString) bracketed = g_string_new(NULL);
    for (char **part = parts; *part; part++) {
        if (!**part || g_ptr_array_find_with_equal_func(shared, *part, g_str_equal, NULL))
            continue;
        if (**part == '-') /* Go's CPU count, which its users know as a suffix */
            g_string_append(name, *part);
        else
            g_string_append_printf(bracketed, "%s%s", bracketed->len ? ", " : "", *part);
    }
    if (bracketed->len)
        g_string_append_printf(name, " [%s]", bracketed->str);
    return g_string_free(name, FALSE);
}
