#include "report/history.h"

#include <math.h>

#include "base/text.h"
#include "history/absence.h"
#include "history/course.h"
#include "history/jump.h"
#include "judge/uncertainty.h"
#include "model/names.h"
#include "report/history_summary.h"
#include "report/words.h"
#include "stats/shift.h"
#include "stats/trend.h"

#define CREEP_SHARE 0.25 /* of a track's alpha, on top of what its steps spend */
#define INTERVAL_TAIL 0.025
#define BAND_DEVIATIONS 2
/* Further commits would add a creep to the step's size. */
enum { COMMITS_AROUND_A_STEP = 20 };
enum { FEWEST_COMMITS_FOR_NOISE = 8, FEWEST_COMMITS_FOR_CREEP = 10, FEWEST_COMMITS_IN_AN_END = 3 };

struct writer {
    arena *memory;
    bootstrap *resampler;
    double alpha;
    const struct track *track;
    struct row_policy row;
    struct course course;
    const struct absence *absence;
};

static double as_change(const struct course *course, double before, double difference)
{
    return course->logarithmic ? expm1(difference) : before != 0 ? difference / fabs(before) : NAN;
}

/* Levels are on the course's scale. */
static struct benchgate_change *change_between(const struct writer *writer, size_t from, size_t to, double before,
                                               double after, double difference)
{
    const char *unit = writer->track->series->unit;
    double first = course_unscale(&writer->course, before), last = course_unscale(&writer->course, after);
    double fraction = as_change(&writer->course, before, difference),
           like = first != 0 && last != 0 ? fmin(fabs(first), fabs(last)) : first + last;
    struct benchgate_change *change = arena_array(writer->memory, struct benchgate_change, 1);
    *change = (struct benchgate_change){
        .is_worse = (after > before) != (writer->row.better == BETTER_HIGHER),
        .from = from,
        .to = to,
        .before = words_value(writer->memory, first, unit, like),
        .after = words_value(writer->memory, last, unit, like),
        .change = words_change(writer->memory, fraction),
        .change_low = words_change(writer->memory, NAN),
        .change_high = words_change(writer->memory, NAN),
        .interval_text = "",
        .ratio_text = words_ratio(writer->memory, fraction, unit),
    };
    return change;
}

/* `edges` points at the first of the three edges of the two stretches. */
static struct benchgate_change *step_at(const struct writer *writer, const size_t *edges)
{
    size_t n = MIN(edges[1] - edges[0], COMMITS_AROUND_A_STEP), m = MIN(edges[2] - edges[1], COMMITS_AROUND_A_STEP);
    const double *right = writer->course.scaled + edges[1], *left = right - n;
    struct shift shift = shift_between(writer->resampler, left, n, right, m);
    double before = median_of(left, n),
           reach = uncertainty_reach((struct uncertainty){shift.error, degrees_of_runs((double)n, (double)m)},
                                     INTERVAL_TAIL);
    struct benchgate_change *step =
        change_between(writer, edges[1] - 1, edges[1], before, median_of(right, m), shift.estimate);
    step->change_low = words_change(writer->memory, as_change(&writer->course, before, shift.estimate - reach));
    step->change_high = words_change(writer->memory, as_change(&writer->course, before, shift.estimate + reach));
    if (!isnan(step->change.value))
        step->interval_text = arena_printf(writer->memory, "%s to %s", step->change_low.text, step->change_high.text);
    return step;
}

static struct benchgate_change *creep_in(const struct writer *writer, size_t first, size_t count, double noise)
{
    const double *scaled = writer->course.scaled + first;
    if (count < FEWEST_COMMITS_FOR_CREEP ||
        trend_p_value(scaled, count) > CREEP_SHARE * writer->alpha * (double)count / (double)writer->course.count)
        return NULL;
    double rise = trend_slope(scaled, count) * (double)(count - 1), before = median_of(scaled, count) - rise / 2;
    /* A line through a small step, or a short ramp, can rise twice as far as the values did. The ends then know better.
     */
    size_t end = MAX(FEWEST_COMMITS_IN_AN_END, count / 10);
    double start = median_of(scaled, end), between_ends = median_of(scaled + count - end, end) - start;
    double by_line = rise * (double)(count - end) / (double)(count - 1);
    if (fabs(between_ends - by_line) > BAND_DEVIATIONS * noise * sqrt(G_PI / (double)end)) {
        before = start;
        rise = between_ends;
    }
    if (rise * by_line < 0 ||
        !course_change_matters(&writer->course, writer->track, &writer->row, before, before + rise))
        return NULL;
    struct benchgate_change *creep = change_between(writer, first, first + count - 1, before, before + rise, rise);
    creep->is_creep = true;
    return creep;
}

