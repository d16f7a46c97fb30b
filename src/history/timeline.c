#include "history/timeline.h"

#include <math.h>
#include <string.h>

#include "base/error.h"
#include "base/files.h"
#include "base/log.h"
#include "base/text.h"
#include "history/ancestry.h"
#include "history/lineage.h"
#include "model/statistic.h"

struct loader {
    timeline *history;
    GHashTable *commits, *tracks; /* by id, and by all that tells tracks apart */
};

static void track_free(void *pointer)
{
    struct track *track = pointer;
    series_free(track->series);
    g_array_unref(track->visits);
    g_free(track);
}

const struct visit *track_visit(const struct track *track, size_t index)
{
    return &g_array_index(track->visits, struct visit, index);
}

const struct dated_commit *track_last_commit(const struct track *track)
{
    return track_visit(track, track->visits->len - 1)->commit;
}

static const char *kept(struct loader *loader, const results *entry, const char *key)
{
    const char *value = results_context(entry, key);
    return value ? arena_copy(loader->history->memory, value) : "";
}

static struct dated_commit *commit_of(struct loader *loader, const results *entry)
{
    struct dated_commit *known = g_hash_table_lookup(loader->commits, results_context(entry, CONTEXT_COMMIT));
    const char *added = results_context(entry, CONTEXT_ADDED);
    if (known && g_strcmp0(known->added, added) <= 0)
        return known;
    if (!known) {
        known = arena_array(loader->history->memory, struct dated_commit, 1);
        g_hash_table_insert(loader->commits, (char *)kept(loader, entry, CONTEXT_COMMIT), known);
        g_ptr_array_add(loader->history->commits, known);
    }
    known->commit = (struct commit){kept(loader, entry, CONTEXT_COMMIT), kept(loader, entry, CONTEXT_DATE),
                                    kept(loader, entry, CONTEXT_SUBJECT), kept(loader, entry, CONTEXT_COMMIT_URL)};
    known->added = kept(loader, entry, CONTEXT_ADDED);
    return known;
}

static struct track *track_of(struct loader *loader, const struct series *series, const char *cpu)
{
    const char *name = series_other_name(series) ? UNNAMED_ROW : series->name;
    g_autofree char *key =
        g_strjoin("\n", name, series->qualifiers, series->metric, series->unit, cpu, series->workload, NULL);
    struct track *track = g_hash_table_lookup(loader->tracks, key);
    if (track && !g_str_equal(name, series->name))
        text_replace(&track->series->name, series->name);
    if (track)
        return track;
    track = g_new(struct track, 1);
    *track = (struct track){series_like(series), cpu, g_array_new(FALSE, FALSE, sizeof(struct visit)), 0};
    g_hash_table_insert(loader->tracks, g_steal_pointer(&key), track);
    g_ptr_array_add(loader->history->tracks, track);
    return track;
}

static void add_lapses(arena *memory, const results *job, const char *cpu, struct dated_commit *commit)
{
    size_t count = 0;
    for (guint i = 0; i < job->series->len; i++)
        count += results_at(job, i)->status != SERIES_MEASURED;
    struct lapse *lapses = arena_array(memory, struct lapse, count);
    struct entry *entry = arena_array(memory, struct entry, 1);
    *entry = (struct entry){cpu, job->problems->len ? arena_copy(memory, job->problems->pdata[0]) : NULL, count, lapses,
                            commit->entries};
    commit->entries = entry;
    for (guint i = 0; i < job->series->len; i++) {
        const struct series *series = results_at(job, i);
        if (series->status != SERIES_MEASURED)
            *lapses++ =
                (struct lapse){arena_copy(memory, series->name), arena_copy(memory, series->qualifiers),
                               arena_copy(memory, series->cause ? series->cause : ""), series->status == SERIES_FAILED};
    }
}

