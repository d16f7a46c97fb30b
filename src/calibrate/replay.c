#include "calibrate/replay.h"

#include <math.h>

#include "judge/verdict.h"

/* Bounds the work for large suites; every job still takes part. */
enum { MOST_ROW_TRIALS = 20000 };

enum direction { FORWARD = 1, BACKWARD = 2 };

/* The judging is symmetric: an improvement is a regression with the sides swapped. */
static unsigned alarms_of(const struct question *question, bootstrap *resampler)
{
    struct evidence evidence = weigh(question, resampler);
    enum benchgate_verdict verdict = verdict_of(&evidence);
    evidence_clear(&evidence);
    return verdict == BENCHGATE_REGRESSION ? FORWARD : verdict == BENCHGATE_IMPROVEMENT ? BACKWARD : 0;
}

static size_t count_of(unsigned alarms)
{
    return (size_t)((alarms & FORWARD) != 0) + ((alarms & BACKWARD) != 0);
}

static void replay_pair(const study *all, size_t base, size_t candidate, bootstrap *resampler, struct replay *out)
{
    unsigned calibrated = 0, uncalibrated = 0;
    for (guint i = 0; i < all->subjects->len; i++) {
        const struct subject *subject = study_subject(all, i);
        struct question question = {subject->jobs[base].series, subject->jobs[candidate].series, subject->policy,
                                    .alpha = study_alpha(all)};
        if (!subject->policy.gated || !question.base || !question.candidate)
            continue;
        uncalibrated |= alarms_of(&question, resampler);

        g_autofree struct job_figures *others = g_memdup2(subject->jobs, all->jobs->len * sizeof *others);
        others[base].series = others[candidate].series = NULL;
        struct noise noise = estimate_noise(others, all->jobs->len, &subject->policy);
        noise_share(&noise, subject->typical);
        if (!isnan(noise.job))
            noise_inform(&noise, &question);
        calibrated |= alarms_of(&question, resampler);
    }
    out->trials += 2;
    out->calibrated_alarms += count_of(calibrated);
    out->uncalibrated_alarms += count_of(uncalibrated);
}

struct replay replay_gate(const study *all)
{
    g_autoptr(bootstrap) resampler = bootstrap_new();
    struct replay out = {0};
    size_t jobs = all->jobs->len;
    /* Jobs far apart come first: neighbours in time are the most alike, and would flatter the gate. */
    for (size_t step = jobs / 2; step >= 1 && out.trials * all->gated_count < MOST_ROW_TRIALS; step--)
        for (size_t base = 0; base < (2 * step == jobs ? step : jobs); base++)
            replay_pair(all, base, base + step < jobs ? base + step : base + step - jobs, resampler, &out);
    return out;
}
