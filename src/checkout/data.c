#include "checkout/data.h"

#include <fcntl.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

#include "base/error.h"
#include "base/files.h"
#include "base/progress.h"
#include "base/text.h"
#include "environment/machine.h"
#include "process/failure.h"

static bool run_tool(const char *step, const char *const *words, GError **error)
{
    g_autoptr(process) child = process_run(&(struct launch){.words = words, .output = OUTPUT_LOG});
    g_autofree char *cause = process_succeeded(child) ? NULL : failure_of_step(step, child);
    return !cause || refuse(error, "%s", cause);
}

static bool download(const char *url, const char *path, GError **error)
{
    const char *words[] = {"curl",
                           "--disable",
                           "--fail",
                           "--silent",
                           "--show-error",
                           "--location",
                           "--globoff",
                           "--proto",
                           "=http,https,file",
                           "--proto-redir",
                           "=http,https",
                           "--connect-timeout",
                           "30",
                           "--speed-limit",
                           "1",
                           "--speed-time",
                           "60",
                           "--retry",
                           "2",
                           "--output",
                           path,
                           "--url",
                           url,
                           NULL};
    return run_tool("archive: the download", words, error);
}

static bool check_digest(const struct data_set *data, const char *path, GError **error)
{
    g_autofree char *digest = file_sha256(path, error);
    if (!digest) {
        g_prefix_error(error, "archive: ");
        return false;
    }
    return g_ascii_strcasecmp(digest, data->sha256) == 0 ||
           refuse(error, "sha256: the archive %s has %s, not %s", data->archive, digest, data->sha256);
}

/* tar refuses members with .., strips a leading /, and makes links that lead outside only after all else. */
static bool unpack(const suite *stated, const struct data_set *data, const char *partial, const char *target,
                   GError **error)
{
    bool is_url = strstr(data->archive, "://");
    g_autofree char *home = g_canonicalize_filename(stated->directory, NULL);
    g_autofree char *archive = g_canonicalize_filename(is_url ? "archive" : data->archive, is_url ? partial : home);
    g_autofree char *tree = g_build_filename(partial, "tree", NULL);
    if (!directory_create(tree, error) || (is_url && !download(data->archive, archive, error)) ||
        !check_digest(data, archive, error) ||
        !run_tool("archive: unpacking",
                  (const char *[]){"tar", "--no-same-owner", "--no-same-permissions", "-xf", archive, "-C", tree, NULL},
                  error))
        return false;

    g_autofree char *real_tree = realpath(tree, NULL);
    g_autofree char *top = g_canonicalize_filename(data->strip_prefix ? data->strip_prefix : ".", real_tree),
                    *real_top = realpath(top, NULL);
    if (g_strcmp0(real_top, top) != 0 || !is_directory(top))
        return refuse(error, "strip-prefix: the archive has no directory %s", data->strip_prefix);
    return rename(top, target) == 0 || refuse_errno(error, target, "create");
}

/* The directory gets its name only when it is whole, so an interrupted attempt is simply redone. */
static bool unpack_once(struct workspace *workspace, const struct data_set *data, const char *target, GError **error)
{
    g_autofree char *lock_path = g_strconcat(target, LOCK_SUFFIX, NULL),
                    *partial = g_strconcat(target, PARTIAL_SUFFIX, NULL);
    int lock = open(lock_path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    if (lock < 0)
        return refuse_errno(error, lock_path, "create");
    progress_update(0, NAN, "unpacking %s", data->section->name);
    bool done = flock(lock, LOCK_EX) == 0 || refuse_errno(error, lock_path, "lock");
    if (done && !cache_space_hold(workspace->cache_space, target)) {
        tree_remove(partial);
        done = unpack(workspace->suite, data, partial, target, error) &&
               (cache_space_hold(workspace->cache_space, target) || refuse_errno(error, target, "read"));
        tree_remove(partial);
    }
    progress_end();
    close(lock);
    return done;
}

static const char *directory_of(struct workspace *workspace, const struct data_set *data, GError **error)
{
    g_autofree char *cache = machine_cache_directory("data", error);
    if (!cache)
        return NULL;
    g_autofree char *digest = g_ascii_strdown(data->sha256, -1),
                    *identity = g_strconcat(digest, data->strip_prefix, NULL);
    g_autofree char *name = g_compute_checksum_for_string(G_CHECKSUM_SHA256, identity, -1);
    const char *target = arena_printf(workspace->memory, "%s/%s", cache, name);
    if (cache_space_hold(workspace->cache_space, target) || unpack_once(workspace, data, target, error))
        return target;
    ini_blame(data->section, NULL, error);
    return NULL;
}

const char *data_directory_for(struct workspace *workspace, const struct recipe *recipe, GError **error)
{
    if (!recipe->data[1])
        return directory_of(workspace, suite_find_data(workspace->suite, recipe->data[0]), error);

    /* Several archives appear as one tree of links. */
    const char *joined = workspace_new_place(workspace);
    for (string_list name = recipe->data; *name; name++) {
        const char *part = directory_of(workspace, suite_find_data(workspace->suite, *name), error);
        if (!part)
            return NULL;
        if (!run_tool("data: joining the archives", (const char *[]){"cp", "-RsT", part, joined, NULL}, error)) {
            ini_blame(recipe->section, NULL, error);
            return NULL;
        }
    }
    return joined;
}
