#include "judge/noise.h"

#include <math.h>

/* A low percentile drifts with the number of samples, so it is compared only between jobs of much the same size. */
#define MOST_SAMPLE_RATIO 2.0

noise_book *noise_book_new(void)
{
    noise_book *book = g_new(noise_book, 1);
    *book = (noise_book){results_new(), g_hash_table_new_full(NULL, NULL, NULL, g_free)};
    return book;
}

void noise_book_free(noise_book *book)
{
    results_free(book->subjects);
    g_hash_table_unref(book->noises);
    g_free(book);
}

void noise_book_add(noise_book *book, const struct series *series, struct noise noise)
{
    struct series *subject =
        results_get(book->subjects, series->name, series->qualifiers, series->metric, series_unit(series));
    g_hash_table_insert(book->noises, subject, g_memdup2(&noise, sizeof noise));
}

const struct noise *noise_book_find(const noise_book *book, const struct series *series)
{
    const struct series *subject = results_find_like(book->subjects, series);
    return subject && g_str_equal(subject->unit, series->unit) ? g_hash_table_lookup(book->noises, subject) : NULL;
}

/* A job's figure already holds the run noise of a calibration job's runs; only fewer runs add more. */
static double side_variance(const struct noise *noise, bool best_tenth, double runs)
{
    double job = best_tenth ? noise->best_tenth : noise->job, run = isnan(noise->run) ? 0 : noise->run;
    return job * job + run * run * fmax(0, 1 / runs - 1 / noise->runs_per_job);
}

struct outside_error noise_between_jobs(const struct noise *noise, bool best_tenth, double base_runs,
                                        double candidate_runs)
{
    double of_base = noise->base_is_these_jobs ? G_PI_2 * noise->job * noise->job / base_runs
                                               : side_variance(noise, best_tenth, base_runs);
    double variance = of_base + side_variance(noise, best_tenth, candidate_runs);
    return (struct outside_error){{sqrt(variance), noise->jobs - 1 + noise->shared_degrees + JOB_PRIOR_DEGREES},
                                  best_tenth};
}

/* A few jobs can agree by luck too. A count that never varied between them is still exact. */
struct uncertainty with_assumed_job_noise(struct uncertainty between, double assumed)
{
    if (between.error == 0)
        return between;
    return uncertainty_of_jobs(between.error * between.error, between.degrees - JOB_PRIOR_DEGREES,
                               assumed * count_factor(1, 1));
}

static bool is_like_a_calibration_job(const struct noise *noise, const struct series *series)
{
    double ratio = series_sample_count(series) / noise->samples_per_job;
    return ratio >= 1 / MOST_SAMPLE_RATIO && ratio <= MOST_SAMPLE_RATIO;
}

void noise_inform(const struct noise *noise, struct question *question)
{
    bool best_tenth = !isnan(noise->best_tenth) && !question->policy.has_statistic &&
                      is_like_a_calibration_job(noise, question->base) &&
                      is_like_a_calibration_job(noise, question->candidate);
    question->outside = noise_between_jobs(noise, best_tenth, (double)series_run_count(question->base),
                                           (double)series_run_count(question->candidate));
    question->outside.noise = with_assumed_job_noise(question->outside.noise, question->policy.assumed_noise);
    if (best_tenth)
        question->policy.statistic = best_tenth_statistic(question->policy.better);
}

enum statistic best_tenth_statistic(enum better better)
{
    return better == BETTER_HIGHER ? STATISTIC_P90 : STATISTIC_P10;
}

bool noise_covers_cpu(const results *subjects, const char *cpu)
{
    const char *further = results_context(subjects, CONTEXT_OTHER_CPUS);
    g_auto(GStrv) names = g_strsplit(further ? further : "", "\n", -1);
    return g_strcmp0(results_context(subjects, CONTEXT_CPU), cpu) == 0 ||
           g_strv_contains((const char *const *)names, cpu);
}
