#include "build/execute.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "base/files.h"
#include "base/interrupt.h"
#include "base/text.h"
#include "build/redirect.h"
#include "build/script.h"
#include "build/service.h"
#include "build/stand_in.h"
#include "environment/variables.h"
#include "process/failure.h"

/* File times come from a clock that ticks at 100 Hz or more. */
enum { FILE_CLOCK_TICK_MICROSECONDS = 10000 };

void execution_free(execution *done)
{
    g_clear_pointer(&done->child, process_free);
    g_clear_pointer(&done->service, process_free);
    if (done->order.request.output)
        tree_remove(done->order.request.output);
    g_ptr_array_unref(done->trace_logs);
    g_ptr_array_unref(done->hidden_files);
    arena_free(done->memory);
    g_strfreev(done->environment);
    g_free(done->directory);
    g_free(done->failure);
    g_free(done);
}

/* All have one length: the size of the arguments moves the stack, and so the timings. */
static const char *new_output_directory(const struct build *build)
{
    const char *path = workspace_new_place(build->side->workspace);
    directory_create(path, NULL); /* a failure shows when nothing can be written there */
    return path;
}

static enum output_use output_for(const char *source)
{
    if (!source)
        return OUTPUT_DISCARD;
    return g_str_equal(source, "stderr") ? OUTPUT_KEEP : is_stream_name(source) ? OUTPUT_READ : OUTPUT_LOG;
}

static void ask_the_driver(execution *run)
{
    const struct benchmark *benchmark = run->build->benchmark;
    struct run_order *order = &run->order;
    bool is_plain = benchmark->harness == &harness_command;
    if (!is_plain || order->request.purpose == PURPOSE_COUNT || order->request.purpose == PURPOSE_PROFILE)
        order->request.output = new_output_directory(run->build);
    run->line = benchmark->harness->run(run->memory, &run->build->site, &order->request);
    if (!order->reads_results)
        return;
    order->output = output_for(run->line.results);
    order->products = is_plain ? words_join(run->memory, WORDS(run->line.results)) : NULL;
}

static execution *set_up(const struct build *build, const struct run_order *order)
{
    const struct recipe *recipe = build->benchmark->recipe;
    execution *run = g_new(execution, 1);
    *run = (execution){
        .build = build,
        .order = *order,
        .memory = arena_new(),
        .trace_logs = g_ptr_array_new(),
        .hidden_files = g_ptr_array_new_with_free_func((GDestroyNotify)stand_in_free),
        .environment = recipe->isolate ? build_environment(build, true) : g_strdupv(build->environment),
        .directory = recipe->isolate ? g_build_filename(build->scratch, "run", NULL) : g_strdup(build->site.directory),
        .timeout = recipe->timeout > 0 ? recipe->timeout : build->side->workspace->default_timeout,
    };
    ask_the_driver(run);
    redirect_search_paths(build->side, &run->environment);
    if (recipe->harness) /* so that nothing but its files can set a side apart */
        variable_set(&run->environment, "SIDE", NULL);
    if (order->footprint) /* Node would read files through io_uring, unseen */
        variable_set(&run->environment, "UV_USE_IO_URING", "0");
    variables_set_all(&run->environment, run->line.variables);
    variables_set_all(&run->environment, order->variables);
    if (order->time_limit > 0)
        run->timeout = order->time_limit;
    if (recipe->isolate) {
        tree_remove(run->directory);
        directory_create(run->directory, NULL); /* a failure shows when the command cannot start there */
        variable_set(&run->environment, "HOME", run->directory);
        variable_set(&run->environment, "TMPDIR", run->directory);
    }
    return run;
}

string_list execution_tracer(execution *run)
{
    if (!run->order.footprint)
        return NULL;
    const char *log = workspace_new_place(run->build->side->workspace);
    g_ptr_array_add(run->trace_logs, (char *)log);
    return footprint_wrapper(run->memory, log);
}

bool is_stream_name(const char *product)
{
    return g_str_equal(product, "-") || g_str_equal(product, "stdout") || g_str_equal(product, "stderr");
}

/* An old file is moved aside, not deleted, so that it is still there if the command fails to write a new one. */
static bool is_older_than_the_session(const execution *run, const struct stat *status)
{
    struct timespec began = run->build->side->workspace->began, changed = status->st_mtim;
    return changed.tv_sec < began.tv_sec || (changed.tv_sec == began.tv_sec && changed.tv_nsec < began.tv_nsec);
}

/* A file that was there before the session is the user's, and comes back after each run. */
static char *hide_old_products(execution *run, string_list products)
{
    for (; products && *products; products++) {
        g_autofree char *path = variables_path(*products, run->environment, run->directory);
        struct stat status;
        if (is_stream_name(*products) || strpbrk(*products, "*?[") || stat(path, &status) != 0 ||
            !S_ISREG(status.st_mode))
            continue;
        stand_in *place = is_older_than_the_session(run, &status) ? stand_in_new(path) : NULL;
        if (place)
            g_ptr_array_add(run->hidden_files, place);
        if (place ? !stand_in_put(place, NULL) : unlink(path) != 0)
            return g_strdup_printf("cannot move the old %s out of the way: %s", *products, g_strerror(errno));
    }
    return NULL;
}

