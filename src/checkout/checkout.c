#include "checkout/checkout.h"

#include "base/files.h"
#include "base/text.h"
#include "checkout/lfs.h"
#include "checkout/scratch.h"
#include "checkout/submodules.h"
#include "environment/git.h"
#include <stdio.h>
#include <string.h>
#include <unistd.h>

void checkouts_forget_lost(void)
{
    g_autofree char *trees = git(NULL, NULL, "worktree", "list", "--porcelain", NULL);
    char *cursor = trees;
    for (const char *line; cursor && (line = text_next_line(&cursor));) {
        const char *path = text_after(line, "worktree ");
        /* Twice, for one that git locked while it was adding it. */
        if (path && scratch_holds(path) && !is_directory(path))
            g_free(git(NULL, NULL, "worktree", "remove", "--force", "--force", path, NULL));
    }
}

static checkout *checkout_at(const char *place, bool is_kept, GError **error)
{
    g_autofree char *prefix = git(NULL, error, "rev-parse", "--show-prefix", NULL);
    if (!prefix)
        return NULL;
    checkouts_forget_lost();
    checkout *tree = g_new(checkout, 1);
    *tree = (checkout){g_strdup(place), g_canonicalize_filename(*prefix ? prefix : ".", place), is_kept};
    return tree;
}

static bool complete_like_the_users(const checkout *tree, GError **error)
{
    g_autofree char *original = git(NULL, error, "rev-parse", "--show-toplevel", NULL);
    return original && lfs_match(original, tree->top, error) && submodules_add(original, tree->top, error);
}

checkout *checkout_new(const char *commit, const char *place, GError **error)
{
    g_autoptr(checkout) tree = checkout_at(place, false, error);
    bool complete = tree &&
                    git_succeeded(git(NULL, error, GIT_WITHOUT_LFS, "worktree", "add", "--quiet", "--detach", place,
                                      commit, NULL)) &&
                    complete_like_the_users(tree, error);
    return complete ? g_steal_pointer(&tree) : NULL;
}

/* git forgets a work tree only together with its files, so they stand aside meanwhile. */
static void unregister(const char *place)
{
    g_autofree char *aside = g_strconcat(place, ".aside", NULL), *link = g_build_filename(place, ".git", NULL);
    tree_remove(aside);
    unlink(link);
    if (rename(place, aside) != 0)
        tree_remove(place);
    g_free(git(NULL, NULL, "worktree", "remove", "--force", "--force", place, NULL));
    rename(aside, place);
}

/* git adds a work tree only in an empty directory, so it is made elsewhere and then pointed at the files. */
static bool register_over_files(const char *commit, const char *place, const char *spare, GError **error)
{
    if (!directory_create(place, error) || !git_succeeded(git(NULL, error, "worktree", "add", "--quiet", "--detach",
                                                              "--no-checkout", spare, commit, NULL)))
        return false;
    g_autofree char *records = git(spare, error, "rev-parse", "--absolute-git-dir", NULL);
    g_autofree char *link = g_build_filename(place, ".git", NULL), *text = g_strconcat("gitdir: ", records, NULL);
    tree_remove(spare);
    return records && file_replace(link, text, strlen(text), error) &&
           git_succeeded(git(place, error, "worktree", "repair", NULL));
}

checkout *checkout_kept(const char *commit, const char *place, const char *spare, GError **error)
{
    unregister(place); /* that of a session which was killed */
    g_autoptr(checkout) tree = checkout_at(place, true, error);
    bool complete = tree && register_over_files(commit, place, spare, error) && git_match_head(place, error) &&
                    complete_like_the_users(tree, error);
    return complete ? g_steal_pointer(&tree) : NULL;
}

void checkout_free(checkout *tree)
{
    if (!tree->is_kept)
        tree_remove(tree->top);
    unregister(tree->top);
    g_free(tree->top);
    g_free(tree->root);
    g_free(tree);
}
