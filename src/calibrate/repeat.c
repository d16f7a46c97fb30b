#include "calibrate/repeat.h"

#include <math.h>

#include "base/interrupt.h"
#include "base/progress.h"
#include "environment/machine.h"

enum { JOBS = 10, RUNS_PER_JOB = 5 };

static results *run_job(const struct timer *timer, struct side_runs *side, unsigned number, GError **error)
{
    g_autoptr(results) job = results_new();
    for (unsigned run = 0; run < RUNS_PER_JOB; run++) {
        progress_update((double)(number * RUNS_PER_JOB + run) / (JOBS * RUNS_PER_JOB), NAN, "calibrating: job %u of %d",
                        number + 1, JOBS);
        g_autoptr(results) found = timer->take(timer, side, &(struct run_order){.request.purpose = PURPOSE_TIME});
        if (!found || !results_absorb(job, found, error))
            return NULL;
    }
    machine_describe(job);
    return g_steal_pointer(&job);
}

bool repeat_as_jobs(struct workspace *workspace, const struct read_options *reading, double budget, unsigned fewest,
                    GPtrArray *jobs, GError **error)
{
    const struct recipe *recipe = workspace->suite->recipes->pdata[0];
    workspace_add(workspace, recipe, recipe->name);
    g_autoptr(built_side) built = side_in_directory(workspace, suite_side(workspace->suite, CANDIDATE), ".");
    struct timer timer = timer_of_processes(reading, true);
    g_autoptr(GPtrArray) batches = batches_of(&built, 1, NULL);
    struct side_runs side;
    side_runs_init(&side, batches->pdata[0], 0);

    double start = seconds_now();
    g_autoptr(results) warm_up = timer.take(&timer, &side, &(struct run_order){.request.purpose = PURPOSE_TIME});
    while (warm_up && jobs->len < JOBS &&
           (jobs->len < fewest || (seconds_now() - start) * (jobs->len + 1) / jobs->len <= budget)) {
        results *job = run_job(&timer, &side, jobs->len, error);
        if (!job)
            break;
        g_ptr_array_add(jobs, job);
    }
    progress_end();
    if (!*error && !side_runs_is_sound(&side))
        error_set(error, ERROR_INVALID, "the command failed: %s", side.status.cause);
    side_runs_clear(&side);
    if (*error)
        return false;
    return jobs->len >= fewest ||
           refuse(error, "interrupted after %u of the %u jobs that a calibration needs", jobs->len, fewest);
}
