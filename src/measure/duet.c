#include "measure/duet.h"

#include <math.h>

#include "base/text.h"

/* A garbage collector's threads stay under this. On one CPU their work counts as the program's own. */
#define MOST_PARALLELISM 1.4
#define MOST_PARALLELISM_LOST 1.12
enum { ROUNDS_BETWEEN_TURNS = 10, FEWEST_SLEEPY_RUNS = 2 };

/* The round after a look is one of them, so a new filter is first tried in turns. */
bool duet_takes_turns_in(unsigned round)
{
    return round <= 2 || round % ROUNDS_BETWEEN_TURNS == 1;
}

const char *duet_objection(const struct side_runs *all, size_t count)
{

    for (const struct side_runs *side = all; side < all + count; side++) {
        if (!side_runs_is_sound(side))
            continue;
        if (side->cpu_usage.runs == 0)
            return "its runs cannot be watched here";
        double ratio = side->cpu_usage.parallelism / all[BASE].cpu_usage.parallelism;
        if (side->cpu_usage.parallelism > MOST_PARALLELISM || fmax(ratio, 1 / ratio) > MOST_PARALLELISM_LOST)
            return "it is threaded, and one CPU would hide a change in that";
        if (side->cpu_usage.sleepy_runs >= FEWEST_SLEEPY_RUNS &&
            4 * side->cpu_usage.sleepy_runs >= side->cpu_usage.runs)
            return "it spends much of its time waiting, not computing";
    }
    return NULL;
}

/* Go ends each name with the number of CPUs, unless that is one. */
static char *identity_on_any_cpu(const struct series *series)
{
    GString *identity = g_string_new(NULL);
    g_string_printf(identity, "%s\n%s\n", series->name, series->metric);
    g_auto(GStrv) parts = g_strsplit(series->qualifiers, "\t", -1);
    for (char **part = parts; *part; part++)
        if (**part && !(**part == '-' && text_consists_of(*part + 1, DIGITS)))
            g_string_append_printf(identity, "%s\t", *part);
    return g_string_free(identity, FALSE);
}

bool duet_identify_rows(results *found, const results *known)
{
    g_autoptr(GHashTable) namesakes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < known->series->len; i++) {
        char *identity = identity_on_any_cpu(results_at(known, i));
        g_hash_table_insert(namesakes, identity,
                            g_hash_table_contains(namesakes, identity) ? NULL : results_at(known, i));
    }
    bool all_known = true;
    g_autoptr(GPtrArray) taken = results_take_series(found);
    for (guint i = 0; i < taken->len; i++) {
        struct series *series = taken->pdata[i];
        g_autofree char *identity = identity_on_any_cpu(series);
        const struct series *same = results_find(known, series->name, series->qualifiers, series->metric);
        same = same ? same : g_hash_table_lookup(namesakes, identity);
        all_known &= same && same->status == series->status && g_str_equal(same->unit, series->unit);
        if (same)
            text_replace(&series->qualifiers, same->qualifiers);
        all_known &= !results_find(found, series->name, series->qualifiers, series->metric);
        results_adopt(found, series, NULL);
    }
    return all_known;
}

void duet_discard(results *measured)
{
    for (guint i = 0; i < measured->series->len; i++)
        g_clear_pointer(&results_at(measured, i)->duet, series_free);
}
