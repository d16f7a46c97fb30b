#include "environment/default_base.h"

#include "base/log.h"
#include "environment/git.h"

static char *default_branch(void)
{
    static const char *const usual[] = {"origin/main", "origin/master", "main", "master", "trunk", "develop"};
    char *of_remote = git(NULL, NULL, "symbolic-ref", "--short", "refs/remotes/origin/HEAD", NULL);
    if (of_remote && git_succeeded(git_resolve(of_remote, NULL)))
        return of_remote;
    g_free(of_remote);
    for (size_t i = 0; i < G_N_ELEMENTS(usual); i++)
        if (git_succeeded(git_resolve(usual[i], NULL)))
            return g_strdup(usual[i]);
    return NULL;
}

char *default_base_ref(void)
{
    g_autofree char *branch = default_branch(), *fork = branch ? git_merge_base(branch, NULL) : NULL;
    if (!fork)
        return NULL;
    g_autofree char *head = git_resolve("HEAD", NULL);
    g_autofree char *edits =
        git(NULL, NULL, "--no-optional-locks", "status", "--porcelain", "--untracked-files=no", NULL);
    if (g_strcmp0(head, fork) == 0 && edits && !*edits && git_succeeded(git_resolve("HEAD~", NULL))) {
        log_line("the base is HEAD~, since HEAD is on %s and no file is edited", branch);
        return g_strdup("HEAD~");
    }
    log_line("the base is %.7s, the merge base with %s", fork, branch);
    return g_steal_pointer(&branch);
}