static double on_scale(const struct course *course, struct benchgate_number level)
{
    return course->logarithmic ? log(level.value) : level.value;
}

/* Marks the changes for the worse after which the level never came back, and returns their sum, or NULL. */
static const struct benchgate_change *setback_from(const struct writer *writer, struct benchgate_change **changes,
                                                   size_t count)
{
    const struct course *course = &writer->course;
    const struct benchgate_change *first = NULL;
    double worse = writer->row.better == BETTER_HIGHER ? -1 : 1, best_since = worse * INFINITY;
    for (size_t i = count; i-- > 0;) {
        double before = on_scale(course, changes[i]->before), after = on_scale(course, changes[i]->after);
        best_since = worse * fmin(worse * best_since, worse * after);
        changes[i]->still_stands =
            changes[i]->is_worse &&
            (i == count - 1 || (worse * (best_since - before) > 0 &&
                                course_change_matters(course, writer->track, &writer->row, before, best_since)));
        first = changes[i]->still_stands ? changes[i] : first;
    }
    if (!first || first == changes[count - 1])
        return first;
    double before = on_scale(course, first->before), now = on_scale(course, changes[count - 1]->after);
    struct benchgate_change *sum = change_between(writer, first->from, first->to, before, now, now - before);
    sum->is_creep = first->is_creep;
    sum->still_stands = true;
    return sum;
}

static const struct benchgate_change *unconfirmed_jump(const struct writer *writer)
{
    struct jump jump = jump_in(&writer->course, writer->track, &writer->row);
    size_t to = writer->course.count - jump.count;
    return jump.count ? change_between(writer, to - 1, to, jump.before, jump.after, jump.after - jump.before) : NULL;
}

static void add_stretches(const struct writer *writer, double noise, struct benchgate_track *out)
{
    const struct course *course = &writer->course;
    const struct benchgate_stretch **stretches =
        arena_array(writer->memory, const struct benchgate_stretch *, course->stretch_count);
    struct benchgate_change **changes =
        arena_array(writer->memory, struct benchgate_change *, 2 * course->stretch_count);
    for (size_t i = 0; i < course->stretch_count; i++) {
        size_t first = course->edges[i], count = course->edges[i + 1] - first;
        double level = median_of(course->scaled + first, count), reach = BAND_DEVIATIONS * fmax(0, noise);
        struct benchgate_stretch *stretch = arena_array(writer->memory, struct benchgate_stretch, 1);
        *stretch =
            (struct benchgate_stretch){first, count, course_unscale(course, level),
                                       course_unscale(course, level - reach), course_unscale(course, level + reach)};
        stretches[i] = stretch;
        if (i > 0)
            changes[out->change_count++] = step_at(writer, &course->edges[i - 1]);
        changes[out->change_count] = creep_in(writer, first, count, noise);
        out->change_count += changes[out->change_count] != NULL;
    }
    out->stretch_count = course->stretch_count;
    out->stretches = stretches;
    out->changes = (const struct benchgate_change *const *)changes;
    if (out->presence != BENCHGATE_GONE && !out->is_retired && !g_str_equal(out->subject.better, "unknown"))
        out->setback = setback_from(writer, changes, out->change_count);
}

static const char *key_of(arena *memory, const struct track *track)
{
    const struct series *series = track->series;
    g_autofree char *rest = g_strjoin("\n", series->qualifiers, series->unit, track->cpu, series->workload, NULL);
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, rest, -1);
    return arena_printf(memory, "%s (%s) %.8s", series->name, series->metric, digest);
}

static const struct benchgate_track *describe_track(struct writer *writer, const char *name)
{
    const struct course *course = &writer->course;
    const char *unit = writer->track->series->unit;
    const struct absence *absence = writer->absence;
    struct sample all = {course->values, NULL, course->count};
    double latest = course->values[course->count - 1], noise = course_noise(course, course->count),
           typical = quantile(all, 0.5);
    struct benchgate_track *out = arena_array(writer->memory, struct benchgate_track, 1);
    *out = (struct benchgate_track){
        .subject = subject_from(writer->memory, name, writer->track->series, &writer->row),
        .cpu = writer->track->cpu,
        .gated = writer->row.gated,
        .summary = statistic_name(course->statistic),
        .point_count = course->count,
        .commits = course->commits,
        .medians = course->medians,
        .values = course->values,
        .latest = words_value(writer->memory, latest, unit, latest),
        .lowest = words_value(writer->memory, quantile(all, 0), unit, typical),
        .highest = words_value(writer->memory, quantile(all, 1), unit, typical),
        .noise = words_noise(writer->memory, course->count < FEWEST_COMMITS_FOR_NOISE && noise != 0 ? NAN
                                             : course->logarithmic || noise == 0                    ? noise
                                                                                 : noise / fabs(typical)),
        .presence = !absence->since   ? BENCHGATE_PRESENT
                    : absence->failed ? BENCHGATE_FAILING
                                      : BENCHGATE_GONE,
        .absent_since = absence->since ? absence->since->position : 0,
        .absence_cause = absence->cause,
        .jump = absence->since || absence->is_retired ? NULL : unconfirmed_jump(writer),
        .key = key_of(writer->memory, writer->track),
        .qualifiers = writer->track->series->qualifiers,
        .is_retired = absence->is_retired,
    };
    add_stretches(writer, noise, out);
    return out;
}