/* A directory or a glob is not hidden: only its files that change from now on are read. */
static void mark_the_start(execution *run, string_list products)
{
    for (; products && *products; products++) {
        g_autofree char *path = variables_path(*products, run->environment, run->directory);
        if (!is_stream_name(*products) && (is_directory(path) || strpbrk(*products, "*?["))) {
            run->started = g_get_real_time();
            g_usleep(2UL * FILE_CLOCK_TICK_MICROSECONDS);
        }
    }
}

static const char *first_unwritten(const execution *run, string_list products)
{
    for (; products && *products; products++) {
        g_autofree char *path = variables_path(*products, run->environment, run->directory);
        if (!is_stream_name(*products) && !strpbrk(*products, "*?[") && !g_file_test(path, G_FILE_TEST_EXISTS))
            return *products;
    }
    return NULL;
}

/* Old files go before `prepare`, which may lay out a file for the command to change in place. */
execution *execution_prepare(const struct build *build, const struct run_order *order)
{
    execution *run = set_up(build, order);
    const char *prepare = build->benchmark->recipe->prepare;
    run->failure = interrupted() ? g_strdup("interrupted") : hide_old_products(run, run->order.products);
    if (prepare && !run->failure) {
        g_autoptr(process) step = process_run(&(struct launch){prepare, run->directory, run->environment, run->timeout,
                                                               .output = OUTPUT_LOG, .wrapper = execution_tracer(run)});
        run->failure = process_succeeded(step) ? NULL : failure_of_step("prepare", step);
    }
    const char *service = build->benchmark->recipe->service;
    if (service && !run->failure) {
        /* Without a shell above it, the service gets all its time to shut down. */
        g_autofree char *command = g_strconcat(is_one_program(service) ? "exec " : "", service, NULL);
        run->failure = service_start(run, command);
    }
    if (!run->failure)
        mark_the_start(run, run->order.products);
    return run;
}

void execution_start(execution *run)
{
    if (run->failure)
        return;
    run->child = process_start(&(struct launch){
        run->line.script, run->line.directory ? run->line.directory : run->directory, run->environment, run->timeout,
        run->order.output, .words = run->line.words, .watched = run->order.watched, .duet = run->order.duet,
        .counted = run->order.counted, .wrapper = run->order.footprint ? execution_tracer(run) : run->order.wrapper,
        .companion = run->service});
}

void execution_finish(execution *run)
{
    if (run->child) {
        process_finish(run->child);
        if (!process_succeeded(run->child) || (run->build->sanitizer && has_sanitizer_report(run->child)))
            run->failure = failure_of(run->child);
    }
    char *lost_service = run->service ? service_stop(run) : NULL;
    if (lost_service) { /* the command's failure would only be a symptom */
        g_free(run->failure);
        run->failure = lost_service;
    }
    for (guint i = 0; i < run->trace_logs->len; i++)
        footprint_add_log(run->order.footprint, run->trace_logs->pdata[i]);
    if (run->order.footprint && run->child)
        run->order.footprint->peak_bytes = MAX(run->order.footprint->peak_bytes, run->child->measured.peak_bytes);
    const char *unwritten = first_unwritten(run, run->order.products);
    if (unwritten && !run->failure)
        run->failure = g_strdup_printf("output not written: %s", unwritten);
}

static execution *attempt(const struct build *build, const struct run_order *order)
{
    execution *run = execution_prepare(build, order);
    execution_start(run);
    execution_finish(run);
    return run;
}

static bool has_timed_out(const execution *run)
{
    return run->child && run->child->ending == TIMED_OUT;
}

/* A command that fails only for being traced loses its shortcuts, and nothing else. */
static execution *attempt_without_blaming_it(const struct build *build, const struct run_order *order)
{
    g_autoptr(execution) run = attempt(build, order);
    if (!run->failure || !order->footprint || interrupted() ||
        !(order->footprint->was_disturbed || (has_timed_out(run) && order->time_limit == 0)))
        return g_steal_pointer(&run);
    text_replace(&order->footprint->incomplete, "fails when it is traced");
    g_clear_pointer(&run, execution_free);
    struct run_order untraced = *order;
    untraced.footprint = NULL;
    return attempt(build, &untraced);
}

execution *execute(const struct build *build, const struct run_order *order, GPtrArray *notes)
{
    for (unsigned tries = 0;; tries++) {
        g_autoptr(execution) run = attempt_without_blaming_it(build, order);
        /* A race or a memory error that shows only sometimes is no less real. */
        if (!run->failure || tries == build->benchmark->recipe->retries || interrupted() ||
            (order->time_limit > 0 && has_timed_out(run)) || (run->child && has_sanitizer_report(run->child)))
            return g_steal_pointer(&run);
        remark(notes, "a run of the %s failed and was retried: %s", build->side->settings->name, run->failure);
    }
}
