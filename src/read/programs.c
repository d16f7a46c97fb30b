#include "read/programs.h"

#include <math.h>

#include "base/error.h"
#include "stats/describe.h"

#define APART_RATIO 2.0
#define TIGHT_DEVIATION 0.1
/* Noise does not move all of a process's results this far, but another configuration does. */
#define UNLIKE_RATIO 3.0
enum { MOST_PROGRAMS = 100 };

struct programs {
    GPtrArray *names; /* for each program, its benchmarks, each with the first figure that it stated, or NULL */
};

programs *programs_new(void)
{
    programs *seen = g_new(programs, 1);
    seen->names = g_ptr_array_new_with_free_func((GDestroyNotify)g_hash_table_unref);
    return seen;
}

void programs_free(programs *seen)
{
    g_ptr_array_unref(seen->names);
    g_free(seen);
}

static char *key_of(const struct series *series)
{
    return g_strconcat(series->name, "\t", series->qualifiers, NULL);
}

static GHashTable *new_set(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
}

/* One with a deviation is left to programs_check_pooled. */
static const double *stated_figure(const struct series *series)
{
    bool has_one = series_is_main_figure(series) && series_run_count(series) == 1 && series_run(series, 0).summary &&
                   isnan(series_run(series, 0).summary->deviation);
    return has_one && *series_run(series, 0).samples > 0 && unit_is_timed(series->unit) ? series_run(series, 0).samples
                                                                                        : NULL;
}

static void add_names(GHashTable *names, const results *process)
{
    for (guint i = 0; i < process->series->len; i++) {
        g_autofree char *key = key_of(results_at(process, i));
        const double *figure = stated_figure(results_at(process, i));
        if (!g_hash_table_lookup(names, key))
            g_hash_table_insert(names, g_steal_pointer(&key), figure ? g_memdup2(figure, sizeof *figure) : NULL);
    }
}

static bool has_unlike_figures(GHashTable *names, GHashTable *earlier)
{
    int votes = 0;
    GHashTableIter each;
    void *name, *figure;
    for (g_hash_table_iter_init(&each, names); g_hash_table_iter_next(&each, &name, &figure);) {
        const double *before = g_hash_table_lookup(earlier, name), *now = figure;
        if (before && now)
            votes += fabs(log(*now / *before)) > log(UNLIKE_RATIO) ? 1 : -1;
    }
    return votes > 0;
}

static bool is_subset(GHashTable *part, GHashTable *whole)
{
    GHashTableIter each;
    g_hash_table_iter_init(&each, part);
    for (void *name; g_hash_table_iter_next(&each, &name, NULL);)
        if (!g_hash_table_contains(whole, name))
            return false;
    return true;
}

/* A run that was filtered, or that died, has only some of its program's names. */
static guint program_of(programs *seen, const results *process)
{
    g_autoptr(GHashTable) names = new_set();
    add_names(names, process);
    for (guint i = 0; i < seen->names->len; i++)
        if ((is_subset(names, seen->names->pdata[i]) || is_subset(seen->names->pdata[i], names)) &&
            !has_unlike_figures(names, seen->names->pdata[i]))
            return i;
    if (seen->names->len < MOST_PROGRAMS)
        g_ptr_array_add(seen->names, new_set());
    return seen->names->len - 1;
}

bool programs_absorb(programs *seen, results *out, results *process, GError **error)
{
    if (process->series->len == 0)
        return results_absorb(out, process, error);
    guint program = program_of(seen, process);
    add_names(seen->names->pdata[program], process);
    g_autoptr(GPtrArray) taken = results_take_series(process);
    bool joined = true;
    for (guint i = 0; i < taken->len; i++) {
        g_autofree char *key = key_of(taken->pdata[i]);
        unsigned bearers = 1;
        for (guint earlier = 0; earlier < program; earlier++)
            bearers += (unsigned)g_hash_table_contains(seen->names->pdata[earlier], key);
        if (bearers > 1) {
            g_autofree char *number = g_strdup_printf("#%u", bearers);
            series_add_qualifier(taken->pdata[i], number);
        }
        joined &= results_adopt(out, taken->pdata[i], joined ? error : NULL);
    }
    return joined && results_absorb(out, process, error);
}

bool programs_check_pooled(const struct series *series, GError **error)
{
    size_t count = series_run_count(series);
    for (size_t i = 0; i < count; i++) {
        struct run run = series_run(series, i);
        if (!run.summary || !(run.summary->deviation < TIGHT_DEVIATION * *run.samples))
            return true;
    }
    g_autofree double *sorted = sorted_copy(series->samples, count);
    /* A lone slow run among many is noise. */
    for (size_t below = 1; below < count; below++)
        if (3 * MIN(below, count - below) >= count && sorted[below] > APART_RATIO * sorted[below - 1])
            return refuse(error,
                          "\"%s\" has results %.0f times apart, so it may be two benchmarks of two programs; keep "
                          "cargo's stderr (2>&1), or give each run a file of its own",
                          series->name, round(sorted[below] / sorted[below - 1]));
    return true;
}
