#include "history/baseline.h"

#include <math.h>

#include "base/text.h"
#include "history/course.h"
#include "history/jump.h"
#include "model/quantity.h"

/* Older entries would hold a creep against today's candidate. */
enum { FEWEST_ENTRIES = 5, MOST_ENTRIES = 30 };
#define OUTLIER_DEVIATIONS 4.0
/* More than this share of far entries is a second peak, which the candidate may land on too. */
#define MOST_OUTLIERS 0.07
/* Against a candidate this many times off the usual level, more of them are spikes: see are_spikes. */
#define GROSS_RATIO 1.5
#define MOST_SPIKES 0.25
#define SAME_PEAK_RATIO 1.2

/* The candidate's CPU if the history has it, else the one that measured last. Sets that CPU's latest commit. */
static const char *choose_cpu(const timeline *history, const char *wanted, const struct dated_commit **latest)
{
    const struct track *best = history->tracks->pdata[0];
    for (guint i = 1; i < history->tracks->len; i++) {
        const struct track *track = history->tracks->pdata[i];
        int preference = (g_strcmp0(track->cpu, wanted) == 0) - (g_strcmp0(best->cpu, wanted) == 0);
        if (preference > 0 ||
            (preference == 0 && track_last_commit(track)->position > track_last_commit(best)->position))
            best = track;
    }
    *latest = track_last_commit(best);
    return best->cpu;
}

static GArray *medians_of(const GPtrArray *visits)
{
    GArray *values = g_array_new(FALSE, FALSE, sizeof(double));
    for (guint i = 0; i < visits->len; i++) {
        double value = ((const struct visit *)visits->pdata[i])->median;
        g_array_append_val(values, value);
    }
    return values;
}

static bool is_within(double ratio, double a, double b)
{
    return fmax(a, b) < ratio * fmin(a, b);
}

/* Two far entries do not excuse a gross change. More do, but only if the candidate has landed among them. */
static bool are_spikes(const GArray *values, double middle, size_t outliers, double candidate)
{
    if ((double)outliers <= fmax(1, MOST_OUTLIERS * values->len))
        return true;
    if (!(candidate > 0 && middle > 0) || is_within(GROSS_RATIO, candidate, middle) ||
        (double)outliers > MOST_SPIKES * values->len)
        return false;
    size_t alike = 0;
    for (guint i = 0; i < values->len; i++)
        alike += is_within(SAME_PEAK_RATIO, candidate, g_array_index(values, double, i));
    return outliers <= 2 || alike == 0;
}

/* `candidate` is its median, or NAN. */
static void drop_outliers(GPtrArray *visits, const struct row_policy *row, double candidate, struct series *base)
{
    g_autoptr(GArray) values = medians_of(visits);
    const double *all = (const void *)values->data;
    double middle = median_of(all, values->len);
    double far = OUTLIER_DEVIATIONS * fmax(median_spread(all, values->len), row->assumed_noise * fabs(middle) / 2);
    size_t outliers = 0;
    for (guint i = 0; i < values->len; i++)
        outliers += fabs(all[i] - middle) > far;
    if (!are_spikes(values, middle, outliers, candidate))
        return;
    if (outliers > 1 && fabs(candidate - middle) > far)
        series_note(base, "%zu of the history's %u entries are far from the rest, and were left out as spikes",
                    outliers, values->len);
    if (fabs(all[values->len - 1] - middle) > far) {
        g_autofree char *latest = quantity_text(all[values->len - 1], base->unit, middle);
        series_note(base,
                    "the history's latest entry, at %s, is far from those before it: an outlier, or a change that is "
                    "not this candidate's",
                    latest);
    }
    for (guint i = values->len; i-- > 0;)
        if (fabs(all[i] - middle) > far)
            g_ptr_array_remove_index(visits, i);
}

static struct noise noise_of(const GPtrArray *visits)
{
    g_autoptr(GArray) values = medians_of(visits);
    struct noise noise = {.job = relative_deviation((void *)values->data, values->len),
                          .sample = NAN,
                          .best_tenth = NAN,
                          .jobs = visits->len,
                          .base_is_these_jobs = true};
    double squares = 0, degrees = 0;
    for (guint i = 0; i < visits->len; i++) {
        const struct visit *visit = visits->pdata[i];
        noise.runs_per_job += (double)visit->runs / visits->len;
        squares += visit->runs > 1 ? visit->run_variance * (visit->runs - 1) : 0;
        degrees += visit->runs - 1;
    }
    noise.run = degrees > 0 ? sqrt(squares / degrees) : NAN;
    return noise;
}

/* The position of the commit from which a fresh change of level holds, or 0. One slow entry alone may be a spike,
 * unless the candidate is like it. */
