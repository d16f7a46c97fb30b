/* What is known of each benchmark's noise from other jobs: a calibration, or a history. */
#ifndef JUDGE_NOISE_H
#define JUDGE_NOISE_H
#include "judge/evidence.h"
#include "model/results.h"

/* Relative standard deviations. Those that could not be measured are NAN. */
struct noise {
    double job; /* of a job's median run */
    double run, sample;
    double runs_per_job, samples_per_job;
    unsigned jobs;
    double shared_degrees; /* of freedom, that rows like it add to what is known of `job` */
    /* Of a job's best tenth of all samples, if that is clearly the steadier figure. */
    double best_tenth;
    bool base_is_these_jobs; /* each of the base's runs is one of the jobs, as in a history */
};

typedef struct noise_book {
    results *subjects; /* empty series, and the context */
    GHashTable *noises;
} noise_book;

noise_book *noise_book_new(void);
void noise_book_free(noise_book *book);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(noise_book, noise_book_free)

void noise_book_add(noise_book *book, const struct series *series, struct noise noise);
/* NULL for a benchmark that the book does not know in this unit. */
const struct noise *noise_book_find(const noise_book *book, const struct series *series);

/* The standard error of a change between two jobs with these many runs. */
struct outside_error noise_between_jobs(const struct noise *noise, bool best_tenth, double base_runs,
                                        double candidate_runs);

/* That error, pulled up (never down) towards what the assumed noise of a job would give. */
struct uncertainty with_assumed_job_noise(struct uncertainty between, double assumed);

/* Sets the question's outside error, and its statistic if the calibration chose one. */
void noise_inform(const struct noise *noise, struct question *question);

/* The percentile at which a tenth of the samples are better. */
enum statistic best_tenth_statistic(enum better better);
/* Whether one of a book's jobs ran on that CPU. `subjects` are the book's. */
bool noise_covers_cpu(const results *subjects, const char *cpu);

#endif
