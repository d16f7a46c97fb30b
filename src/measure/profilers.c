#include "measure/profilers.h"

#include <math.h>
#include <string.h>

#include "base/decode.h"
#include "base/error.h"
#include "base/files.h"
#include "base/interrupt.h"
#include "environment/variables.h"
#include "measure/dumps.h"
#include "process/failure.h"
#include "profile/symbols.h"
#include <math.h>

const char *profiler_name(enum profiler which, const struct harness *harness)
{
    return which == PROFILER_RUNTIME ? harness->profiler->name
                                     : (const char *[]){"profile", "callgrind", "perf"}[which];
}

const char *profiler_unit(enum profiler which, const struct harness *harness)
{
    return which == PROFILER_RUNTIME ? harness->profiler->unit : (const char *[]){"", "instructions", "s"}[which];
}

GStrv callgrind_words(const char *directory, bool with_stacks)
{
    dumps_watch(directory);
    g_autoptr(GString) place = g_string_new(directory);
    g_string_replace(place, "%", "%%", 0);
    g_autofree char *output = g_strdup_printf("--callgrind-out-file=%s/%%p", place->str);
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    g_strv_builder_add_many(words, "valgrind", "--quiet", "--tool=callgrind", "--trace-children=yes", "--vgdb=no",
                            "--demangle=no", "--compress-pos=no", "--separate-recs=1", output, NULL);
    /* A child inherits its parent's counts, and an exec loses them. A dump writes them out and starts afresh. */
    g_strv_builder_add_many(words, "--dump-before=fork", "--dump-before=fork@*", "--dump-before=vfork",
                            "--dump-before=posix_spawn*", "--dump-before=execve", NULL);
    if (with_stacks)
        g_strv_builder_add(words, "--separate-callers=24");
    return g_strv_builder_end(words);
}

static bool read_file(const char *path, bool (*read)(char *, profile *, GError **), profile *taken, GError **error)
{
    g_autoptr(decoded) content = decode_file(path, MAX_FILE_BYTES, false, error);
    return content && read(content->text->str, taken, error);
}

profile *callgrind_collect(const char *directory, GError **error)
{
    dumps_stop_watching(directory);
    g_autoptr(GPtrArray) names = directory_list(directory, error);
    g_autoptr(profile) taken = profile_new();
    for (guint i = 0; names && i < names->len; i++) {
        g_autofree char *path = g_build_filename(directory, names->pdata[i], NULL);
        if (!read_file(path, read_callgrind, taken, error))
            return NULL;
    }
    return names && (taken->total > 0 || refuse(error, "callgrind counted nothing")) ? g_steal_pointer(&taken) : NULL;
}

/* Such a dump has a dot in its name, and the one at the program's end has none. */
double callgrind_last_dump(const char *directory, GError **error)
{
    dumps_stop_watching(directory);
    g_autoptr(GPtrArray) names = directory_list(directory, error);
    const char *last = NULL;
    for (guint i = 0; names && i < names->len; i++)
        last = strchr(names->pdata[i], '.') ? names->pdata[i] : last;
    g_autofree char *path = last ? g_build_filename(directory, last, NULL) : NULL;
    g_autoptr(profile) taken = profile_new();
    return path && read_file(path, read_callgrind, taken, error) ? taken->total : NAN;
}

static const char *profile_path(const execution *run)
{
    return arena_printf(run->memory, "%s/profile", run->order.request.output);
}

static string_list wrapper_for(const struct profile_run *run)
{
    const char *path = profile_path(run->running);
    if (run->which == PROFILER_PERF)
        return words_join(run->running->memory,
                          WORDS("perf", "record", "--quiet", "--no-buildid-cache", "--no-buildid", "--no-bpf-event",
                                "--event", "cpu-clock", "--freq", "3000", "-g", "--output", path, "--"));
    if (run->which != PROFILER_CALLGRIND)
        return NULL;
    directory_create(path, NULL); /* a failure shows when nothing was written there */
    g_auto(GStrv) words = callgrind_words(path, true);
    return words_join(run->running->memory, (string_list)words);
}

/* Without words if the profile needs no printing. */
static struct command_line printer_for(const struct profile_run *run)
{
    const execution *done = run->running;
    const struct runtime_profiler *runtime = run->build->benchmark->harness->profiler;
    if (run->which == PROFILER_RUNTIME && runtime->print)
        return runtime->print(done->memory, &run->build->site, &done->order.request);
    string_list perf = WORDS("perf", "script", "--input", profile_path(done), "--fields", "period,ip,sym,dso",
                             "--no-inline", "--no-demangle", "--max-stack=32");
    return (struct command_line){.words = run->which == PROFILER_PERF ? words_join(done->memory, perf) : NULL};
}

static profile *collect(const struct profile_run *run, GError **error)
{
    const char *path = profile_path(run->running);
    if (run->which == PROFILER_CALLGRIND)
        return callgrind_collect(path, error);
    bool (*read)(char *, profile *, GError **) = run->which == PROFILER_RUNTIME
                                                     ? run->build->benchmark->harness->profiler->read
                                                 : run->which == PROFILER_PERF ? read_perf_script
                                                                               : read_folded;
    const char *name = run->which == PROFILER_OWN ? "$PROFILE" : "the profile";
    g_autoptr(profile) taken = profile_new();
    bool is_read = run->printing
                       ? read(run->printing->output->str, taken, error)
                       : (g_file_test(path, G_FILE_TEST_EXISTS) || refuse(error, "it did not write %s", name)) &&
                             read_file(path, read, taken, error);
    return is_read && (taken->total > 0 || refuse(error, "%s holds no stacks", name)) ? g_steal_pointer(&taken) : NULL;
}

static void finish(struct job *self)
{
    struct profile_run *run = (struct profile_run *)self;
    if (!run->printing)
        execution_finish(run->running);
    g_autofree char *failure = run->printing && !process_succeeded(run->printing)
                                   ? failure_of_step("printing the profile", run->printing)
                                   : g_strdup(run->running->failure);
    if (failure)
        error_set(&run->error, ERROR_INVALID, "%s", failure);
}

static process *start(struct job *self)
{
    struct profile_run *run = (struct profile_run *)self;
    if (!run->running) {
        run->running = execution_prepare(run->build, &(struct run_order){run->request, .time_limit = run->time_limit});
        run->running->order.wrapper = wrapper_for(run);
        execution_start(run->running);
        if (!run->running->child)
            finish(self);
        return run->running->child;
    }
    struct command_line printer = printer_for(run);
    if (run->error || run->printing || !printer.words)
        return NULL;
    variables_set_all(&run->running->environment, printer.variables);
    run->printing = process_start(
        &(struct launch){NULL, printer.directory ? printer.directory : run->running->directory,
                         run->running->environment, run->time_limit, OUTPUT_READ, .words = printer.words});
    return run->printing;
}

void profile_runs(const GPtrArray *runs, unsigned width)
{
    for (guint i = 0; i < runs->len; i++) {
        struct job *job = runs->pdata[i];
        *job = (struct job){start, finish, job->resource};
    }
    pool_run(runs, width, NULL);
    for (guint i = 0; i < runs->len; i++) {
        struct profile_run *run = runs->pdata[i];
        if (!run->error && interrupted())
            error_set(&run->error, ERROR_INVALID, "interrupted");
        if (!run->error && (run->taken = collect(run, &run->error))) {
            symbols_resolve_alias(run->taken, run->build->site.alias, run->build->site.directory);
            symbols_tidy(run->taken, build_root(run->build));
        }
        g_clear_pointer(&run->printing, process_free);
        g_clear_pointer(&run->running, execution_free);
    }
}
