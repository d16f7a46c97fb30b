/* Go leaves -N off when GOMAXPROCS is 1, so "sha-256" may be a whole name. Only the other names can tell. */
#include <string.h>

#include "base/text.h"
#include "read/formats/go/go.h"

/* The trailing -N, or the empty end of the name. */
static const char *suffix_of(const char *name)
{
    const char *dash = strrchr(name, '-');
    return dash && dash > name && text_consists_of(dash + 1, DIGITS) ? dash : strchr(name, '\0');
}

static bool is_measured(const struct series *series)
{
    return series->length > 0;
}

/* A CPU count is a suffix that every benchmark ran with: each name has it, or has a sibling that does. */
static bool is_cpu_count(const results *side, GHashTable *names, const char *suffix)
{
    for (guint i = 0; i < side->series->len; i++) {
        const char *name = results_at(side, i)->name;
        if (!is_measured(results_at(side, i)) || g_str_equal(suffix_of(name), suffix))
            continue;
        g_autofree char *appended = g_strconcat(name, suffix, NULL);
        g_autofree char *swapped = g_strdup_printf("%.*s%s", (int)(suffix_of(name) - name), name, suffix);
        if (!g_hash_table_contains(names, appended) && !g_hash_table_contains(names, swapped))
            return false;
    }
    return true;
}

/* Maps each suffix to whether it is a CPU count. Sets `shared` if all lines end in the same one. */
static GHashTable *classify_suffixes(const results *side, char **shared)
{
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    GHashTable *suffixes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < side->series->len; i++)
        if (is_measured(results_at(side, i)))
            g_hash_table_add(names, results_at(side, i)->name);
    for (guint i = 0; i < side->series->len; i++) {
        const char *suffix = suffix_of(results_at(side, i)->name);
        bool tells = is_measured(results_at(side, i)) || (*suffix && g_hash_table_size(names) == 0);
        if (!tells || g_hash_table_contains(suffixes, suffix))
            continue;
        text_replace(shared, g_hash_table_size(suffixes) == 0 && *suffix ? suffix : NULL);
        g_hash_table_insert(suffixes, g_strdup(suffix), *suffix && is_cpu_count(side, names, suffix) ? suffixes : NULL);
    }
    return suffixes;
}

bool go_strip_cpu_counts(results *out, GError **error)
{
    g_autofree char *shared = NULL;
    g_autoptr(GHashTable) cpu_counts = classify_suffixes(out, &shared);
    results_describe(out, CONTEXT_CPU_COUNT, shared ? shared + 1 : NULL);

    g_autoptr(GPtrArray) taken = results_take_series(out);
    bool joined = true;
    for (guint i = 0; i < taken->len; i++) {
        struct series *series = taken->pdata[i];
        const char *suffix = suffix_of(series->name);
        if (g_hash_table_lookup(cpu_counts, suffix)) {
            if (!shared)
                series_add_qualifier(series, suffix);
            series->name[suffix - series->name] = '\0';
        }
        joined &= results_adopt(out, series, joined ? error : NULL);
    }
    return joined;
}
