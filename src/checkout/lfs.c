#include "checkout/lfs.h"

#include <string.h>

#include "base/error.h"
#include "base/files.h"
#include "base/limits.h"
#include "environment/git.h"

#define POINTER_START "version https://git-lfs.github.com/spec/"

enum { LONGEST_POINTER = 1024 };

/* NULL unless the file is a pointer. */
static GString *pointer_at(const char *path)
{
    g_autoptr(GString) text = file_read(path, LONGEST_POINTER, true, NULL);
    return text && g_str_has_prefix(text->str, POINTER_START) ? g_steal_pointer(&text) : NULL;
}

static bool holds_data(const char *path)
{
    g_autoptr(GString) pointer = pointer_at(path);
    return !pointer && g_file_test(path, G_FILE_TEST_IS_REGULAR);
}

/* The user's own file usually is that data, which saves the network and its credentials. */
static bool fill(const char *source, const char *copy, const char *file, GError **error)
{
    g_autofree char *path = g_build_filename(copy, file, NULL), *digest = file_sha256(source, NULL);
    g_autoptr(GString) pointer = pointer_at(path);
    g_autoptr(GMappedFile) data =
        pointer && digest && strstr(pointer->str, digest) ? g_mapped_file_new(source, FALSE, NULL) : NULL;
    if (data)
        return file_replace(path, g_mapped_file_get_contents(data), g_mapped_file_get_length(data), error);
    if (!pointer)
        return true;
    g_autoptr(GError) cause = NULL;
    tree_remove(path);
    g_free(git(copy, &cause, "-c", "filter.lfs.process=git-lfs filter-process", "-c", "filter.lfs.required=true",
               "--literal-pathspecs", "checkout", "--", file, NULL));
    return holds_data(path) || refuse(error,
                                      "%s is in Git LFS, and the base's version could not be fetched, so the sides "
                                      "would get different kinds of file%s%s",
                                      file, cause ? ": " : "", cause ? cause->message : "");
}

bool lfs_match(const char *original, const char *copy, GError **error)
{
    g_auto(GStrv) files = git_paths(copy, NULL, "ls-files", "--", ":(attr:filter=lfs)", NULL);
    bool has_any_data = false;
    for (char **file = files; file && *file && !has_any_data; file++) {
        g_autofree char *source = g_build_filename(original, *file, NULL);
        has_any_data = holds_data(source);
    }
    for (char **file = files; has_any_data && *file; file++) {
        g_autofree char *source = g_build_filename(original, *file, NULL);
        g_autoptr(GString) pointer = pointer_at(source);
        if (!pointer && !fill(source, copy, *file, error))
            return false;
    }
    return true;
}
