#include "checkout/workspace.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include "base/files.h"
#include "base/interrupt.h"
#include "base/log.h"
#include "base/text.h"
#include "checkout/checkout.h"
#include "checkout/scratch.h"
#include "environment/git.h"
#include "environment/machine.h"
#include "process/process.h"

/* Such a suite makes files at fixed paths of the checkout, which a second session would take for its own. */
static bool writes_in_the_checkout(const suite *stated)
{
    bool writes = stated->setup != NULL;
    for (guint i = 0; i < stated->recipes->len; i++) {
        const struct recipe *recipe = stated->recipes->pdata[i];
        writes |= recipe->build || recipe->prepare || recipe->same_output ||
                  (recipe->read && !text_is_one_of(recipe->read, "- stdout stderr"));
    }
    return writes;
}

static int wait_for_the_checkout(void)
{
    int lock = open(".", O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    for (bool is_first = true; flock(lock, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK && !interrupted();
         is_first = false) {
        if (is_first)
            log_line("waiting for another session in this directory to end");
        g_usleep(G_USEC_PER_SEC / 10);
    }
    return lock;
}

struct workspace *workspace_new(const suite *stated, double default_timeout, unsigned jobs, GError **error)
{
    interrupt_catch();
    cache_space *space = cache_space_new(error);
    if (scratch_clear_abandoned())
        checkouts_forget_lost();
    int lock = -1;
    char *scratch = space ? scratch_create(&lock, error) : NULL;
    if (!scratch) {
        g_clear_pointer(&space, cache_space_free);
        return NULL;
    }
    struct workspace *workspace = g_new(struct workspace, 1);
    *workspace = (struct workspace){stated,
                                    .default_timeout = default_timeout,
                                    .jobs = jobs,
                                    .shard = {1, 1},
                                    .scratch = scratch,
                                    .scratch_lock = lock,
                                    .cache_space = space,
                                    .proven_services = g_hash_table_new(NULL, NULL),
                                    .memory = arena_new(),
                                    .benchmarks = g_ptr_array_new()};
    workspace->home_lock = writes_in_the_checkout(stated) ? wait_for_the_checkout() : -1;
    workspace->began = file_system_now();
    workspace->home = arena_adopt(workspace->memory, g_get_current_dir());
    return workspace;
}

void workspace_free(struct workspace *workspace)
{
    process_end_daemons();
    scratch_remove(workspace->scratch);
    close(workspace->scratch_lock);
    if (workspace->home_lock >= 0)
        close(workspace->home_lock);
    cache_space_free(workspace->cache_space);
    g_ptr_array_unref(workspace->benchmarks);
    g_hash_table_unref(workspace->proven_services);
    arena_free(workspace->memory);
    g_free(workspace->scratch);
    g_free(workspace);
}

struct benchmark *workspace_add(struct workspace *workspace, const struct recipe *recipe, const char *name)
{
    struct benchmark *benchmark = arena_array(workspace->memory, struct benchmark, 1);
    *benchmark = (struct benchmark){recipe, recipe->harness ? harness_named(recipe->harness) : &harness_command,
                                    .name = arena_adopt(workspace->memory, g_utf8_make_valid(name, -1))};
    g_ptr_array_add(workspace->benchmarks, benchmark);
    return benchmark;
}

struct benchmark *workspace_benchmark(const struct workspace *workspace, size_t index)
{
    return workspace->benchmarks->pdata[index];
}

const char *workspace_new_place(struct workspace *workspace)
{
    return arena_printf(workspace->memory, "%s/%06u", workspace->scratch, workspace->places_taken++);
}

/* Inside the checkout, a build tool would take the base for a part of the candidate's project. */
static bool suits_builds(const char *cache, const char *home)
{
    g_autofree char *top = git(home, NULL, "rev-parse", "--show-toplevel", NULL), *real = realpath(cache, NULL);
    const char *inside = real ? text_after(real, top ? top : home) : NULL;
    struct statvfs mount;
    return real && !(inside && *inside == '/') && statvfs(real, &mount) == 0 && !(mount.f_flag & ST_NOEXEC);
}

static const char *claim_lasting_directory(struct workspace *workspace)
{
    g_autofree char *cache = machine_cache_directory("work", NULL), *real = cache ? realpath(cache, NULL) : NULL;
    if (!real || !suits_builds(real, workspace->home))
        return NULL;
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, workspace->home, -1);
    const char *path = arena_printf(workspace->memory, "%s/%.12s", real, digest);
    mkdir(path, S_IRWXU);
    return cache_space_claim(workspace->cache_space, path) ? path : NULL;
}

const char *workspace_lasting_place(struct workspace *workspace, const char *name)
{
    if (!workspace->has_sought_lasting)
        workspace->lasting = claim_lasting_directory(workspace);
    workspace->has_sought_lasting = true;
    return workspace->lasting ? arena_printf(workspace->memory, "%s/%s", workspace->lasting, name)
                              : workspace_new_place(workspace);
}
