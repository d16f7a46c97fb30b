#include <math.h>

#include "common/history.h"
#include "terminal/plugin.h"

enum { SPARKLINE_WIDTH = 40 };

static void add_change(struct screen *screen, const struct benchgate_history *report,
                       const struct benchgate_track *track, const struct benchgate_change *change)
{
    const struct benchgate_commit *commit = commit_at(report, track, change->to);
    g_autofree char *from = commit_label(commit_at(report, track, change->from)), *to = commit_label(commit);
    g_autofree char *size = isnan(change->change.value) ? g_strdup("")
                            : *change->interval_text
                                ? g_strdup_printf("%s (%s), ", change->change.text, change->interval_text)
                                : g_strdup_printf("%s, ", change->change.text);
    g_autofree char *where =
        change->is_creep ? g_strdup_printf("from %s to %s", from, to)
        : commits_in_step(track, change) > 1
            ? g_strdup_printf("in one of the %zu commits after %s, up to %s", commits_in_step(track, change), from, to)
            : g_strdup_printf("at %s, after %s, on %.10s%s%s", to, from, commit->date, *commit->subject ? ": " : "",
                              commit->subject);
    g_autofree char *text = g_strdup_printf("%s: %s%s → %s, %s", change_kind(track, change), size, change->before.text,
                                            change->after.text, where);
    g_autofree char *command = bisect_command(report, track, change);
    table_notes(screen, (struct benchgate_texts){command ? 2 : 1, (const char *[]){text, command}});
}

static void add_note(struct screen *screen, const char *text)
{
    table_notes(screen, (struct benchgate_texts){1, &text});
}

static void add_standing(struct screen *screen, const struct benchgate_history *report,
                         const struct benchgate_track *track)
{
    /* A lone change that still stands has said it all. */
    if (track->setback && track->setback != track->changes[track->change_count - 1]) {
        g_autofree char *since = commit_label(commit_at(report, track, track->setback->from)),
                        *size = change_size(track->setback);
        g_autofree char *text = g_strdup_printf("still worse: %s against %s", size, since);
        add_note(screen, text);
    }
    if (track->jump)
        add_change(screen, report, track, track->jump);
    if (track->presence == BENCHGATE_PRESENT)
        return;
    const struct benchgate_commit *commit = report->commits[track->absent_since];
    g_autofree char *since = commit_label(commit);
    g_autofree char *text = g_strdup_printf("%s since %s, on %.10s%s%s", standing_name(standing_of(track)), since,
                                            commit->date, *track->absence_cause ? ": " : "", track->absence_cause);
    add_note(screen, text);
}

static enum style style_of(const struct benchgate_track *track)
{
    static const enum style styles[] = {
        [STANDING_FAILED] = STYLE_BAD,    [STANDING_WORSE] = STYLE_BAD,     [STANDING_JUMPED] = STYLE_DOUBTFUL,
        [STANDING_GONE] = STYLE_DOUBTFUL, [STANDING_CHANGED] = STYLE_PLAIN, [STANDING_RECOVERED] = STYLE_GOOD,
        [STANDING_IMPROVED] = STYLE_GOOD, [STANDING_STEADY] = STYLE_PLAIN,  [STANDING_RETIRED] = STYLE_PLAIN,
    };
    return styles[standing_of(track)];
}

bool terminal_history(const struct benchgate_host *host, const struct benchgate_history *report)
{
    struct screen screen = screen_begin(host);
    bool all = shows_all_rows(host);
    table_begin(&screen, "llrrr", (const char *[]){"benchmark", "oldest to latest", "latest", "noise", "commits"});
    for (size_t i = 0; i < report->track_count; i++) {
        const struct benchgate_track *track = report->tracks[i];
        if (!all && !track->gated && report->tracks[0]->gated)
            continue;
        g_autofree char *subject = subject_text(&track->subject), *line = sparkline(track, SPARKLINE_WIDTH);
        g_autofree char *count = g_strdup_printf("%zu", track->point_count);
        const char *latest =
            track->presence == BENCHGATE_PRESENT ? track->latest.text : standing_name(standing_of(track));
        table_row(&screen, style_of(track), (const char *[]){subject, line, latest, track->noise.text, count});
        for (size_t j = 0; j < track->change_count; j++)
            add_change(&screen, report, track, track->changes[j]);
        add_standing(&screen, report, track);
    }
    table_end(&screen);
    screen_paragraphs(&screen, STYLE_PLAIN, "note: ", report->notes);
    screen_paragraphs(&screen, STYLE_DOUBTFUL, "warning: ", report->warnings);
    screen_line(&screen, STYLE_BOLD, "%s (threshold %s)", report->headline, report->threshold.text);
    return screen_end(host, &screen);
}
