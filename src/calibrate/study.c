#include "calibrate/study.h"

#include "base/error.h"

static const struct series *measured_in(const results *job, const struct series *like)
{
    const struct series *series = results_find_like(job, like);
    bool is_usable = series && series->status == SERIES_MEASURED && g_str_equal(series->unit, like->unit) &&
                     g_strcmp0(series->workload, like->workload) == 0;
    return is_usable ? series : NULL;
}

static void add_subject(study *all, const struct series *first)
{
    struct subject subject = {first, .policy = policy_for(all->settings, first)};
    if (subject.policy.ignored)
        return;
    subject.jobs = g_new0(struct job_figures, all->jobs->len);
    for (guint i = 0; i < all->jobs->len; i++) {
        const struct series *series = measured_in(all->jobs->pdata[i], first);
        if (series)
            subject.jobs[i] = job_figures_of(series, &subject.policy);
    }
    subject.noise = estimate_noise(subject.jobs, all->jobs->len, &subject.policy);
    if (subject.noise.jobs < FEWEST_JOBS) {
        all->left_out++;
        g_free(subject.jobs);
        return;
    }
    all->gated_count += subject.policy.gated;
    g_array_append_val(all->subjects, subject);
}

static bool can_share(const study *all, const struct subject *subject)
{
    return subject->policy.gated && unit_is_timed(subject->series->unit) && subject->noise.job > 0 &&
           subject->noise.jobs == all->jobs->len;
}

static void share_noise(study *all)
{
    g_autofree double *noises = g_new(double, all->subjects->len);
    size_t count = 0;
    for (guint i = 0; i < all->subjects->len; i++)
        if (can_share(all, study_subject(all, i)))
            noises[count++] = study_subject(all, i)->noise.job;
    struct typical_noise typical = typical_noise_of(noises, count, all->jobs->len);
    for (guint i = 0; i < all->subjects->len; i++) {
        struct subject *subject = &g_array_index(all->subjects, struct subject, i);
        if (can_share(all, subject))
            noise_share(&subject->noise, subject->typical = typical);
    }
}

study *study_new(const GPtrArray *jobs, const policy *settings, GError **error)
{
    g_autoptr(study) all = g_new(study, 1);
    *all = (study){jobs, settings, .subjects = g_array_new(FALSE, FALSE, sizeof(struct subject))};
    g_autoptr(GHashTable) seen = g_hash_table_new(series_identity_hash, series_identity_equal);
    for (guint j = 0; j < jobs->len; j++) {
        const results *job = jobs->pdata[j];
        for (guint i = 0; i < job->series->len; i++)
            if (results_at(job, i)->status == SERIES_MEASURED && g_hash_table_add(seen, results_at(job, i)))
                add_subject(all, results_at(job, i));
    }
    share_noise(all);
    if (all->subjects->len > 0)
        return g_steal_pointer(&all);
    error_set(error, ERROR_INVALID,
              "the jobs have no benchmark in common: none was measured in %d of them or more; "
              "benchgate inspect shows the names",
              FEWEST_JOBS);
    return NULL;
}

void study_free(study *all)
{
    for (guint i = 0; i < all->subjects->len; i++)
        g_free(study_subject(all, i)->jobs);
    g_array_unref(all->subjects);
    g_free(all);
}

const struct subject *study_subject(const study *all, size_t index)
{
    return &g_array_index(all->subjects, struct subject, index);
}

double study_alpha(const study *all)
{
    return all->settings->false_alarms / (double)MAX(1, all->gated_count);
}

static void add_cpu(results *subjects, const char *cpu)
{
    results_describe(subjects, CONTEXT_CPU, cpu);
    const char *known = results_context(subjects, CONTEXT_OTHER_CPUS);
    if (cpu && !noise_covers_cpu(subjects, cpu))
        g_tree_insert(subjects->context, g_strdup(CONTEXT_OTHER_CPUS), g_strjoin("\n", cpu, known, NULL));
}

noise_book *study_noise_book(const study *all)
{
    noise_book *book = noise_book_new();
    for (guint i = 0; i < all->subjects->len; i++)
        noise_book_add(book, study_subject(all, i)->series, study_subject(all, i)->noise);
    for (guint i = 0; i < all->jobs->len; i++)
        add_cpu(book->subjects, results_context(all->jobs->pdata[i], CONTEXT_CPU));
    return book;
}