/* A copy of the track's identity in which its CPU and workload tell it from its namesakes. */
static bool has_a_namesake_in_another_unit(const timeline *history, const struct series *series)
{
    for (guint i = 0; i < history->tracks->len; i++) {
        const struct series *other = ((const struct track *)history->tracks->pdata[i])->series;
        if (other->metric == series->metric && other->unit != series->unit && g_str_equal(other->name, series->name))
            return true;
    }
    return false;
}

/* A copy of the track's identity in which its CPU, unit and workload tell it from its namesakes. */
static struct series *qualified(const timeline *history, const struct track *track)
{
    struct series *series = series_like(track->series);
    const char *lead = g_str_equal(series->metric, METRIC_INSTRUCTIONS) ? "" : "workload ";
    int length = text_consists_of(series->workload, HEX_DIGITS) ? 8 : G_MAXINT;
    g_autofree char *workload =
        series->workload ? g_strdup_printf("%s%.*s", lead, length, series->workload) : g_strdup("");
    g_autofree char *qualifiers = g_strjoin("\t", series->qualifiers, track->cpu, workload,
                                            has_a_namesake_in_another_unit(history, series) ? series->unit : "", NULL);
    series_set_qualifiers(series, qualifiers);
    return series;
}

static size_t urgency(const struct benchgate_track *track)
{
    size_t changed_at = track->change_count ? 1 + track->commits[track->changes[track->change_count - 1]->to] : 0;
    return changed_at + (track->gated ? G_MAXUINT32 : 0);
}

static int compare_tracks(const void *left, const void *right, G_GNUC_UNUSED void *unused)
{
    size_t a = urgency(*(const struct benchgate_track *const *)left),
           b = urgency(*(const struct benchgate_track *const *)right);
    return (a < b) - (a > b);
}

static void add_tracks(arena *memory, const timeline *history, const policy *settings, struct benchgate_history *report)
{
    g_autoptr(bootstrap) resampler = bootstrap_new();
    g_autoptr(GPtrArray) identities = g_ptr_array_new_with_free_func((GDestroyNotify)series_free);
    g_autoptr(namesakes) names = namesakes_new();
    for (guint i = 0; i < history->tracks->len; i++) {
        g_ptr_array_add(identities, qualified(history, history->tracks->pdata[i]));
        namesakes_add(names, identities->pdata[i]);
    }
    const struct absence *absences = absences_in(memory, history);
    const struct benchgate_track **tracks = arena_array(memory, const struct benchgate_track *, history->tracks->len);
    for (guint i = 0; i < history->tracks->len; i++) {
        const struct track *track = history->tracks->pdata[i];
        struct writer writer = {memory,
                                resampler,
                                settings->false_alarms / history->tracks->len,
                                track,
                                .row = policy_for(settings, track->series),
                                .absence = &absences[i]};
        if (writer.row.ignored)
            continue;
        writer.course = course_of(memory, track, &writer.row, writer.alpha);
        g_autofree char *name = namesakes_full_name(names, identities->pdata[i]);
        tracks[report->track_count++] = describe_track(&writer, name);
    }
    g_qsort_with_data(tracks, (int)report->track_count, sizeof(void *), compare_tracks, NULL);
    report->tracks = tracks;
}

const struct benchgate_history *history_report(arena *memory, const timeline *history, const policy *settings)
{
    const struct benchgate_commit **commits =
        arena_array(memory, const struct benchgate_commit *, history->commits->len);
    for (guint i = 0; i < history->commits->len; i++) {
        const struct commit *known = &((const struct dated_commit *)history->commits->pdata[i])->commit;
        struct benchgate_commit *commit = arena_array(memory, struct benchgate_commit, 1);
        *commit = (struct benchgate_commit){known->id, known->date, known->subject, known->url};
        commits[i] = commit;
    }
    struct benchgate_history *report = arena_array(memory, struct benchgate_history, 1);
    *report = (struct benchgate_history){
        .commit_count = history->commits->len,
        .commits = commits,
        .threshold = words_percent(memory, settings->threshold),
        .false_alarms = words_percent(memory, settings->false_alarms),
    };
    add_tracks(memory, history, settings, report);
    history_summarise(memory, history, settings, report);
    return report;
}
