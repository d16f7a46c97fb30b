#include "measure/count_runs.h"

#include <math.h>
#include <string.h>

#include "base/error.h"
#include "base/files.h"
#include "base/interrupt.h"
#include "base/progress.h"
#include "measure/profilers.h"

enum { STACK_ALIGNMENT = 16, CACHE_LINE = 64, PROBE_SECONDS = 60 };
/* A benchmark's timeout is for its own speed. */
#define VALGRIND_SLOWDOWN 50

struct job {
    struct count_run *run;
    const char *directory;
    execution *running;
};

static double count_in(const process *child, const struct counter *tool, const char *directory, GError **error)
{
    if (tool->is_hardware) {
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
    return process_succeeded(child) && count_in(child, tool, directory, NULL) > 0;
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

static char *padding_for(const struct count_run *run, unsigned round)
{
    size_t moved = (size_t)round * STACK_ALIGNMENT % CACHE_LINE;
    g_autofree char *filler = g_strnfill(run->environment_size - environment_size(run->build) + moved, 'x');
    return g_strconcat("BENCHGATE_PADDING=", filler, NULL);
}

static struct job start(struct count_run *run, const struct counter *tool, unsigned round)
{
    const struct build *build = run->build;
    struct job job = {run, .directory = workspace_new_place(build->side->workspace)};
    directory_create(job.directory, NULL); /* a failure shows when nothing was written there */
    g_auto(GStrv) wrapper = tool->is_hardware ? NULL : callgrind_words(job.directory, false);
    g_autofree char *padding = padding_for(run, round);
    job.running = execution_prepare(
        build, &(struct run_order){OUTPUT_DISCARD, .counted = tool->is_hardware, .wrapper = (string_list)wrapper,
                                   .variables = (const char *[]){padding, NULL},
                                   .time_limit =
                                       tool->is_hardware ? 0 : VALGRIND_SLOWDOWN * build->benchmark->recipe->timeout});
    execution_start(job.running);
    return job;
}

static void finish(struct job job, const struct counter *tool)
{
    g_autoptr(execution) done = job.running;
    g_autoptr(GError) error = NULL;
    execution_finish(done);
    if (!done->failure) {
        job.run->instructions = count_in(done->child, tool, job.directory, &error);
        job.run->cpu_seconds = done->child->measured.cpu_seconds;
    }
    job.run->failure = g_strdup(error ? error->message : done->failure);
    tree_remove(job.directory);
}

static guint wait_for_one(const GArray *jobs)
{
    g_autoptr(GPtrArray) children = g_ptr_array_new();
    for (guint i = 0; i < jobs->len; i++) {
        process *child = g_array_index(jobs, struct job, i).running->child;
        if (!child)
            return i;
        g_ptr_array_add(children, child);
    }
    return (guint)process_wait_any((process *const *)children->pdata, children->len);
}

/* Sides in one directory could spoil each other's files. */
static bool would_share_a_directory(const GArray *jobs, const struct build *build)
{
    for (guint i = 0; !build->benchmark->recipe->isolate && i < jobs->len; i++) {
        const struct build *other = g_array_index(jobs, struct job, i).run->build;
        if (other->benchmark == build->benchmark && g_str_equal(build_root(other), build_root(build)))
            return true;
    }
    return false;
}

void count_runs(struct count_run *runs, size_t count, const struct counter *tool, unsigned round)
{
    g_autoptr(GArray) jobs = g_array_new(FALSE, FALSE, sizeof(struct job));
    for (size_t next = 0; next < count || jobs->len > 0;) {
        progress_update((double)(next - jobs->len) / (double)count, NAN, "counting instructions: round %u", round + 1);
        if (next < count && jobs->len < runs[next].build->side->workspace->jobs &&
            !would_share_a_directory(jobs, runs[next].build)) {
            struct job job = start(&runs[next++], tool, round);
            g_array_append_val(jobs, job);
            continue;
        }
        guint ended = wait_for_one(jobs);
        finish(g_array_index(jobs, struct job, ended), tool);
        g_array_remove_index(jobs, ended);
    }
    /* Runs that overlap may clash over a port or a lock. */
    for (size_t i = 0; count > 1 && i < count && !interrupted(); i++)
        if (runs[i].failure) {
            g_free(runs[i].failure);
            finish(start(&runs[i], tool, round), tool);
        }
}
