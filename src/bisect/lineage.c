#include "bisect/lineage.h"

#include "base/error.h"
#include "base/text.h"
#include "build/building.h"
#include "checkout/overlay.h"
#include "environment/git.h"
#include "rehearse/validate.h"
#include "session/own_builds.h"
#include <string.h>

#define FORMAT "--format=%H%x09%cI%x09%P%x09%s"

static char *resolve(const char *flag, const char *ref, GError **error)
{
    char *commit = git_resolve(ref, error);
    if (!commit)
        g_prefix_error(error, "%s %s: ", flag, ref);
    return commit;
}

static void add_links(GArray *links, char *log)
{
    for (const char *line; (line = text_next_line(&log));) {
        g_auto(GStrv) fields = g_strsplit(line, "\t", 4);
        if (g_strv_length(fields) < 4)
            continue;
        struct link link = {g_strdup(fields[0]), g_strdup(fields[1]), g_utf8_make_valid(fields[3], -1),
                            .is_merge = strchr(fields[2], ' '),
                            .broken_rows = g_hash_table_new(series_identity_hash, series_identity_equal)};
        g_array_append_val(links, link);
    }
}

lineage *lineage_between(const char *good, const char *bad, GError **error)
{
    g_autofree char *oldest = resolve("--good", good, error), *newest = oldest ? resolve("--bad", bad, error) : NULL;
    if (!newest)
        return NULL;
    g_autofree char *shared = git(NULL, NULL, "merge-base", oldest, newest, NULL);
    if (g_strcmp0(shared, oldest) != 0 || g_str_equal(oldest, newest)) {
        error_set(error, ERROR_INVALID, "--good %s must be an ancestor of the bad commit, %s, and another commit", good,
                  bad);
        return NULL;
    }
    g_autofree char *range = g_strconcat(oldest, "..", newest, NULL);
    g_autofree char *first =
        git(NULL, error, "log", "--no-show-signature", FORMAT, "--max-count=1", oldest, "--", NULL);
    g_autofree char *rest = first ? git(NULL, error, "log", "--no-show-signature", FORMAT, "--first-parent",
                                        "--ancestry-path", "--reverse", range, "--", NULL)
                                  : NULL;
    if (!rest)
        return NULL;
    g_autoptr(GArray) links = g_array_new(FALSE, FALSE, sizeof(struct link));
    add_links(links, first);
    add_links(links, rest);
    g_autoptr(lineage) line = g_new(lineage, 1);
    line->links = g_array_steal(links, &line->count);
    line->bad = line->count - 1;
    if (line->count >= 2)
        return g_steal_pointer(&line);
    error_set(error, ERROR_INVALID,
              "--good %s is not reached from %s by first parents; name a commit of the same branch", good, bad);
    return NULL;
}

bool lineage_add_branch(lineage *line, size_t merge, size_t *fork, size_t *tip)
{
    g_autofree char *range = g_strdup_printf("%s^1..%s^2", line->links[merge].id, line->links[merge].id);
    g_autofree char *own =
        git(NULL, NULL, "log", "--no-show-signature", FORMAT, "--first-parent", "--reverse", range, "--", NULL);
    g_autofree char *parent = text_is_set(own) ? g_strdup_printf("%.*s^", (int)strcspn(own, "\t"), own) : NULL;
    g_autofree char *first =
        parent ? git(NULL, NULL, "log", "--no-show-signature", FORMAT, "--max-count=1", parent, "--", NULL) : NULL;
    if (!first)
        return false;
    g_autoptr(GArray) links = g_array_new(FALSE, FALSE, sizeof(struct link));
    g_array_append_vals(links, line->links, (guint)line->count);
    add_links(links, first);
    add_links(links, own);
    *fork = line->count;
    *tip = links->len - 1;
    g_free(line->links);
    line->links = g_array_steal(links, &line->count);
    return true;
}

void lineage_free(lineage *line)
{
    for (struct link *link = line->links; link < line->links + line->count; link++) {
        g_clear_pointer(&link->side, side_free);
        g_free(link->id);
        g_free(link->date);
        g_free(link->subject);
        g_free(link->broken);
        g_hash_table_unref(link->broken_rows);
    }
    g_free(line->links);
    g_free(line);
}

/* Every commit gets the base's stated, so that nothing but its code sets it apart. */
built_side *lineage_check_out(lineage *line, size_t index, struct workspace *workspace, GError **error)
{
    struct link *link = &line->links[index];
    if (link->side)
        return link->side;
    link->side = side_at_commit(workspace, suite_side(workspace->suite, BASE), link->id, error);
    if (link->side && index != line->bad && !overlay_from_candidate(workspace, link->side->tree, error))
        g_clear_pointer(&link->side, side_free);
    return link->side;
}

bool lineage_build(lineage *line, size_t older, size_t newer, struct workspace *workspace, built_side *pair[2],
                   GError **error)
{
    built_side *unbuilt[2];
    size_t count = 0;
    for (size_t i = 0; i < 2; i++) {
        size_t index = i == BASE ? older : newer;
        if (!(pair[i] = lineage_check_out(line, index, workspace, error)))
            return false;
        side_catch_up(pair[i]);
        if (!line->links[index].is_built)
            use_own_builds(unbuilt[count++] = pair[i]);
        line->links[index].is_built = true;
    }
    if (count > 0 && !build_sides(unbuilt, count, error))
        return false;
    for (size_t i = 0; i < count; i++)
        validate_sides(&unbuilt[i], 1, false);
    return true;
}
