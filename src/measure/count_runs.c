#include "measure/count_runs.h"

#include <math.h>
#include <string.h>

#include "base/error.h"
#include "base/files.h"
#include "measure/profilers.h"

enum { STACK_ALIGNMENT = 16, CACHE_LINE = 64, PROBE_SECONDS = 60 };
/* A benchmark's timeout is for its own speed. */
#define VALGRIND_SLOWDOWN 50

static double count_in(const process *child, bool by_hardware, const char *directory, GError **error)
{
    if (by_hardware) {
        if (isnan(child->measured.instructions))
            g_set_error_literal(error, error_domain(), ERROR_INVALID,
                                "the CPU's counter was not free for the whole run");
        return child->measured.instructions;
    }
    g_autoptr(profile) taken = callgrind_collect(directory, error);
    return taken ? taken->total : NAN;
}

static bool counts_an_empty_command(struct workspace *workspace, struct counter *tool)
{
    const char *directory = workspace_new_place(workspace);
    directory_create(directory, NULL);
    g_auto(GStrv) wrapper = tool->is_hardware ? NULL : callgrind_words(directory, false);
    g_autoptr(process) child = process_run(
        &(struct launch){":", .timeout = PROBE_SECONDS, .counted = tool->is_hardware, .wrapper = (string_list)wrapper});
    tool->seconds_to_start = child->measured.cpu_seconds;
    return process_succeeded(child) && count_in(child, tool->is_hardware, directory, NULL) > 0;
}

bool counter_find(struct workspace *workspace, struct counter *out, GError **error)
{
    out->is_hardware = true;
    if (counts_an_empty_command(workspace, out))
        return true;
    out->is_hardware = false;
    return counts_an_empty_command(workspace, out) ||
           refuse(error,
                  "--measure instructions: this machine gives no access to the CPU's counters, and valgrind does "
                  "not run; install the package valgrind");
}

size_t environment_size(const struct build *build)
{
    g_auto(GStrv) environment = build_environment(build, build->benchmark->recipe->isolate);
    size_t size = build->benchmark->recipe->isolate ? 0 : strlen(build_root(build)); /* the shell adds $PWD */
    for (char **variable = environment; *variable; variable++)
        size += strlen(*variable) + 1;
    return size;
}

static char *padding_for(const struct count_run *run)
{
    size_t moved = (size_t)run->round * STACK_ALIGNMENT % CACHE_LINE;
    g_autofree char *filler = g_strnfill(run->environment_size - environment_size(run->build) + moved, 'x');
    return g_strconcat("BENCHGATE_PADDING=", filler, NULL);
}

static const char *dump_directory(const execution *run)
{
    return arena_printf(run->memory, "%s/dumps", run->order.request.output);
}

static string_list callgrind_for(const struct count_run *run)
{
    arena *memory = run->running->memory;
    directory_create(dump_directory(run->running), NULL); /* a failure shows when nothing was written there */
    g_auto(GStrv) words = callgrind_words(dump_directory(run->running), false);
    return words_join(memory, (string_list)words,
                      run->loop ? WORDS(arena_printf(memory, "--zero-before=%s", run->loop->start),
                                        arena_printf(memory, "--dump-before=%s", run->loop->end))
                                : NULL);
}

static void finish(struct job *self)
{
    struct count_run *run = (struct count_run *)self;
    execution *done = run->running;
    g_autoptr(GError) error = NULL;
    execution_finish(done);
    if (!done->failure) {
        run->instructions =
            run->loop ? callgrind_last_dump(dump_directory(done), &error) / run->loop->iterations(&done->order.request)
                      : count_in(done->child, run->by_hardware, dump_directory(done), &error);
        run->cpu_seconds = done->child->measured.cpu_seconds;
    }
    run->failure = g_strdup(error ? error->message : done->failure);
}

static process *start(struct job *self)
{
    struct count_run *run = (struct count_run *)self;
    if (run->running)
        return NULL;
    g_autofree char *padding = padding_for(run);
    double time_limit = run->by_hardware ? 0 : VALGRIND_SLOWDOWN * run->build->benchmark->recipe->timeout;
    run->running =
        execution_prepare(run->build, &(struct run_order){run->request, .counted = run->by_hardware,
                                                          .variables = WORDS(padding), .time_limit = time_limit});
    run->running->order.wrapper = run->by_hardware ? NULL : callgrind_for(run);
    execution_start(run->running);
    if (!run->running->child)
        finish(self);
    return run->running->child;
}

static void run_in_pool(const GPtrArray *runs, unsigned width)
{
    for (guint i = 0; i < runs->len; i++) {
        struct count_run *run = runs->pdata[i];
        run->job = (struct job){start, finish, run->job.resource};
        run->instructions = NAN;
        g_clear_pointer(&run->failure, g_free);
    }
    pool_run(runs, width, NULL);
    for (guint i = 0; i < runs->len; i++)
        g_clear_pointer(&((struct count_run *)runs->pdata[i])->running, execution_free);
}

void count_runs(const GPtrArray *runs, unsigned width)
{
    run_in_pool(runs, width);
    /* Runs that overlap may clash over a port or a lock. */
    g_autoptr(GPtrArray) failed = g_ptr_array_new();
    for (guint i = 0; runs->len > 1 && i < runs->len; i++)
        if (((const struct count_run *)runs->pdata[i])->failure)
            g_ptr_array_add(failed, runs->pdata[i]);
    run_in_pool(failed, 1);
}