static void add_entry(struct loader *loader, const results *entry)
{
    struct dated_commit *commit = commit_of(loader, entry);
    const char *cpu = kept(loader, entry, CONTEXT_CPU);
    add_lapses(loader->history->memory, entry, cpu, commit);
    for (guint i = 0; i < entry->series->len; i++) {
        const struct series *series = results_at(entry, i);
        if (series->status != SERIES_MEASURED)
            continue;
        size_t runs = series_run_count(series);
        g_autofree double *medians = series_run_values(series, STATISTIC_MEDIAN),
                          *minima = series_run_values(series, STATISTIC_MIN),
                          *means = series_run_values(series, STATISTIC_MEAN);
        struct visit visit = {commit, median_of(medians, runs), quantile((struct sample){minima, NULL, runs}, 0),
                              NAN,    (unsigned)runs,           median_of(means, runs)};
        if (runs > 1)
            visit.run_variance = pow(relative_deviation(medians, runs), 2);
        struct track *track = track_of(loader, series, cpu);
        series_see_tick(track->series, series->tick);
        g_array_append_val(track->visits, visit);
    }
}

static int compare_commits(const void *left, const void *right)
{
    const struct dated_commit *a = *(const struct dated_commit *const *)left,
                              *b = *(const struct dated_commit *const *)right;
    int order = strcmp(a->commit.date, b->commit.date);
    return order ? order : strcmp(a->added, b->added);
}

static int compare_visits(const void *left, const void *right)
{
    size_t a = ((const struct visit *)left)->commit->position, b = ((const struct visit *)right)->commit->position;
    return (a > b) - (a < b);
}

/* As in a comparison, a size on which all the runs of each job agree is exact, whether or not its format says so. */
static void recognise_count(struct track *track)
{
    bool never_varies = !unit_is_timed(track->series->unit);
    for (guint i = track->inherited; never_varies && i < track->visits->len; i++)
        never_varies = track_visit(track, i)->run_variance == 0;
    track->series->counted |= never_varies;
}

static void put_in_order(timeline *history)
{
    g_ptr_array_sort(history->commits, compare_commits);
    ancestry_order(history->commits);
    for (guint i = 0; i < history->commits->len; i++)
        ((struct dated_commit *)history->commits->pdata[i])->position = i;
    for (guint i = 0; i < history->tracks->len; i++)
        g_array_sort(((struct track *)history->tracks->pdata[i])->visits, compare_visits);
}

timeline *timeline_load(const char *directory, GError **error)
{
    g_autoptr(GPtrArray) names = directory_list(directory, error);
    if (!names)
        return NULL;
    g_autoptr(timeline) history = g_new(timeline, 1);
    *history = (timeline){arena_new(), g_ptr_array_new(), g_ptr_array_new_with_free_func(track_free),
                          g_ptr_array_new_with_free_func(g_free)};
    g_autoptr(GHashTable) commits = g_hash_table_new(g_str_hash, g_str_equal),
                          tracks = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    struct loader loader = {history, commits, tracks};
    for (guint i = 0; i < names->len; i++) {
        if (!g_str_has_suffix(names->pdata[i], ".gz")) /* the page may live here too */
            continue;
        g_autofree char *path = g_build_filename(directory, names->pdata[i], NULL);
        g_autoptr(GError) cause = NULL;
        g_autoptr(results) entry = store_read_entry(path, &cause);
        if (entry) {
            add_entry(&loader, entry);
            continue;
        }
        log_warning("%s; this entry was left out", cause->message);
        remark(history->damaged, "An entry of the history was left out: %s", cause->message);
    }
    put_in_order(history);
    lineage_join(history);
    for (guint i = 0; i < history->tracks->len; i++)
        recognise_count(history->tracks->pdata[i]);
    if (history->tracks->len > 0)
        return g_steal_pointer(&history);
    error_set(error, history->damaged->len ? ERROR_INVALID : ERROR_ABSENT,
              "%s: holds no %shistory entry; benchgate history add makes one", directory,
              history->damaged->len ? "readable " : "");
    return NULL;
}

void timeline_free(timeline *history)
{
    g_ptr_array_unref(history->commits);
    g_ptr_array_unref(history->tracks);
    g_ptr_array_unref(history->damaged);
    arena_free(history->memory);
    g_free(history);
}
