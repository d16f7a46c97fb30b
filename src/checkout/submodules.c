#include "checkout/submodules.h"

#include <string.h>

#include "base/error.h"
#include "base/files.h"
#include "base/log.h"
#include "base/text.h"
#include "environment/git.h"

#define GITLINK "160000 "

static bool is_checked_out(const char *directory)
{
    g_autofree char *marker = g_build_filename(directory, ".git", NULL);
    return g_file_test(marker, G_FILE_TEST_EXISTS);
}

static char *recorded_commit(const char *tree, const char *path)
{
    g_autofree char *entry =
        is_checked_out(tree) ? git(tree, NULL, "--literal-pathspecs", "ls-files", "--stage", "--", path, NULL) : NULL;
    const char *rest = entry ? text_after(entry, GITLINK) : NULL;
    return rest ? g_strndup(rest, strcspn(rest, " ")) : NULL;
}

/* "submodule.NAME.url" for the submodule at `path`, or NULL. */
static char *url_key(const char *tree, const char *path)
{
    g_autofree char *key = git(tree, NULL, "config", "--file", ".gitmodules", "--name-only", "--fixed-value",
                               "--get-regexp", "^submodule\\..*\\.path$", path, NULL);
    return key ? g_strdup_printf("%.*surl", (int)(strcspn(key, "\n") - strlen("path")), key) : NULL;
}

/* As git does: against the superproject's remote, or its directory if it has none. */
static char *resolve_url(const char *superproject, const char *url)
{
    if (!g_str_has_prefix(url, "./") && !g_str_has_prefix(url, "../"))
        return g_strdup(url);
    g_autofree char *remote = git(superproject, NULL, "ls-remote", "--get-url", NULL);
    g_autofree char *base = !remote               ? g_strdup(superproject)
                            : strchr(remote, ':') ? g_strdup(remote)
                                                  : g_canonicalize_filename(remote, superproject);
    if (g_str_has_suffix(base, "/"))
        base[strlen(base) - 1] = '\0';
    const char *separator = "/";
    for (const char *rest; (rest = text_after(url, "./")) || (rest = text_after(url, "../")); url = rest) {
        char *last = strrchr(base, '/') ? strrchr(base, '/') : strrchr(base, ':');
        if (url[1] == '.' && last) {
            separator = *last == ':' ? ":" : "/";
            *last = '\0';
        }
    }
    return g_strconcat(base, separator, url, NULL);
}

/* Unlike --init, these settings do not write to the configuration that the work trees share. */
static bool fetch_submodule(const char *original, const char *copy, const char *path, GError **error)
{
    const char *superproject = is_checked_out(original) ? original : copy;
    g_autofree char *key = url_key(copy, path);
    g_autofree char *url = key ? git(superproject, NULL, "config", "--get", key, NULL) : NULL;
    if (key && !url)
        url = git(copy, NULL, "config", "--file", ".gitmodules", "--get", key, NULL);
    g_autofree char *resolved = url ? resolve_url(superproject, url) : NULL;
    g_autofree char *setting = resolved ? g_strconcat(key, "=", resolved, NULL) : NULL;
    const char *activate = "submodule.active=.";
    return git_succeeded(git(copy, error, "-c", activate, "-c", setting ? setting : activate, "submodule", "update",
                             "--quiet", "--", path, NULL));
}

/* The user's own clone of a submodule usually has the commit, which saves the network and its credentials. */
static bool clone_locally(const char *source, const char *target, const char *commit)
{
    if (!is_checked_out(source) || !git_succeeded(git(source, NULL, "cat-file", "-e", commit, NULL)))
        return false;
    if (git_succeeded(git(source, NULL, "clone", "--quiet", "--shared", "--no-checkout", "--", source, target, NULL)) &&
        git_succeeded(git(target, NULL, "checkout", "--quiet", "--detach", commit, NULL)))
        return true;
    tree_remove(target);
    return false;
}

/* A clone that an earlier session left. */
static bool reuse_clone(const char *target, const char *commit)
{
    g_autofree char *records = g_build_filename(target, ".git", NULL);
    return is_directory(records) &&
           git_succeeded(git(target, NULL, "update-ref", "--no-deref", "HEAD", commit, NULL)) &&
           git_match_head(target, NULL);
}

static bool add_submodule(const char *original, const char *copy, const char *path, const char *commit, GError **error)
{
    g_autofree char *source = g_build_filename(original, path, NULL), *target = g_build_filename(copy, path, NULL);
    bool is_current = git_succeeded(recorded_commit(original, path));
    bool is_wanted = !is_current || is_checked_out(source);
    if (is_wanted && reuse_clone(target, commit))
        return submodules_add(source, target, error);
    tree_remove(target);
    if (!directory_create(target, error))
        return false;
    if (!is_wanted)
        return true;
    g_autoptr(GError) cause = NULL;
    if (clone_locally(source, target, commit) || fetch_submodule(original, copy, path, is_current ? error : &cause))
        return submodules_add(source, target, error);
    /* Nothing shows whether the job would have checked out one that is gone. If it is needed, the build will fail. */
    if (cause)
        log_warning("the older commit goes without its submodule %s: %s", path, cause->message);
    return !is_current;
}

bool submodules_add(const char *original, const char *copy, GError **error)
{
    g_autofree char *modules = g_build_filename(copy, ".gitmodules", NULL);
    if (!g_file_test(modules, G_FILE_TEST_EXISTS))
        return true;
    g_autofree char *entries = git(copy, error, "ls-files", "--stage", NULL);
    char *cursor = entries;
    for (char *line; cursor && (line = text_next_line(&cursor));) {
        const char *rest = text_after(line, GITLINK), *path = strchr(line, '\t');
        g_autofree char *commit = rest ? g_strndup(rest, strcspn(rest, " ")) : NULL;
        if (commit && path && !add_submodule(original, copy, path + 1, commit, error))
            return false;
    }
    return entries != NULL;
}

/* A submodule that is ahead of what is recorded is the user's work in progress. */
static bool check_updated(const char *original, const char *copy, const char *path, GError **error)
{
    g_autofree char *source = g_build_filename(original, path, NULL), *target = g_build_filename(copy, path, NULL);
    if (!is_checked_out(source))
        return true;
    g_autofree char *wanted = recorded_commit(original, path), *old = recorded_commit(copy, path),
                    *present = git(source, NULL, "rev-parse", "HEAD", NULL);
    if (g_strcmp0(wanted, old) != 0 && g_strcmp0(wanted, present) != 0 &&
        !git_succeeded(git(source, NULL, "merge-base", "--is-ancestor", wanted, "HEAD", NULL)))
        return refuse(
            error,
            "the change moves the submodule %s to %.7s, but %.7s is checked out there, so the candidate would "
            "not run its own code; run git submodule update --recursive",
            source, wanted, present);
    return submodules_check_updated(source, target, error);
}

bool submodules_check_updated(const char *original, const char *copy, GError **error)
{
    g_autofree char *modules = g_build_filename(original, ".gitmodules", NULL);
    g_autofree char *entries =
        g_file_test(modules, G_FILE_TEST_EXISTS) ? git(original, NULL, "ls-files", "--stage", NULL) : NULL;
    char *cursor = entries;
    for (const char *line; cursor && (line = text_next_line(&cursor));)
        if (text_after(line, GITLINK) && !check_updated(original, copy, strchr(line, '\t') + 1, error))
            return false;
    return true;
}
