#include "environment/git.h"

#include <string.h>

#include "base/error.h"
#include "environment/variables.h"

#define SYMLINK_MODE "120000"
enum { MOST_SYMLINKS = 8 };

/* Not through the launcher: git needs no measuring, and must still be able to clean up after an interruption. */
static char *whole_output(const char *directory, const char *const *arguments, GError **error)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, "git", "-c", "core.hooksPath=/dev/null", "-c", "core.quotePath=false", NULL);
    g_strv_builder_addv(builder, (const char **)arguments);
    g_auto(GStrv) words = g_strv_builder_end(builder), environment = environment_for_children();
    g_autofree char *output = NULL, *complaint = NULL;
    int status;
    if (!g_spawn_sync(directory, words, environment, G_SPAWN_SEARCH_PATH, NULL, NULL, &output, &complaint, &status,
                      error))
        return NULL;
    if (status == 0)
        return g_steal_pointer(&output);
    error_set(error, ERROR_INVALID, "git: %s", *g_strchomp(complaint) ? complaint : "failed");
    return NULL;
}

char *git_with(const char *directory, const char *const *arguments, GError **error)
{
    char *output = whole_output(directory, arguments, error);
    if (output && g_str_has_suffix(output, "\n"))
        output[strlen(output) - 1] = '\0';
    return output;
}

static GStrv finish_words(GStrvBuilder *words, va_list more)
{
    for (const char *word; (word = va_arg(more, const char *));)
        g_strv_builder_add(words, word);
    return g_strv_builder_end(words);
}

char *git(const char *directory, GError **error, ...)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    va_list arguments;
    va_start(arguments, error);
    g_auto(GStrv) words = finish_words(builder, arguments);
    va_end(arguments);
    return git_with(directory, (const char *const *)words, error);
}

GStrv git_paths(const char *directory, GError **error, const char *command, ...)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new(), paths = g_strv_builder_new();
    g_strv_builder_add_many(builder, "--no-optional-locks", command, "-z", NULL);
    va_list arguments;
    va_start(arguments, command);
    g_auto(GStrv) words = finish_words(builder, arguments);
    va_end(arguments);
    g_autofree char *output = whole_output(directory, (const char *const *)words, error);
    for (const char *path = output; path && *path; path += strlen(path) + 1)
        g_strv_builder_add(paths, path);
    return output ? g_strv_builder_end(paths) : NULL;
}

static GString *read_blob(const char *object, GError **error)
{
    g_autofree char *size = git(NULL, NULL, "cat-file", "-s", object, NULL);
    if (!size) {
        error_set(error, ERROR_ABSENT, "%s: no such file", object);
        return NULL;
    }
    g_autofree char *text = git(NULL, error, "cat-file", "blob", object, NULL);
    if (!text)
        return NULL;
    gsize missing = g_ascii_strtoull(size, NULL, 10) - strlen(text);
    if (missing > 1) {
        error_set(error, ERROR_INVALID, "%s: holds a zero byte; save it as UTF-8", object);
        return NULL;
    }
    return g_string_append(g_string_new(text), missing ? "\n" : "");
}

/* Not cat-file --follow-symlinks, which takes a link to ./file for a dangling one. */
GString *git_read_file(const char *commit, const char *path, GError **error)
{
    g_autofree char *place = g_strdup(path);
    for (int hops = 0; hops < MOST_SYMLINKS; hops++) {
        g_autofree char *object = g_strconcat(commit, ":", place + 1, NULL);
        g_autofree char *entry = git(NULL, NULL, "ls-tree", "--full-tree", commit, "--", place + 1, NULL);
        g_autoptr(GString) bytes = read_blob(object, error);
        if (!bytes && hops > 0 && error && *error) /* the commit did have the file that was asked for */
            (*error)->code = ERROR_INVALID;
        if (!bytes || !entry || !g_str_has_prefix(entry, SYMLINK_MODE))
            return g_steal_pointer(&bytes);
        g_autofree char *directory = g_path_get_dirname(place);
        g_free(place);
        place = g_canonicalize_filename(bytes->str, directory);
    }
    error_set(error, ERROR_INVALID, "%s: too many levels of symbolic links", path + 1);
    return NULL;
}

bool git_succeeded(char *output)
{
    bool has_output = output != NULL;
    g_free(output);
    return has_output;
}

static char *refuse_commit(const char *cause, GError **error)
{
    g_autofree char *shallow = git(NULL, error, "rev-parse", "--is-shallow-repository", NULL);
    if (shallow)
        error_set(error, ERROR_INVALID, "%s%s", cause,
                  g_str_equal(shallow, "true")
                      ? ", and this is a shallow clone; fetch the history with git fetch --unshallow origin "
                        "'+refs/heads/*:refs/remotes/origin/*', or check out with fetch-depth: 0 (GitHub) or "
                        "GIT_DEPTH: 0 (GitLab)"
                      : "; check the name, or git fetch it");
    return NULL;
}

char *git_resolve(const char *ref, GError **error)
{
    g_autofree char *as_commit = g_strconcat(ref, "^{commit}", NULL);
    char *commit = git(NULL, NULL, "rev-parse", "--verify", "--quiet", "--end-of-options", as_commit, NULL);
    return commit ? commit : refuse_commit("no such commit here", error);
}

char *git_merge_base(const char *ref, GError **error)
{
    g_autofree char *commit = git_resolve(ref, error);
    char *base = commit ? git(NULL, NULL, "merge-base", commit, "HEAD", NULL) : NULL;
    return base || !commit ? base : refuse_commit("it has no common ancestor with HEAD here", error);
}

bool git_match_head(const char *tree, GError **error)
{
    /* The first reset compares the contents, so that the second writes only the files that differ. */
    return git_succeeded(git(tree, error, GIT_WITHOUT_LFS, "reset", "HEAD", "--", NULL)) &&
           git_succeeded(git(tree, error, "clean", "--quiet", "-ffdx", NULL)) &&
           git_succeeded(
               git(tree, error, GIT_WITHOUT_LFS, "reset", "--quiet", "--hard", "--no-recurse-submodules", NULL));
}
