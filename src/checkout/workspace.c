#include "checkout/workspace.h"

#include <unistd.h>

#include "base/files.h"
#include "base/interrupt.h"
#include "checkout/checkout.h"
#include "checkout/scratch.h"
#include "process/process.h"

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
                                    .scratch = scratch,
                                    .scratch_lock = lock,
                                    .cache_space = space,
                                    .proven_services = g_hash_table_new(NULL, NULL),
                                    .memory = arena_new(),
                                    .benchmarks = g_ptr_array_new()};
    workspace->home = arena_adopt(workspace->memory, g_get_current_dir());
    return workspace;
}

void workspace_free(struct workspace *workspace)
{
    process_end_daemons();
    scratch_remove(workspace->scratch);
    close(workspace->scratch_lock);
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
    *benchmark = (struct benchmark){recipe, .name = arena_adopt(workspace->memory, g_utf8_make_valid(name, -1))};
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
