#include "run/repeat.h"

#include <math.h>

#include "run/execute.h"
#include "run/interrupt.h"
#include "run/machine.h"
#include "run/progress.h"

enum { JOBS = 10, RUNS_PER_JOB = 5 };

static results *run_job(struct stage *stage, unsigned number, GError **error)
{
    g_autoptr(results) job = results_new();
    for (unsigned run = 0; run < RUNS_PER_JOB; run++) {
        progress_update((double)(number * RUNS_PER_JOB + run) / (JOBS * RUNS_PER_JOB), NAN, "calibrating: job %u of %d",
                        number + 1, JOBS);
        g_autoptr(results) found = measure_once(stage);
        if (!found || !results_absorb(job, found, error))
            return NULL;
    }
    machine_describe(job);
    return g_steal_pointer(&job);
}

bool repeat_as_jobs(session *work, double budget, unsigned fewest, GPtrArray *jobs, GError **error)
{
    const struct recipe *recipe = work->plan->recipes->pdata[0];
    struct benchmark *benchmark = benchmark_new(work, recipe, recipe->name);
    g_ptr_array_add(work->benchmarks, benchmark);
    struct stage *stage = &benchmark->stages[CANDIDATE];
    stage_init(stage, benchmark, CANDIDATE, NULL);

    double start = seconds_now();
    g_autoptr(results) warm_up = measure_once(stage);
    while (warm_up && jobs->len < JOBS &&
           (jobs->len < fewest || (seconds_now() - start) * (jobs->len + 1) / jobs->len <= budget)) {
        results *job = run_job(stage, jobs->len, error);
        if (!job)
            break;
        g_ptr_array_add(jobs, job);
    }
    progress_end();
    if (*error)
        return false;
    if (!stage_is_sound(stage))
        return refuse(error, "the command failed: %s", stage->cause);
    return jobs->len >= fewest ||
           refuse(error, "interrupted after %u of the %u jobs that a calibration needs", jobs->len, fewest);
}
