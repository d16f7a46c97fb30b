#include "measure/overlap.h"

#include <math.h>

#include "base/text.h"
#include "stats/describe.h"

/* Up to here a run is serial. */
#define SERIAL 1.03
/* Past this, a relay's switches disturb the threads. A garbage collector's threads stay under it, and on one CPU their
 * work counts as the row's own. */
#define PARTLY_PARALLEL 1.6
/* So many more CPUs in one row, or on one side, are no accident. */
#define CLEAR_DIFFERENCE 0.3
/* A run that sleeps for more of its time waits for something. */
#define SLEEPY_SHARE 0.1
/* A relay cannot take off the wait for a CPU, so past this share of it turns are the more precise. */
#define BUSY_SHARE 0.1
/* The sides differ in their sleep or parallelism if the mean difference is this large, and this many standard errors.
 */
#define LEAST_DIFFERENCE 0.025
#define LEAST_DIFFERENCE_WITH_HELPERS 0.1
#define DIFFERING_ERRORS 4
enum { ROUNDS_BETWEEN_TURNS = 10, TURNS_TO_KNOW_THE_HELPERS = 8 };

bool takes_turns_in(unsigned round)
{
    return round <= 2 || round % ROUNDS_BETWEEN_TURNS == 1;
}

static double figure_of(const struct side_runs *side, guint run, bool is_sleep)
{
    struct cpu_usage usage = g_array_index(side->cpu_usage, struct cpu_usage, run);
    return is_sleep ? usage.asleep : usage.parallelism;
}

/* One reading can invent a thread or a sleep, and neighbours can hide one. */
static double usual_figure(const struct side_runs *side, bool is_sleep)
{
    guint count = side->cpu_usage->len;
    g_autofree double *values = g_new(double, count);
    for (guint i = 0; i < count; i++)
        values[i] = figure_of(side, i, is_sleep);
    sort_values(values, count);
    return values[count < 2 ? 0 : MIN(count - 2, 3 * count / 4)];
}

static bool differs(const struct side_runs *base, const struct side_runs *side, bool is_sleep, double least)
{
    guint count = MIN(base->cpu_usage->len, side->cpu_usage->len);
    g_autofree double *gaps = g_new(double, count);
    for (guint i = 0; i < count; i++)
        gaps[i] = figure_of(side, i, is_sleep) - figure_of(base, i, is_sleep);
    return count >= 2 && fabs(mean((struct sample){gaps, NULL, count})) >
                             CLAMP(DIFFERING_ERRORS * deviation(gaps, count) / sqrt(count), least, CLEAR_DIFFERENCE);
}

static double mean_wait(const struct side_runs *side)
{
    double sum = 0;
    for (guint i = 0; i < side->cpu_usage->len; i++)
        sum += g_array_index(side->cpu_usage, struct cpu_usage, i).waiting;
    return sum / side->cpu_usage->len;
}

static enum timing best_for(const struct side_runs *base, const struct side_runs *side, const struct plan *plan,
                            const char **reason)
{
    /* One parallel row among many shows only faintly in their process. */
    const GPtrArray *listed = side->listed_rows ? side->listed_rows->series : NULL;
    double rows = side->batch->qualifiers || !listed ? 1 : MAX(1, listed->len);
    double serial = plan->has_helper_threads ? PARTLY_PARALLEL : fmin(SERIAL, 1 + CLEAR_DIFFERENCE / rows);
    double least = plan->has_helper_threads ? LEAST_DIFFERENCE_WITH_HELPERS : LEAST_DIFFERENCE;
    *reason = "its runs cannot be watched here";
    if (side->cpu_usage->len == 0)
        return TIMING_TURNS;
    double parallelism = usual_figure(side, false);
    bool suits_one_cpu = plan->timing == TIMING_DUET && parallelism <= serial && !differs(base, side, false, least);
    /* A sleep goes on while its side is paused. Only a duet of timed commands adds it back. */
    *reason = "it spends some of its time waiting, not computing";
    if (usual_figure(side, true) > SLEEPY_SHARE ||
        (differs(base, side, true, least) && !(suits_one_cpu && plan->times_the_command)))
        return TIMING_TURNS;
    if (suits_one_cpu)
        return TIMING_DUET;
    *reason = parallelism > PARTLY_PARALLEL ? "it keeps several CPUs busy"
                                            : "it needs several CPUs, and other programs are using them";
    return parallelism <= PARTLY_PARALLEL && mean_wait(side) <= BUSY_SHARE ? TIMING_RELAY : TIMING_TURNS;
}

enum timing overlap_that_suits(const struct side_runs *all, size_t count, const struct plan *plan, const char **reason)
{
    enum timing timing = plan->timing;
    for (const struct side_runs *side = all; side < all + count && timing != TIMING_TURNS; side++)
        if (side_runs_is_sound(side)) {
            enum timing best = best_for(&all[BASE], side, plan, reason);
            timing = MIN(timing, best);
        }
    return timing;
}

bool overlap_needs_more_turns(const struct side_runs *base, const struct plan *plan)
{
    guint seen = base->cpu_usage->len;
    return plan->has_helper_threads && plan->timing == TIMING_DUET && seen > 0 && seen < TURNS_TO_KNOW_THE_HELPERS;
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

bool overlap_identify_rows(results *found, const results *known)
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
            series_set_qualifiers(series, same->qualifiers);
        all_known &= !results_find(found, series->name, series->qualifiers, series->metric);
        results_adopt(found, series, NULL);
    }
    return all_known;
}

void overlap_discard(results *measured)
{
    for (guint i = 0; i < measured->series->len; i++)
        g_clear_pointer(&results_at(measured, i)->duet, series_free);
}
