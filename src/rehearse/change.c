#include "rehearse/change.h"

#include <fts.h>
#include <string.h>

#include "base/files.h"
#include "base/limits.h"
#include "environment/git.h"

enum { MOST_FILES_NAMED = 10 };

/* Returns false if the base is no commit that the candidate's repository knows. */
static bool ask_git(change *found)
{
    g_autofree char *marker = g_build_filename(found->base->top, ".git", NULL);
    g_autofree char *commit = g_file_test(marker, G_FILE_TEST_EXISTS)
                                  ? git(found->base->top, NULL, "rev-parse", "--verify", "HEAD", NULL)
                                  : NULL;
    g_auto(GStrv) files = commit ? git_paths(found->candidate->top, NULL, "diff", "--name-only", "--relative",
                                             "--no-renames", commit, "--", NULL)
                                 : NULL;
    for (char **file = files; file && *file; file++)
        g_ptr_array_add(found->files, g_strconcat("/", *file, NULL));
    return files != NULL;
}

static void compare_trees(change *found)
{
    g_autofree char *top = g_strdup(found->candidate->top);
    FTS *walk = fts_open((char *[]){top, NULL}, FTS_PHYSICAL | FTS_COMFOLLOW | FTS_NOCHDIR, NULL);
    size_t seen = 0;
    for (FTSENT *entry; walk && (entry = fts_read(walk)) && seen++ < MAX_FILES;) {
        const char *rest = entry->fts_path + strlen(top);
        g_autofree char *other = g_strconcat(found->base->top, rest, NULL);
        /* What the base lacks is mostly build products and caches, and there is no other version of it to mix up. */
        if (entry->fts_level > 0 &&
            (*entry->fts_name == '.' || is_runtime_cache(rest) || !g_file_test(other, G_FILE_TEST_EXISTS)))
            fts_set(walk, entry, FTS_SKIP);
        else if (entry->fts_info == FTS_F && !files_are_equal(entry->fts_path, other))
            g_ptr_array_add(found->files, g_strdup(rest));
    }
    if (walk)
        fts_close(walk);
}

change *change_between(const built_side *base, const built_side *candidate)
{
    change *found = g_new(change, 1);
    *found = (change){base,
                      candidate,
                      g_ptr_array_new_with_free_func(g_free),
                      g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_ptr_array_unref),
                      g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                      g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    if (change_has_two_checkouts(found) && !ask_git(found))
        compare_trees(found);
    for (guint i = 0; i < found->files->len; i++) {
        char *name = strrchr(found->files->pdata[i], '/');
        if (!g_hash_table_contains(found->by_name, name))
            g_hash_table_insert(found->by_name, name, g_ptr_array_new());
        g_ptr_array_add(g_hash_table_lookup(found->by_name, name), found->files->pdata[i]);
    }
    return found;
}

void change_free(change *found)
{
    g_hash_table_unref(found->answers);
    g_hash_table_unref(found->used);
    g_hash_table_unref(found->by_name);
    g_ptr_array_unref(found->files);
    g_free(found);
}

bool change_has_two_checkouts(const change *found)
{
    return !same_file(found->base->root, found->candidate->root);
}

char *change_name_unused_files(const change *found)
{
    g_autoptr(GString) names = g_string_new(NULL);
    size_t count = 0;
    for (guint i = 0; i < found->files->len; i++)
        if (!g_hash_table_contains(found->used, found->files->pdata[i]) && count++ < MOST_FILES_NAMED)
            g_string_append_printf(names, "%s%s", names->len ? ", " : "", (const char *)found->files->pdata[i] + 1);
    if (count > MOST_FILES_NAMED)
        g_string_append_printf(names, " and %zu more", count - MOST_FILES_NAMED);
    return count > 0 ? g_utf8_make_valid(names->str, -1) : NULL;
}

static char *version_of(const char *path)
{
    struct stat status = {0};
    stat(path, &status);
    return g_strdup_printf("%s\n%lld.%ld\n", path, (long long)status.st_ctim.tv_sec, status.st_ctim.tv_nsec);
}

bool change_finds_same(change *found, const char *left, const places *left_own, const char *right,
                       const places *right_own)
{
    g_autofree char *first = version_of(left), *second = version_of(right),
                    *question = g_strconcat(first, second, NULL);
    if (!g_hash_table_contains(found->answers, question))
        g_hash_table_insert(found->answers, g_strdup(question),
                            GINT_TO_POINTER(content_is_same(left, left_own, right, right_own)));
    return g_hash_table_lookup(found->answers, question);
}
