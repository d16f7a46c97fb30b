#include "build/steps.h"

#include "base/error.h"
#include "base/files.h"
#include "build/pool.h"
#include "build/redirect.h"
#include "environment/variables.h"
#include "process/failure.h"

#define DEFAULT_BUILD_TIMEOUT 600.0

struct build_job {
    struct job job;
    struct build *build;
    const struct step *step;
    process *child;
    const char *trace_log; /* of the running step, or NULL */
    bool is_untraceable;
    GError *error; /* the driver's */
};

static process *start_step(struct job *self)
{
    struct build_job *job = (struct build_job *)self;
    struct build *build = job->build;
    job->step = build_is_sound(build) && !job->error ? g_queue_pop_head(&build->site.steps) : NULL;
    if (!job->step)
        return NULL;
    const struct command_line *line = &job->step->command;
    double timeout = build->benchmark->recipe->build_timeout;
    g_autofree char *title =
        g_strdup_printf("%s of %s for the %s", job->step->title, build->benchmark->name, build->side->settings->name);
    g_auto(GStrv) environment = g_strdupv(build->environment);
    redirect_search_paths(build->side, &environment);
    variables_set_all(&environment, line->variables);
    /* A driver's build tool has a cache of its own. */
    bool is_traced = build->benchmark->recipe->build && !job->is_untraceable;
    job->trace_log = is_traced ? workspace_new_place(build->side->workspace) : NULL;
    job->child = process_start(&(struct launch){
        line->script, line->directory ? line->directory : build->site.directory, environment,
        timeout > 0 ? timeout : DEFAULT_BUILD_TIMEOUT, job->step->then ? OUTPUT_READ : OUTPUT_LOG, .words = line->words,
        .wrapper = is_traced ? footprint_wrapper(build->site.memory, job->trace_log) : NULL, .log_title = title,
        .echoes = build->side->workspace->is_verbose});
    return job->child;
}

static char *failure_with_advice(const struct step *step, const process *child)
{
    g_autofree char *cause = failure_of_step(step->title, child);
    return step->advice ? g_strdup_printf("%s; %s", cause, step->advice) : g_steal_pointer(&cause);
}

/* Returns false if the step may have failed only for being traced, and is queued again. */
static bool keep_footprint(struct build_job *job, const process *child)
{
    struct build *build = job->build;
    build->footprint = footprint_new();
    footprint_add_log(build->footprint, job->trace_log);
    job->is_untraceable = !process_succeeded(child) && build->footprint->was_disturbed;
    if (job->is_untraceable || build->footprint->was_refused)
        g_clear_pointer(&build->footprint, footprint_free);
    if (job->is_untraceable)
        g_queue_push_head(&build->site.steps, (void *)job->step);
    return !job->is_untraceable;
}

static void finish_step(struct job *self)
{
    struct build_job *job = (struct build_job *)self;
    const struct step *step = job->step;
    g_autoptr(process) child = g_steal_pointer(&job->child);
    if (job->trace_log && !keep_footprint(job, child))
        return;
    g_autofree char *failure = process_succeeded(child) ? NULL : failure_with_advice(step, child);
    struct step_outcome outcome = {child->output->str, failure, child->measured.wall_seconds};
    if (failure && !step->may_fail)
        build_fail(job->build, g_steal_pointer(&failure));
    else if (step->then)
        step->then(&job->build->site, &outcome, step->subject, &job->error);
}

/* Of one length for all sides, since the length of a program's path moves its stack. */
static const char *lasting_work_directory(const struct build *build)
{
    g_autofree char *both = g_strconcat(build->side->settings->name, "\n", build->benchmark->name, NULL);
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, both, -1);
    digest[8] = '\0';
    return workspace_lasting_place(build->side->workspace, digest);
}

static void begin(struct build_job *job)
{
    struct build *build = job->build;
    bool has_driver = build->benchmark->recipe->harness;
    if (has_driver && build->side->is_lasting)
        build->site.work = lasting_work_directory(build);
    if ((!has_driver || is_directory(build->site.directory)) && directory_create(build->site.work, &job->error))
        build->benchmark->harness->build(&build->site, &job->error);
}

static void conclude(struct build_job *job, GError **error)
{
    const struct build *build = job->build;
    if (error_is(job->error, ERROR_TOOLCHAIN) && !side_is_base(build->side) && error && !*error)
        error_set(error, ERROR_TOOLCHAIN, "the benchmarks of %s cannot be built: %s", build->benchmark->harness->title,
                  job->error->message);
    if (job->error)
        build_fail(job->build, g_strdup(job->error->message));
    g_clear_error(&job->error);
}

bool run_build_steps(const GPtrArray *builds, unsigned width, GError **error)
{
    g_autoptr(GPtrArray) jobs = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < builds->len; i++) {
        struct build_job *job = g_new(struct build_job, 1);
        *job = (struct build_job){{start_step, finish_step, NULL}, .build = builds->pdata[i]};
        g_ptr_array_add(jobs, job);
        begin(job);
    }
    pool_run(jobs, width, "building");
    for (guint i = 0; i < jobs->len; i++)
        conclude(jobs->pdata[i], error);
    return !error || !*error;
}
