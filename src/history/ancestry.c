#include "history/ancestry.h"

#include <string.h>

#include "base/text.h"
#include "environment/git.h"

/* Maps the hash of each of `tips` and their ancestors to a rank from 1 on, oldest first. */
static GHashTable *ranks_below(const char *const *tips)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, "rev-list", "--ignore-missing", "--date-order", "--reverse", NULL);
    g_strv_builder_addv(builder, (const char **)tips);
    g_strv_builder_add(builder, "--");
    g_auto(GStrv) words = g_strv_builder_end(builder);
    g_autofree char *list = git_with(NULL, (const char *const *)words, NULL);
    GHashTable *ranks = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    char *cursor = list;
    for (const char *line; cursor && (line = text_next_line(&cursor));)
        g_hash_table_insert(ranks, g_strdup(line), GUINT_TO_POINTER(g_hash_table_size(ranks) + 1));
    return ranks;
}

static GHashTable *ranks_of(const GPtrArray *commits)
{
    g_autofree const char **ids = g_new0(const char *, commits->len + 1);
    for (guint i = 0; i < commits->len; i++)
        ids[i] = ((const struct dated_commit *)commits->pdata[i])->commit.id;
    return ranks_below(ids);
}

static unsigned rank_of(GHashTable *ranks, const struct dated_commit *commit)
{
    return GPOINTER_TO_UINT(g_hash_table_lookup(ranks, commit->commit.id));
}

static int compare_ranks(const void *left, const void *right, void *ranks)
{
    unsigned a = rank_of(ranks, *(const struct dated_commit *const *)left),
             b = rank_of(ranks, *(const struct dated_commit *const *)right);
    return (a > b) - (a < b);
}

void ancestry_order(GPtrArray *commits)
{
    g_autoptr(GHashTable) ranks = ranks_of(commits);
    g_autoptr(GPtrArray) known = g_ptr_array_new();
    for (guint i = 0; i < commits->len; i++)
        if (rank_of(ranks, commits->pdata[i]))
            g_ptr_array_add(known, commits->pdata[i]);
    g_ptr_array_sort_with_data(known, compare_ranks, ranks);
    for (guint i = 0, next = 0; i < commits->len; i++)
        if (rank_of(ranks, commits->pdata[i]))
            commits->pdata[i] = known->pdata[next++];
}

void ancestry_keep_up_to(timeline *history, const char *fork)
{
    g_autoptr(GHashTable) known = ranks_of(history->commits), ancestors = ranks_below((const char *[]){fork, NULL});
    g_autofree char *stated =
        git(NULL, NULL, "log", "--no-show-signature", "--format=%cI", "--max-count=1", fork, "--", NULL);
    g_autofree char *date = stated ? date_normalise(stated) : NULL;
    for (guint i = history->tracks->len; date && g_hash_table_size(known) > 0 && i-- > 0;) {
        struct track *track = history->tracks->pdata[i];
        for (guint j = track->visits->len; j-- > 0;) {
            const struct dated_commit *commit = track_visit(track, j)->commit;
            if (rank_of(known, commit) ? rank_of(ancestors, commit) : strcmp(commit->commit.date, date) <= 0)
                continue;
            g_array_remove_index(track->visits, j);
            track->inherited -= j < track->inherited;
        }
        if (track->visits->len == 0)
            g_ptr_array_remove_index(history->tracks, i);
    }
}
