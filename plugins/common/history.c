#include "common/history.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"

/* A narrower range would draw noise as mountains. */
#define NARROWEST_RANGE 0.2
enum { SHORT_HASH = 7, FULL_HASH = 40, LEVELS = 8 };

const struct benchgate_commit *commit_at(const struct benchgate_history *report, const struct benchgate_track *track,
                                         size_t point)
{
    return report->commits[track->commits[point]];
}

char *commit_label(const struct benchgate_commit *commit)
{
    /* A build number or a date is made of hex digits too, and differs only at its end. */
    bool is_hash = strlen(commit->id) >= FULL_HASH && text_consists_of(commit->id, HEX_DIGITS);
    return is_hash ? g_strndup(commit->id, SHORT_HASH) : g_strdup(commit->id);
}

const char *change_kind(const struct benchgate_track *track, const struct benchgate_change *change)
{
    if (g_str_equal(track->subject.better, "unknown"))
        return change == track->jump ? "unconfirmed jump" : change->is_creep ? "creep" : "change";
    if (change == track->jump)
        return change->is_worse ? "unconfirmed jump for the worse" : "unconfirmed jump for the better";
    if (change->is_creep)
        return change->is_worse ? "creep for the worse" : "creep for the better";
    return change->is_worse ? "regression" : "improvement";
}

enum standing standing_of(const struct benchgate_track *track)
{
    if (track->presence != BENCHGATE_PRESENT)
        return track->presence == BENCHGATE_FAILING ? STANDING_FAILED : STANDING_GONE;
    if (track->is_retired)
        return STANDING_RETIRED;
    if (track->setback || track->jump)
        return track->setback ? STANDING_WORSE : STANDING_JUMPED;
    if (track->change_count == 0)
        return STANDING_STEADY;
    if (g_str_equal(track->subject.better, "unknown"))
        return STANDING_CHANGED;
    return track->change_count > 1 && track->changes[track->change_count - 2]->is_worse ? STANDING_RECOVERED
                                                                                        : STANDING_IMPROVED;
}

const char *standing_name(enum standing standing)
{
    static const char *const names[] = {"failed",    "still worse", "unconfirmed jump", "gone",       "changed",
                                        "recovered", "improved",    "steady",           "retired CPU"};
    return names[standing];
}

const struct benchgate_change *standing_change(const struct benchgate_track *track)
{
    return track->presence != BENCHGATE_PRESENT ? NULL : track->setback ? track->setback : track->jump;
}

double worse_by(const struct benchgate_change *change)
{
    double fraction = change->change.value;
    double size = isnan(fraction) || fraction <= -1 ? INFINITY : fraction < 0 ? -fraction / (1 + fraction) : fraction;
    return change->is_worse ? size : -size;
}

char *change_size(const struct benchgate_change *change)
{
    return isnan(change->change.value) ? g_strdup_printf("%s → %s", change->before.text, change->after.text)
                                       : g_strdup(change->change.text);
}

static int compare_urgency(const void *left, const void *right)
{
    const struct benchgate_track *a = *(const struct benchgate_track *const *)left,
                                 *b = *(const struct benchgate_track *const *)right;
    if (standing_of(a) != standing_of(b) || !standing_change(a))
        return (int)standing_of(a) - (int)standing_of(b);
    double first = worse_by(standing_change(a)), second = worse_by(standing_change(b));
    return (first < second) - (first > second);
}

GPtrArray *tracks_to_look_at(const struct benchgate_history *report)
{
    GPtrArray *tracks = g_ptr_array_new();
    for (size_t i = 0; i < report->track_count; i++)
        if (report->tracks[i]->gated && standing_of(report->tracks[i]) <= STANDING_GONE)
            g_ptr_array_add(tracks, (void *)report->tracks[i]);
    g_ptr_array_sort(tracks, compare_urgency);
    return tracks;
}

static int compare_values(const void *left, const void *right)
{
    double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

char *sparkline(const struct benchgate_track *track, size_t width)
{
    static const char *const blocks[LEVELS] = {"▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"};
    width = MIN(width, track->point_count);
    g_autofree double *values = g_memdup2(track->values, track->point_count * sizeof *values),
                      *middles = g_new(double, width);
    double low = INFINITY, high = -INFINITY;
    for (size_t i = 0; i < width; i++) {
        size_t first = i * track->point_count / width, count = (i + 1) * track->point_count / width - first;
        qsort(values + first, count, sizeof *values, compare_values);
        middles[i] = track->jump && i == width - 1 ? track->latest.value : values[first + (count - 1) / 2];
        low = fmin(low, middles[i]);
        high = fmax(high, middles[i]);
    }
    double range = fmax(high - low, NARROWEST_RANGE * fabs(low));
    GString *line = g_string_new(NULL);
    for (size_t i = 0; i < width; i++)
        g_string_append(line, blocks[range > 0 ? lround((middles[i] - low) / range * (LEVELS - 1)) : 0]);
    return g_string_free(line, FALSE);
}

/* Noise can misplace a step by a point or two, so the range reaches that far to each side. */
char *bisect_command(const struct benchgate_history *report, const struct benchgate_track *track,
                     const struct benchgate_change *change)
{
    const size_t margin = change->is_creep || change == track->jump ? 0 : 2;
    const char *good = commit_at(report, track, change->from - MIN(change->from, margin))->id;
    const char *bad = commit_at(report, track, MIN(change->to + margin, track->point_count - 1))->id;
    bool are_hashes = text_consists_of(good, HEX_DIGITS) && text_consists_of(bad, HEX_DIGITS);
    return change->is_worse && are_hashes ? g_strdup_printf("benchgate bisect --good %.12s --bad %.12s", good, bad)
                                          : NULL;
}

size_t commits_in_step(const struct benchgate_track *track, const struct benchgate_change *change)
{
    return track->commits[change->to] - track->commits[change->from];
}

const struct benchgate_change *largest_standing_change(const struct benchgate_track *track)
{
    const struct benchgate_change *largest = NULL;
    for (size_t i = 0; i < track->change_count; i++)
        if (track->changes[i]->still_stands && (!largest || worse_by(track->changes[i]) > worse_by(largest)))
            largest = track->changes[i];
    return largest;
}
