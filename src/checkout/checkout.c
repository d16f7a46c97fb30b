#include "checkout/checkout.h"

#include "base/files.h"
#include "base/text.h"
#include "checkout/scratch.h"
#include "checkout/submodules.h"
#include "environment/git.h"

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

checkout *checkout_new(const char *commit, const char *place, GError **error)
{
    g_autofree char *original = git(NULL, error, "rev-parse", "--show-toplevel", NULL);
    g_autofree char *prefix = original ? git(NULL, error, "rev-parse", "--show-prefix", NULL) : NULL;
    if (!prefix)
        return NULL;
    checkouts_forget_lost();
    g_autoptr(checkout) tree = g_new(checkout, 1);
    *tree = (checkout){g_strdup(place), g_canonicalize_filename(*prefix ? prefix : ".", place)};
    bool complete = git_succeeded(git(NULL, error, "worktree", "add", "--quiet", "--detach", place, commit, NULL)) &&
                    submodules_add(original, place, error);
    return complete ? g_steal_pointer(&tree) : NULL;
}

void checkout_free(checkout *tree)
{
    tree_remove(tree->top);
    g_free(git(NULL, NULL, "worktree", "remove", "--force", tree->top, NULL));
    g_free(tree->top);
    g_free(tree->root);
    g_free(tree);
}
