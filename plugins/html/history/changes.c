#include "html/history/changes.h"

#include <math.h>

#include "html/page.h"

void html_commit(GString *out, const struct benchgate_commit *commit)
{
    g_autofree char *label = commit_label(commit);
    if (is_plain_url(commit->url))
        markup(out, "<a href=\"$\"><code>$</code></a>", commit->url, label);
    else
        markup(out, "<code>$</code>", label);
}

void html_commit_in_full(GString *out, const struct benchgate_commit *commit)
{
    g_autofree char *day = g_strndup(commit->date, sizeof "2026-01-31" - 1);
    html_commit(out, commit);
    markup(out, *commit->subject ? " <time>$</time> <q>$</q>" : " <time>$</time>$", day, commit->subject);
}

void html_change_place(GString *out, const struct benchgate_history *report, const struct benchgate_track *track,
                       const struct benchgate_change *change)
{
    if (change->is_creep) {
        g_string_append(out, "from ");
        html_commit(out, commit_at(report, track, change->from));
        g_string_append(out, " to ");
        html_commit(out, commit_at(report, track, change->to));
    } else if (commits_in_step(track, change) > 1) {
        g_string_append_printf(out, "in one of the %zu commits from ", commits_in_step(track, change));
        html_commit(out, report->commits[track->commits[change->from] + 1]);
        g_string_append(out, " to ");
        html_commit(out, commit_at(report, track, change->to));
    } else {
        g_string_append(out, "at ");
        html_commit_in_full(out, commit_at(report, track, change->to));
    }
}

void html_absence(GString *out, const struct benchgate_history *report, const struct benchgate_track *track)
{
    g_string_append(out, "since ");
    html_commit_in_full(out, report->commits[track->absent_since]);
    if (*track->absence_cause)
        markup(out, ": <samp>$</samp>", track->absence_cause);
}

const char *standing_class(enum standing standing)
{
    static const char *const classes[] = {
        [STANDING_FAILED] = "worse",    [STANDING_WORSE] = "worse",     [STANDING_JUMPED] = "unsure",
        [STANDING_GONE] = "unsure",     [STANDING_CHANGED] = "neutral", [STANDING_RECOVERED] = "better",
        [STANDING_IMPROVED] = "better", [STANDING_STEADY] = "neutral",  [STANDING_RETIRED] = "neutral",
    };
    return classes[standing];
}

const char *change_class(const struct benchgate_track *track, const struct benchgate_change *change)
{
    if (change == track->jump)
        return "unsure";
    return g_str_equal(track->subject.better, "unknown") ? "neutral" : change->is_worse ? "worse" : "better";
}

static void add_change(GString *out, const struct benchgate_history *report, const struct benchgate_track *track,
                       const struct benchgate_change *change)
{
    markup(out, "<li><b class=\"$\">$</b> ", change_class(track, change), change_kind(track, change));
    if (!isnan(change->change.value))
        markup(out, *change->interval_text ? "$ ($), " : "$$, ", change->change.text, change->interval_text);
    markup(out, "$ → $, ", change->before.text, change->after.text);
    html_change_place(out, report, track, change);
    if (!change->is_creep) {
        g_string_append(out, ", after ");
        html_commit(out, commit_at(report, track, change->from));
    }
    g_autofree char *command = bisect_command(report, track, change);
    if (command) {
        g_string_append(out, "<div>");
        html_paste(out, (struct benchgate_texts){1, (const char *[]){command}});
        g_string_append(out, "</div>");
    }
    g_string_append(out, "</li>");
}

void html_changes(GString *out, const struct benchgate_history *report, const struct benchgate_track *track)
{
    g_string_append(out, "<ul class=\"changes\">");
    if (track->presence != BENCHGATE_PRESENT) {
        markup(out, "<li><b class=\"$\">$</b> ", standing_class(standing_of(track)), standing_name(standing_of(track)));
        html_absence(out, report, track);
        g_string_append(out, "</li>");
    }
    if (track->jump)
        add_change(out, report, track, track->jump);
    for (size_t i = track->change_count; i-- > 0;)
        add_change(out, report, track, track->changes[i]);
    g_string_append(out, "</ul>");
}
