#include "measure/timer.h"

#include <math.h>

#include "base/interrupt.h"
#include "environment/variables.h"
#include "measure/driver_rows.h"
#include "process/relay.h"
#include "read/side.h"

/* The kernel counts resident pages in batches, and a shell alone varies by a few hundred KiB. */
#define PEAK_MEMORY_FLOOR ((double)MIB)

static struct series *add_figure(results *out, const char *name, const char *metric, const char *unit, double value)
{
    struct series *series = results_get(out, name, NULL, metric, unit_parse(unit));
    series_add_sample(series, value);
    series_end_run(series);
    return series;
}

static results *figures_of_the_process(const char *name, const struct usage *measured)
{
    results *out = results_new();
    add_figure(out, name, METRIC_TIME, "s", measured->wall_seconds);
    add_figure(out, name, METRIC_CPU_TIME, "s", measured->cpu_seconds);
    add_figure(out, name, METRIC_MEMORY, "B", measured->peak_bytes)->floor = PEAK_MEMORY_FLOOR;
    return out;
}

static results *read_what_it_wrote(execution *run, struct read_options options, GError **error)
{
    const char *source = run->line.results;
    options.samples_are_runs = false;
    options.not_before = run->started;
    if (g_str_equal(source, "stderr"))
        return read_bytes(g_string_new(run->child->errors->str), source, &options, error);
    if (is_stream_name(source))
        return read_bytes(g_steal_pointer(&run->child->output), "stdout", &options, error);
    g_autofree char *path = run->build->benchmark->recipe->harness
                                ? g_strdup(source)
                                : variables_path(source, run->environment, run->directory);
    return read_side(path, &options, error);
}

/* In a duet the wait is half of the time, so the errors in measuring it would count. CPU time has none. */
static void add_paces(results *found, const struct usage *usage, bool in_duet)
{
    double unwaited = in_duet ? usage->cpu_seconds + usage->asleep_seconds : usage->unwaited_seconds;
    struct pace pace = {CLAMP(unwaited / usage->wall_seconds, LEAST_SHARE, 1),
                        usage->cpu_seconds / usage->wall_seconds};
    for (guint i = 0; !isnan(unwaited) && i < found->series->len; i++) {
        struct series *series = results_at(found, i);
        if (!unit_is_timed(series->unit) || g_str_equal(series->metric, METRIC_CPU_TIME))
            continue;
        series->paces = g_array_new(FALSE, FALSE, sizeof pace);
        g_array_append_vals(series->paces, &pace, (guint)series_run_count(series));
    }
}

static void learn_cpu_usage(struct side_runs *side, const struct usage *usage)
{
    struct cpu_usage seen = {usage->parallelism, 1 - usage->unwaited_seconds / usage->wall_seconds,
                             usage->asleep_seconds / usage->unwaited_seconds};
    if (!isnan(usage->unwaited_seconds))
        g_array_append_val(side->cpu_usage, seen);
}

/* Of a run that succeeded. */
static results *results_of(const struct timer *self, struct side_runs *side, execution *run, GError **error)
{
    const struct benchmark *benchmark = side->build->benchmark;
    bool has_driver = benchmark->recipe->harness;
    results *found = run->line.results
                         ? read_what_it_wrote(run, has_driver ? (struct read_options){0} : *self->reading, error)
                         : figures_of_the_process(benchmark->name, &run->child->measured);
    if (!found)
        return NULL;
    if (has_driver)
        keep_asked_rows(found, side->batch, run->order.request.rows);
    else if (benchmark->recipe->section)
        results_name_the_unnamed(found, benchmark->name);
    /* Whatever one command ran shared that moment's load, so even several forks are one round. */
    for (guint i = 0; i < found->series->len; i++) {
        series_forget_rounds(results_at(found, i));
        series_join_into_one_run(results_at(found, i));
    }
    add_paces(found, &run->child->measured, run->order.duet);
    if (run->order.watched && !run->order.duet)
        learn_cpu_usage(side, &run->child->measured);
    if (run->order.watched && isnan(run->child->measured.unwaited_seconds))
        remark(side->notes, "plain wall time was used: this kernel does not show the wait for a CPU, or there were too "
                            "many threads to watch");
    return found;
}

