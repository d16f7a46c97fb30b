#include "run/execute.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "base/files.h"
#include "base/text.h"
#include "read/side.h"
#include "run/failure.h"
#include "run/interrupt.h"
#include "run/variables.h"

/* File times come from a clock that ticks at 100 Hz or more. */
enum { FILE_CLOCK_TICK_MICROSECONDS = 10000 };
/* The kernel counts resident pages in batches, and a shell alone varies by a few hundred KiB. */
#define PEAK_MEMORY_FLOOR ((double)MIB)

void execution_free(execution *done)
{
    g_clear_pointer(&done->child, process_free);
    g_strfreev(done->environment);
    g_free(done->directory);
    g_free(done);
}

static execution *set_up(const struct stage *stage)
{
    const struct benchmark *benchmark = stage->benchmark;
    bool isolate = benchmark->recipe->isolate;
    execution *run = g_new(execution, 1);
    *run = (execution){
        .environment = isolate ? stage_environment(stage, true) : g_strdupv(stage->environment),
        .directory = isolate ? g_build_filename(stage->scratch, "run", NULL) : g_strdup(stage_root(stage)),
        .timeout = benchmark->recipe->timeout > 0 ? benchmark->recipe->timeout : benchmark->session->default_timeout,
    };
    variable_set(&run->environment, "BENCHGATE_OPEN", benchmark->open_pattern ? benchmark->open_pattern : ".");
    if (isolate) {
        tree_remove(run->directory);
        directory_create(run->directory, NULL); /* a failure shows when the command cannot start there */
        variable_set(&run->environment, "HOME", run->directory);
        variable_set(&run->environment, "TMPDIR", run->directory);
    }
    return run;
}

static bool is_stream_name(const char *product)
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

/* Returns the cause of a failure, or NULL. */
static char *prepare_and_run(const struct stage *stage, execution *run, enum output_use output, string_list products)
{
    const struct recipe *recipe = stage->benchmark->recipe;
    if (recipe->prepare) {
        g_autoptr(process) step = process_run(
            &(struct launch){SHELL(recipe->prepare), run->directory, run->environment, run->timeout, OUTPUT_LOG});
        if (!process_succeeded(step))
            return failure_of_step("prepare", step);
    }
    mark_the_start(run, products);
    const char *command = stage->side == BASE && recipe->base_command ? recipe->base_command : recipe->command;
    run->child = process_run(
        &(struct launch){SHELL(command ? command : ":"), run->directory, run->environment, run->timeout, output});
    if (!process_succeeded(run->child) || (stage->sanitizer && has_sanitizer_report(run->child)))
        return failure_of(run->child);
    return NULL;
}

/* Old files go before `prepare`, which may lay out a file for the command to change in place. */
static char *attempt(const struct stage *stage, execution *run, enum output_use output, string_list products)
{
    char *cause = hide_old_products(run, products);
    if (!cause)
        cause = prepare_and_run(stage, run, output, products);
    const char *unwritten = settle_products(run, products);
    return cause || !unwritten ? cause : g_strdup_printf("output not written: %s", unwritten);
}

execution *execute(struct stage *stage, enum output_use output, string_list products)
{
    for (unsigned tries = 0; !interrupted(); tries++) {
        g_autoptr(execution) run = set_up(stage);
        g_autofree char *cause = attempt(stage, run, output, products);
        if (!cause)
            return g_steal_pointer(&run);
        /* A race or a memory error that shows only sometimes is no less real. */
        bool is_finding = run->child && has_sanitizer_report(run->child);
        if (tries == stage->benchmark->recipe->retries || is_finding || interrupted()) {
            stage_fail(stage, g_steal_pointer(&cause));
            break;
        }
        remark(stage->benchmark->notes, "a run of the %s failed and was retried: %s", side_name(stage->side), cause);
    }
    return NULL;
}

static struct series *add_figure(results *out, const char *name, const char *metric, const char *unit, double value)
{
    struct series *series = results_get(out, name, NULL, metric, unit_parse(unit));
    series_add_sample(series, value);
    series_end_run(series);
    return series;
}

static results *figures_of_the_process(const char *name, const struct launch_report *measured)
{
    results *out = results_new();
    add_figure(out, name, METRIC_TIME, "s", measured->wall_seconds);
    add_figure(out, name, METRIC_CPU_TIME, "s", measured->cpu_seconds);
    add_figure(out, name, METRIC_MEMORY, "B", measured->peak_bytes)->floor = PEAK_MEMORY_FLOOR;
    return out;
}

static results *read_what_it_wrote(const struct stage *stage, execution *run, GError **error)
{
    const char *source = stage->benchmark->recipe->read;
    struct read_options options = *stage->benchmark->session->reading;
    options.samples_are_runs = false;
    options.not_before = run->started;
    if (is_stream_name(source))
        return read_bytes(g_str_equal(source, "stderr") ? g_string_new(run->child->errors->str)
                                                        : g_steal_pointer(&run->child->output),
                          g_str_equal(source, "stderr") ? "stderr" : "stdout", &options, error);
    g_autofree char *path = variables_path(source, run->environment, run->directory);
    return read_side(path, &options, error);
}

results *measure_once(struct stage *stage)
{
    const char *source = stage->benchmark->recipe->read;
    enum output_use output = !source                         ? OUTPUT_DISCARD
                             : g_str_equal(source, "stderr") ? OUTPUT_KEEP
                             : is_stream_name(source)        ? OUTPUT_READ
                                                             : OUTPUT_LOG;
    g_autoptr(execution) run = execute(stage, output, (const char *[]){source, NULL});
    if (!run)
        return NULL;
    if (!source)
        return figures_of_the_process(stage->benchmark->name, &run->child->measured);

    g_autoptr(GError) error = NULL;
    results *found = read_what_it_wrote(stage, run, &error);
    if (!found && stage->benchmark->open_pattern)
        return results_new(); /* the filter may be to blame */
    if (!found)
        stage_fail(stage, g_strdup_printf("its results could not be read: %s", error->message));
    /* Whatever one command ran shared that moment's load, so even several forks are one round. */
    for (guint i = 0; found && i < found->series->len; i++)
        series_join_into_one_run(results_at(found, i));
    return found;
}
