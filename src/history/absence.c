#include "history/absence.h"

#include <string.h>

#include "base/text.h"

bool lapse_covers(const struct lapse *lapse, const struct series *series)
{
    return path_within(series->name, lapse->name) && strstr(series->qualifiers, lapse->qualifiers);
}

/* A failure if there is one, else a skip, else NULL. */
static const struct lapse *lapse_in(const struct entry *entry, const struct series *series)
{
    const struct lapse *found = NULL;
    for (size_t i = 0; i < entry->lapse_count; i++)
        if (!(found && found->failed) && lapse_covers(&entry->lapses[i], series))
            found = &entry->lapses[i];
    return found;
}

/* A job that crashed early may not have named its CPU. */
static bool could_have_measured(const struct entry *entry, const GPtrArray *family)
{
    for (guint i = 0; i < family->len; i++)
        if (g_str_equal(entry->cpu, ((const struct track *)family->pdata[i])->cpu))
            return true;
    return !*entry->cpu && (entry->problem || entry->lapse_count > 0);
}

/* What one commit without a result says of the benchmark. A job's own problem is blamed only if `was_expected`. */
static struct absence absence_at(const struct dated_commit *commit, const GPtrArray *family, bool was_expected)
{
    const struct series *series = ((const struct track *)family->pdata[0])->series;
    struct absence found = {.cause = ""};
    for (const struct entry *entry = commit->entries; entry; entry = entry->next) {
        const struct lapse *lapse = lapse_in(entry, series);
        if (lapse && lapse->failed)
            return (struct absence){commit, true, .cause = lapse->cause};
        if (found.failed || !could_have_measured(entry, family))
            continue;
        if (lapse)
            found = (struct absence){commit, false, .cause = lapse->cause};
        else if (entry->problem && was_expected)
            found = (struct absence){commit, true, .cause = entry->problem};
        else
            found.since = commit;
    }
    return found;
}

/* `family` is the tracks of one benchmark. It is absent once no CPU measures it, since a pool of runners takes turns.
 */
static struct absence absence_of(const timeline *history, const GPtrArray *family)
{
    size_t last = 0;
    for (guint i = 0; i < family->len; i++)
        last = MAX(last, track_last_commit(family->pdata[i])->position);
    struct absence absence = {.cause = ""};
    for (size_t i = last + 1; i < history->commits->len; i++) {
        struct absence here = absence_at(history->commits->pdata[i], family, !absence.since || absence.failed);
        if (here.since && absence.since && here.failed == absence.failed)
            absence.cause = here.cause;
        else if (here.since)
            absence = here;
    }
    return absence;
}

/* A failure on the track's own CPU stands even while other CPUs measure the benchmark. */
static struct absence failure_on_own_cpu(const timeline *history, const struct track *track)
{
    struct absence failure = {.cause = ""};
    for (size_t i = track_last_commit(track)->position + 1; i < history->commits->len; i++) {
        const struct dated_commit *commit = history->commits->pdata[i];
        const struct lapse *found = NULL;
        bool ran = false;
        for (const struct entry *entry = commit->entries; entry; entry = entry->next) {
            if (!g_str_equal(entry->cpu, track->cpu))
                continue;
            ran = true;
            const struct lapse *lapse = lapse_in(entry, track->series);
            found = lapse && lapse->failed ? lapse : found;
        }
        if (found)
            failure = (struct absence){failure.since ? failure.since : commit, true, .cause = found->cause};
        else if (ran)
            failure = (struct absence){.cause = ""};
    }
    return failure;
}

/* A CPU of a pool may be silent for a while, but not for much longer than it has been before. */
static bool is_retired(const struct track *track, const GPtrArray *family)
{
    enum { SHORTEST_SILENCE = 10 };
    size_t longest = 0, last = 0;
    for (guint i = 1; i < track->visits->len; i++)
        longest = MAX(longest, track_visit(track, i)->commit->position - track_visit(track, i - 1)->commit->position);
    for (guint i = 0; i < family->len; i++)
        last = MAX(last, track_last_commit(family->pdata[i])->position);
    return last - track_last_commit(track)->position >= MAX(SHORTEST_SILENCE, 2 * longest);
}

const struct absence *absences_in(arena *memory, const timeline *history)
{
    g_autoptr(GHashTable) by_benchmark =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref);
    g_autoptr(GPtrArray) families = g_ptr_array_new();
    for (guint i = 0; i < history->tracks->len; i++) {
        const struct series *series = ((const struct track *)history->tracks->pdata[i])->series;
        g_autofree char *key =
            g_strjoin("\n", series->name, series->qualifiers, series->metric, series->unit, series->workload, NULL);
        if (!g_hash_table_contains(by_benchmark, key))
            g_hash_table_insert(by_benchmark, g_strdup(key), g_ptr_array_new());
        g_ptr_array_add(families, g_hash_table_lookup(by_benchmark, key));
        g_ptr_array_add(families->pdata[i], history->tracks->pdata[i]);
    }
    struct absence *absences = arena_array(memory, struct absence, history->tracks->len);
    for (guint i = 0; i < history->tracks->len; i++) {
        absences[i] = absence_of(history, families->pdata[i]);
        if (absences[i].since)
            continue;
        absences[i].is_retired = is_retired(history->tracks->pdata[i], families->pdata[i]);
        if (!absences[i].is_retired)
            absences[i] = failure_on_own_cpu(history, history->tracks->pdata[i]);
    }
    return absences;
}
