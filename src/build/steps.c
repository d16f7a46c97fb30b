#include "build/steps.h"

#include "base/error.h"
#include "base/files.h"
#include "build/pool.h"
#include "environment/variables.h"
#include "process/failure.h"

#define DEFAULT_BUILD_TIMEOUT 600.0

struct build_job {
    struct job job;
    struct build *build;
    const struct step *step;
    process *child;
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
    variables_set_all(&environment, line->variables);
    job->child = process_start(&(struct launch){line->script, line->directory ? line->directory : build->site.directory,
                                                environment, timeout > 0 ? timeout : DEFAULT_BUILD_TIMEOUT,
                                                job->step->then ? OUTPUT_READ : OUTPUT_LOG, .words = line->words,
                                                .log_title = title, .echoes = build->side->workspace->is_verbose});
    return job->child;
}

static char *failure_with_advice(const struct step *step, const process *child)
{
    g_autofree char *cause = failure_of_step(step->title, child);
    return step->advice ? g_strdup_printf("%s; %s", cause, step->advice) : g_steal_pointer(&cause);
}

static void finish_step(struct job *self)
{
    struct build_job *job = (struct build_job *)self;
    const struct step *step = job->step;
    g_autoptr(process) child = g_steal_pointer(&job->child);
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