static results *take(const struct timer *self, struct side_runs *side, const struct run_order *asked)
{
    struct run_order order = *asked;
    order.reads_results = true;
    /* A service's work would pass for a neighbour's, and be taken off the time. */
    order.watched =
        !self->plain_wall && !side->build->benchmark->recipe->service && order.request.purpose == PURPOSE_TIME;
    double start = seconds_now();
    g_autoptr(execution) run = execute(side->build, &order, side->notes);
    side->last_seconds = seconds_now() - start;
    if (order.footprint) /* each stop costs the command about as much again as it costs the tracer */
        side->last_seconds = fmax(side->last_seconds - 2 * order.footprint->tracer_seconds, side->last_seconds / 4);
    side->last_cpu_seconds = run->child ? run->child->measured.cpu_seconds : 0;
    side->was_cut_off = run->child && run->child->ending == TIMED_OUT && run->timeout == order.time_limit;
    side->is_silent = false;
    if (run->failure) {
        status_fail(&side->status, g_steal_pointer(&run->failure));
        return NULL;
    }
    g_autoptr(GError) error = NULL;
    results *found = results_of(self, side, run, &error);
    side->is_silent = !found;
    if (!found)
        status_fail(&side->status, g_strdup_printf("its results could not be read: %s", error->message));
    return found;
}

/* The others' turns are a wait like any other. */
static void finish_in_a_relay(const GPtrArray *children)
{
    g_autofree double *seconds = g_new(double, children->len);
    relay_run((process *const *)children->pdata, children->len, seconds);
    for (guint i = 0; i < children->len; i++)
        ((process *)children->pdata[i])->measured.unwaited_seconds = seconds[i];
}

static void start_together(const struct overlapped_run *run, unsigned turn, GPtrArray *executions, GPtrArray *children)
{
    struct duet duet = duet_open(turn, recipe_reports_rows(run->sides[0]->build->benchmark->recipe));
    guint first = executions->len;
    for (size_t i = 0; i < run->count; i++) {
        struct run_order order = {run->orders[i].request, .reads_results = true, .watched = !run->is_relay,
                                  .duet = run->is_relay ? NULL : &duet};
        g_ptr_array_add(executions, execution_prepare(run->sides[i]->build, &order));
    }
    for (guint i = first; i < executions->len; i++) {
        execution *each = executions->pdata[i];
        execution_start(each);
        if (each->child)
            g_ptr_array_add(children, each->child);
    }
    duet_close(&duet);
}

static void read_together(const struct timer *self, struct overlapped_run *run, execution *const *executions)
{
    for (size_t i = 0; i < run->count; i++) {
        execution *done = executions[i];
        execution_finish(done);
        g_autoptr(GError) error = NULL;
        run->found[i] = done->failure ? NULL : results_of(self, run->sides[i], done, &error);
        if (!run->found[i] && !run->failure)
            run->failure = g_strdup_printf("the %s failed when the sides overlapped: %s",
                                           done->build->side->settings->name, error ? error->message : done->failure);
    }
}

static void take_together(const struct timer *self, struct overlapped_run *runs, size_t count, unsigned turn)
{
    g_autoptr(GPtrArray) executions = g_ptr_array_new_with_free_func((GDestroyNotify)execution_free),
                         children = g_ptr_array_new();
    for (unsigned i = 0; i < count; i++)
        start_together(&runs[i], turn + i, executions, children);
    if (runs->is_relay)
        finish_in_a_relay(children);
    else
        process_finish_all((process *const *)children->pdata, children->len);
    for (size_t i = 0, first = 0; i < count; first += runs[i++].count)
        read_together(self, &runs[i], (execution *const *)executions->pdata + first);
}

struct timer timer_of_processes(const struct read_options *reading, bool plain_wall)
{
    return (struct timer){take, take_together, reading, plain_wall};
}
