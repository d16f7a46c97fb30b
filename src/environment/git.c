#include "environment/git.h"

#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/error.h"
#include "base/files.h"
#include "base/text.h"
#include "environment/variables.h"

static void take_as_stdin(void *descriptor)
{
    lseek(*(int *)descriptor, 0, SEEK_SET);
    dup2(*(int *)descriptor, STDIN_FILENO);
}

/* Not through the launcher: git needs no measuring, and must still be able to clean up after an interruption.
 * `input` is a descriptor, or NULL. */
static char *whole_output(const char *directory, const char *const *arguments, int *input, GError **error)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, "git", "-c", "core.hooksPath=/dev/null", "-c", "core.quotePath=false", NULL);
    g_strv_builder_addv(builder, (const char **)arguments);
    g_auto(GStrv) words = g_strv_builder_end(builder), environment = environment_for_children();
    g_autofree char *output = NULL, *complaint = NULL;
    int status;
    if (!g_spawn_sync(directory, words, environment, G_SPAWN_SEARCH_PATH, input ? take_as_stdin : NULL, input, &output,
                      &complaint, &status, error))
        return NULL;
    if (status == 0)
        return g_steal_pointer(&output);
    error_set(error, ERROR_INVALID, "git: %s", *g_strchomp(complaint) ? complaint : "failed");
    return NULL;
}

char *git_with(const char *directory, const char *const *arguments, GError **error)
{
    char *output = whole_output(directory, arguments, NULL, error);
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
    g_autofree char *output = whole_output(directory, (const char *const *)words, NULL, error);
    for (const char *path = output; path && *path; path += strlen(path) + 1)
        g_strv_builder_add(paths, path);
    return output ? g_strv_builder_end(paths) : NULL;
}

/* For a file, git answers with a line "blob SIZE", its bytes and a newline. Only the batch mode follows symlinks. */
static char *ask_for_object(const char *object, GError **error)
{
    static const char *const words[] = {"cat-file", "--batch=%(objecttype) %(objectsize)", "--follow-symlinks", NULL};
    int question = memfd_create("question", MFD_CLOEXEC);
    if (question < 0) {
        error_set_from_errno(error, object, "read");
        return NULL;
    }
    bool is_asked = write_all(question, object, strlen(object)) || refuse_errno(error, object, "read");
    char *answer = is_asked ? whole_output(NULL, words, &question, error) : NULL;
    close(question);
    return answer;
}

GString *git_read_file(const char *commit, const char *path, GError **error)
{
    g_autofree char *object = g_strconcat(commit, ":", path + 1, NULL), *answer = ask_for_object(object, error);
    if (!answer)
        return NULL;
    const char *size = text_after(answer, "blob ");
    if (!size) {
        bool is_absent = text_after(answer, object) || text_after(answer, "dangling") || text_after(answer, "notdir") ||
                         text_after(answer, "symlink");
        error_set(error, is_absent ? ERROR_ABSENT : ERROR_INVALID, "%s: %s", object,
                  is_absent ? "no such file" : "a directory, or a loop of symlinks");
        return NULL;
    }
    char *end;
    size_t length = g_ascii_strtoull(size, &end, 10);
    if (strlen(end + 1) > length)
        return g_string_new_len(end + 1, (gssize)length);
    error_set(error, ERROR_INVALID, "%s: holds a zero byte; save it as UTF-8", object);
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
