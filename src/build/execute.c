#include "build/execute.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "base/files.h"
#include "base/interrupt.h"
#include "base/text.h"
#include "build/service.h"
#include "environment/variables.h"
#include "process/failure.h"

/* File times come from a clock that ticks at 100 Hz or more. */
enum { FILE_CLOCK_TICK_MICROSECONDS = 10000 };

void execution_free(execution *done)
{
    g_clear_pointer(&done->child, process_free);
    g_clear_pointer(&done->service, process_free);
    g_strfreev(done->environment);
    g_free(done->directory);
    g_free(done->failure);
    g_free(done);
}

static execution *set_up(const struct build *build, const struct run_order *order)
{
    const struct benchmark *benchmark = build->benchmark;
    bool isolate = benchmark->recipe->isolate;
    execution *run = g_new(execution, 1);
    *run = (execution){
        .build = build,
        .order = *order,
        .environment = isolate ? build_environment(build, true) : g_strdupv(build->environment),
        .directory = isolate ? g_build_filename(build->scratch, "run", NULL) : g_strdup(build_root(build)),
        .timeout =
            benchmark->recipe->timeout > 0 ? benchmark->recipe->timeout : build->side->workspace->default_timeout,
    };
    variable_set(&run->environment, "BENCHGATE_OPEN", order->open_names ? order->open_names : ".");
    for (string_list each = order->variables; each && *each; each++) {
        g_autofree char *name = g_strndup(*each, strcspn(*each, "="));
        variable_set(&run->environment, name, *each + strlen(name) + 1);
    }
    if (order->time_limit > 0)
        run->timeout = order->time_limit;
    if (isolate) {
        tree_remove(run->directory);
        directory_create(run->directory, NULL); /* a failure shows when the command cannot start there */
        variable_set(&run->environment, "HOME", run->directory);
        variable_set(&run->environment, "TMPDIR", run->directory);
    }
    return run;
}

bool is_stream_name(const char *product)
{
    return g_str_equal(product, "-") || g_str_equal(product, "stdout") || g_str_equal(product, "stderr");
}

static char *hiding_place(const char *path)
{
    g_autofree char *directory = g_path_get_dirname(path), *name = g_path_get_basename(path);
    return g_strdup_printf("%s/.%s.before-benchgate", directory, name);
}

/* An old file is moved aside, not deleted, so that it is still there if the command fails to write a new one. */
static char *hide_old_products(const execution *run, string_list products)
{
    for (; products && *products; products++) {
        g_autofree char *path = variables_path(*products, run->environment, run->directory),
                        *hidden = hiding_place(path);
        if (is_stream_name(*products) || strpbrk(*products, "*?["))
            continue;
        if (g_file_test(path, G_FILE_TEST_IS_REGULAR) && rename(path, hidden) != 0)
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

/* Returns the first product that was not written. */
static const char *settle_products(const execution *run, string_list products)
{
    const char *unwritten = NULL;
    for (; products && *products; products++) {
        g_autofree char *path = variables_path(*products, run->environment, run->directory),
                        *hidden = hiding_place(path);
        if (is_stream_name(*products) || strpbrk(*products, "*?["))
            continue;
        if (g_file_test(path, G_FILE_TEST_EXISTS)) {
            unlink(hidden);
        } else {
            rename(hidden, path);
            unwritten = unwritten ? unwritten : *products;
        }
    }
    return unwritten;
}

#define SIMPLE_COMMAND "^\\s*\"?(\\$\\{?(BIN|ROOT|D)\\b|[\\w./])[^\\s=;&|()`]*(\\s(>&\\d|[^;&|()`\\n])*)?$"
#define SHELL_WORDS                                                                                                    \
    ". alias bg break cd command continue echo eval exec exit export false fg getopts hash jobs kill local printf "    \
    "pwd read readonly return set shift source test time times trap true type ulimit umask unalias unset wait"

static bool is_one_program(const char *command)
{
    static GRegex *simple;
    if (!simple)
        simple = g_regex_new(SIMPLE_COMMAND, G_REGEX_RAW, 0, NULL);
    const char *start = command + strspn(command, " \t\"");
    g_autofree char *first = g_strndup(start, strcspn(start, " \t\"<>"));
    return g_regex_match(simple, command, 0, NULL) && !text_is_one_of(first, SHELL_WORDS) &&
           !text_consists_of(first, DIGITS);
}

/* A program that takes the shell's place leaves its figures behind to the last. That also saves a fork, so it is done
 * for all sides or for none. */
static bool can_replace_the_shell(const struct build *build)
{
    const suite *stated = build->side->workspace->suite;
    for (guint i = 0; i < stated->sides->len; i++) {
        const char *own = suite_side(stated, i)->command;
        if (!is_one_program(own ? own : build->benchmark->recipe->command))
            return false;
    }
    return true;
}

/* Old files go before `prepare`, which may lay out a file for the command to change in place. */
execution *execution_prepare(const struct build *build, const struct run_order *order)
{
    execution *run = set_up(build, order);
    const char *prepare = build->benchmark->recipe->prepare;
    run->failure = interrupted() ? g_strdup("interrupted") : hide_old_products(run, order->products);
    if (prepare && !run->failure) {
        g_autoptr(process) step = process_run(
            &(struct launch){prepare, run->directory, run->environment, run->timeout, .output = OUTPUT_LOG});
        run->failure = process_succeeded(step) ? NULL : failure_of_step("prepare", step);
    }
    const char *service = build->benchmark->recipe->service;
    if (service && !run->failure) {
        /* Without a shell above it, the service gets all its time to shut down. */
        g_autofree char *command = g_strconcat(is_one_program(service) ? "exec " : "", service, NULL);
        run->failure = service_start(run, command);
    }
    if (!run->failure)
        mark_the_start(run, order->products);
    return run;
}

void execution_start(execution *run)
{
    if (run->failure)
        return;
    const char *own = build_command(run->build);
    g_autofree char *command = run->order.command ? g_strdup(run->order.command)
                               : own ? g_strconcat(can_replace_the_shell(run->build) ? "exec " : "", own, NULL)
                                     : g_strdup(":");
    run->child = process_start(&(struct launch){command, run->directory, run->environment, run->timeout,
                                                run->order.output, .watched = run->order.watched,
                                                .duet = run->order.duet, .counted = run->order.counted,
                                                .wrapper = run->order.wrapper, .companion = run->service});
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
    const char *unwritten = settle_products(run, run->order.products);
    if (unwritten && !run->failure)
        run->failure = g_strdup_printf("output not written: %s", unwritten);
}

execution *execute(const struct build *build, const struct run_order *order, GPtrArray *notes)
{
    for (unsigned tries = 0;; tries++) {
        g_autoptr(execution) run = execution_prepare(build, order);
        execution_start(run);
        execution_finish(run);
        /* A race or a memory error that shows only sometimes is no less real. */
        if (!run->failure || tries == build->benchmark->recipe->retries || interrupted() ||
            (run->child && has_sanitizer_report(run->child)))
            return g_steal_pointer(&run);
        remark(notes, "a run of the %s failed and was retried: %s", build->side->settings->name, run->failure);
    }
}