static size_t start_of_a_jump(const struct course *course, const struct track *track, const struct row_policy *row,
                              double candidate)
{
    struct jump jump = jump_in(course, track, row);
    double before = course_unscale(course, jump.before), after = course_unscale(course, jump.after);
    bool is_worse = (after > before) != (row->better == BETTER_HIGHER);
    bool is_believed =
        jump.count > 1 || (jump.count == 1 && (!is_worse || fabs(candidate - after) < fabs(candidate - before)));
    return is_believed ? course->commits[course->count - jump.count] : 0;
}

/* Returns whether there were enough entries to know the noise. */
static bool add_baseline(const struct track *track, const struct row_policy *row, double alpha, sides *both,
                         noise_book *book)
{
    g_autoptr(arena) memory = arena_new();
    struct course course = course_of(memory, track, row, alpha);
    size_t since = course.commits[course.edges[course.stretch_count - 1]];
    const struct series *candidate = results_find_like(both->candidate, track->series);
    double level = candidate && series_run_count(candidate) > 0 ? series_median(candidate) : NAN;
    size_t jumped = start_of_a_jump(&course, track, row, level);
    g_autoptr(GPtrArray) visits = g_ptr_array_new(), fresh = g_ptr_array_new();
    for (guint i = track->visits->len - MIN(track->visits->len, MOST_ENTRIES); i < track->visits->len; i++)
        if (track_visit(track, i)->commit->position >= since)
            g_ptr_array_add(jumped && track_visit(track, i)->commit->position >= jumped ? fresh : visits,
                            (void *)track_visit(track, i));

    struct series *series = series_like(track->series);
    bool is_exact = row->exact || series->counted, has_enough = visits->len >= FEWEST_ENTRIES;
    if (has_enough) {
        drop_outliers(visits, row, jumped ? NAN : level, series);
        noise_book_add(book, series, noise_of(visits));
    } else if (!is_exact) {
        series_note(series, "the history has only %u entr%s%s", visits->len, visits->len == 1 ? "y" : "ies",
                    course.stretch_count > 1 ? " since its last change" : "");
    }
    if (jumped) { /* the earlier entries still give the noise */
        series_note(series, "the base is the history's last %u entr%s, since its level has just changed", fresh->len,
                    fresh->len == 1 ? "y" : "ies");
        g_ptr_array_set_size(visits, 0);
        g_ptr_array_extend(visits, fresh, NULL, NULL);
    }
    if (visits->len > 0 && (const struct visit *)visits->pdata[0] < track_visit(track, track->inherited))
        series_note(series, "the base includes imported entries, which may be from another CPU");
    for (guint i = 0; i < visits->len; i++) {
        const struct visit *visit = visits->pdata[i];
        struct summary summary = summary_of_value(visit->median);
        summary.mean = visit->mean;
        summary.deviation = sqrt(visit->run_variance / visit->runs) * fabs(summary.median);
        series_add_summary(series, summary);
    }
    results_adopt(both->base, series, NULL);
    return has_enough || is_exact;
}

static void warn_of_other_statistics(const policy *settings, GPtrArray *warnings)
{
    for (guint i = 0; i < settings->rules->len; i++) {
        const struct rule *rule = settings->rules->pdata[i];
        if (!rule->has_statistic || rule->statistic == STATISTIC_MEDIAN)
            continue;
        remark(warnings, "A history is compared by medians, so the statistic %s of the rule \"%s\" was not used.",
               statistic_name(rule->statistic), rule->name);
    }
}

/* A benchmark that was deleted long ago has not gone missing in this candidate. */
static bool is_current(const struct track *track, const struct dated_commit *latest, const results *candidate)
{
    const struct series *series = results_find_like(candidate, track->series);
    return track_last_commit(track) == latest || (series && g_str_equal(series->unit, track->series->unit) &&
                                                  g_strcmp0(series->workload, track->series->workload) == 0);
}

noise_book *baseline_from_history(const timeline *history, const policy *settings, sides *both)
{
    const struct dated_commit *latest;
    const char *cpu = choose_cpu(history, results_context(both->candidate, CONTEXT_CPU), &latest);
    results_describe(both->base, CONTEXT_CPU, cpu);
    results_describe(both->base, CONTEXT_COMMIT, latest->commit.id);
    warn_of_other_statistics(settings, both->warnings);

    noise_book *book = noise_book_new();
    size_t short_rows = 0;
    for (guint i = 0; i < history->tracks->len; i++) {
        const struct track *track = history->tracks->pdata[i];
        struct row_policy row = policy_for(settings, track->series);
        if (g_str_equal(track->cpu, cpu) && is_current(track, latest, both->candidate))
            short_rows +=
                !add_baseline(track, &row, settings->false_alarms / history->tracks->len, both, book) && row.gated;
    }
    if (short_rows > 0)
        remark(both->warnings,
               "For %zu row%s the history has fewer than five entries, too few to know the noise between jobs, so the "
               "uncalibrated rule was used.",
               short_rows, plural(short_rows));
    copy_remarks(both->warnings, "", history->damaged);
    return book;
}
