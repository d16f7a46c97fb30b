#include "run/git.h"

#include <string.h>

#include "base/error.h"
#include "base/files.h"
#include "base/text.h"
#include "run/process.h"

/* Not through run/process.h: git needs no measuring, and must still be able to clean up after an interruption. */
char *git(const char *directory, GError **error, ...)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, "git", "-c", "core.hooksPath=/dev/null", "-c", "core.quotePath=false", NULL);
    va_list arguments;
    va_start(arguments, error);
    for (const char *word; (word = va_arg(arguments, const char *));)
        g_strv_builder_add(builder, word);
    va_end(arguments);

    g_auto(GStrv) words = g_strv_builder_end(builder), environment = environment_without_tokens();
    /* Set inside a git hook, it would make a checkout overwrite the user's index. */
    environment = g_environ_unsetenv(environment, "GIT_INDEX_FILE");
    g_autofree char *output = NULL, *complaint = NULL;
    int status;
    if (!g_spawn_sync(directory, words, environment, G_SPAWN_SEARCH_PATH, NULL, NULL, &output, &complaint, &status,
                      error))
        return NULL;
    if (status != 0) {
        error_set(error, ERROR_INVALID, "git: %s", *g_strchomp(complaint) ? complaint : "failed");
        return NULL;
    }
    if (g_str_has_suffix(output, "\n"))
        output[strlen(output) - 1] = '\0';
    return g_steal_pointer(&output);
}

static bool succeeded(char *output)
{
    bool has_output = output != NULL;
    g_free(output);
    return has_output;
}

static bool add_submodules(const char *original, const char *copy, GError **error);

/* The user's own clone of a submodule usually has the commit, which saves the network and its credentials. */
static bool add_submodule(const char *original, const char *copy, const char *path, const char *commit, GError **error)
{
    g_autofree char *source = g_build_filename(original, path, NULL), *target = g_build_filename(copy, path, NULL);
    g_autofree char *marker = g_build_filename(source, ".git", NULL);
    if (g_file_test(marker, G_FILE_TEST_EXISTS) && succeeded(git(source, NULL, "cat-file", "-e", commit, NULL)) &&
        succeeded(git(copy, NULL, "clone", "--quiet", "--shared", "--no-checkout", "--", source, target, NULL)) &&
        succeeded(git(target, NULL, "checkout", "--quiet", "--detach", commit, NULL)))
        return add_submodules(source, target, error);
    tree_remove(target);
    /* Unlike --init, this setting does not write to the configuration that the work trees share. */
    return succeeded(git(copy, error, "-c", "submodule.active=.", "submodule", "update", "--quiet", "--recursive", "--",
                         path, NULL));
}

static bool add_submodules(const char *original, const char *copy, GError **error)
{
    g_autofree char *modules = g_build_filename(copy, ".gitmodules", NULL);
    if (!g_file_test(modules, G_FILE_TEST_EXISTS))
        return true;
    g_autofree char *entries = git(copy, error, "ls-files", "--stage", NULL);
    char *cursor = entries;
    for (char *line; cursor && (line = text_next_line(&cursor));) {
        const char *rest = text_after(line, "160000 "), *path = strchr(line, '\t');
        g_autofree char *commit = rest ? g_strndup(rest, strcspn(rest, " ")) : NULL;
        if (commit && path && !add_submodule(original, copy, path + 1, commit, error))
            return false;
    }
    return entries != NULL;
}

static char *find_merge_base(const char *ref, GError **error)
{
    g_autofree char *shallow = git(NULL, error, "rev-parse", "--is-shallow-repository", NULL);
    if (!shallow)
        return NULL;
    g_autofree char *as_commit = g_strconcat(ref, "^{commit}", NULL);
    g_autofree char *commit = git(NULL, NULL, "rev-parse", "--verify", "--quiet", "--end-of-options", as_commit, NULL);
    char *base = commit ? git(NULL, NULL, "merge-base", commit, "HEAD", NULL) : NULL;
    if (!base)
        error_set(error, ERROR_INVALID, "%s%s",
                  commit ? "it has no common ancestor with HEAD here" : "no such commit here",
                  g_str_equal(shallow, "true")
                      ? ", and this is a shallow clone; fetch the history with git fetch --unshallow origin "
                        "'+refs/heads/*:refs/remotes/origin/*', or check out with fetch-depth: 0 (GitHub) or "
                        "GIT_DEPTH: 0 (GitLab)"
                      : "; check the name, or git fetch it");
    return base;
}

checkout *checkout_merge_base(const char *ref, const char *place, GError **error)
{
    g_autofree char *commit = find_merge_base(ref, error);
    g_autofree char *original = commit ? git(NULL, error, "rev-parse", "--show-toplevel", NULL) : NULL;
    g_autofree char *prefix = original ? git(NULL, error, "rev-parse", "--show-prefix", NULL) : NULL;
    if (!prefix)
        return NULL;
    g_autoptr(checkout) tree = g_new(checkout, 1);
    *tree = (checkout){g_strdup(place), g_canonicalize_filename(*prefix ? prefix : ".", place)};
    bool complete = succeeded(git(NULL, error, "worktree", "add", "--quiet", "--detach", place, commit, NULL)) &&
                    add_submodules(original, place, error);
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
