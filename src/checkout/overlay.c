#include "checkout/overlay.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <utime.h>

#include "base/error.h"
#include "base/files.h"
#include "base/limits.h"
#include "environment/git.h"

/* A symlink in the older commit could lead a write out of the temporary tree. */
static bool clear_the_way(const char *root, const char *file, GError **error)
{
    for (const char *slash = strchr(file, '/'); slash; slash = strchr(slash + 1, '/')) {
        g_autofree char *parent = g_strdup_printf("%s/%.*s", root, (int)(slash - file), file);
        if (g_file_test(parent, G_FILE_TEST_IS_SYMLINK) || !is_directory(parent))
            unlink(parent);
    }
    g_autofree char *path = g_build_filename(root, file, NULL), *directory = g_path_get_dirname(path);
    tree_remove(path);
    return directory_create(directory, error);
}

static bool copy_file(const char *home, const char *root, const char *file, bool is_tracked, GError **error)
{
    g_autofree char *source = g_build_filename(home, file, NULL), *target = g_build_filename(root, file, NULL);
    struct stat status;
    if (lstat(source, &status) != 0 || S_ISDIR(status.st_mode)) /* deleted, or a submodule */
        return true;
    if (!clear_the_way(root, file, error))
        return false;
    g_autofree char *link = g_file_read_link(source, NULL);
    if (link)
        return symlink(link, target) == 0 || refuse(error, "%s: %s", target, g_strerror(errno));
    g_autoptr(GString) bytes = file_read(source, MAX_FILE_BYTES, true, error);
    if (!bytes || !file_replace(target, bytes->str, bytes->len, error))
        return false;
    /* An untracked file may have been built from the candidate's code, so make must see it as out of date. */
    return (chmod(target, status.st_mode & ACCESSPERMS) == 0 &&
            (is_tracked || utime(target, &(struct utimbuf){1, 1}) == 0)) ||
           refuse(error, "%s: %s", target, g_strerror(errno));
}

static bool remove_old_files(const char *root, const char *path, GError **error)
{
    g_auto(GStrv) files = git_paths(root, error, "ls-files", "--", path, NULL);
    for (char **file = files; file && *file; file++) {
        g_autofree char *old = g_build_filename(root, *file, NULL);
        unlink(old);
    }
    return files != NULL;
}

static bool copy_files(const char *home, const char *root, const char *path, GError **error)
{
    g_auto(GStrv) tracked = git_paths(home, error, "ls-files", "--", path, NULL);
    g_auto(GStrv) others =
        tracked ? git_paths(home, error, "ls-files", "--others", "--exclude-standard", "--", path, NULL) : NULL;
    if (!others)
        return false;
    if (!*tracked && !*others)
        return refuse(error, "the candidate has no such file, or git ignores it");
    for (char **file = tracked; *file; file++)
        if (!copy_file(home, root, *file, true, error))
            return false;
    for (char **file = others; *file; file++)
        if (!copy_file(home, root, *file, false, error))
            return false;
    return true;
}

bool overlay_from_candidate(const struct workspace *workspace, const checkout *tree, GError **error)
{
    string_list paths = workspace->suite->from_candidate;
    if (!paths || !tree)
        return true;
    g_autofree char *prefix = g_strconcat(tree->root + strlen(tree->top), "/", NULL);
    g_autofree char *top = realpath(tree->top, NULL), *root = realpath(tree->root, NULL);
    g_autofree char *expected = top ? g_canonicalize_filename(prefix + (*prefix == '/'), top) : NULL;
    if (!root) /* the commit lacks the whole project */
        return true;
    if (g_strcmp0(root, expected) != 0)
        return refuse(error, "from-candidate: in the older commit, the working directory is a symlink");
    for (string_list path = paths; *path; path++)
        if (!remove_old_files(root, *path, error))
            return false;
    for (string_list path = paths; *path; path++)
        if (!copy_files(workspace->home, root, *path, error)) {
            g_prefix_error(error, "[suite] from-candidate: %s: ", *path);
            return false;
        }
    return true;
}
