#include <math.h>

#include "common/history.h"
#include "common/markdown.h"
#include "common/markdown_text.h"
#include "common/report.h"

enum { SPARKLINE_WIDTH = 24 };

static void append_commit(GString *out, const struct benchgate_commit *commit)
{
    g_autofree char *label = commit_label(commit);
    g_string_append(out, is_plain_url(commit->url) ? "[" : "");
    markdown_code(out, label, IN_TABLE);
    if (is_plain_url(commit->url))
        g_string_append_printf(out, "](%s)", commit->url);
}

static char *levels_of(const struct benchgate_change *change)
{
    return g_strdup_printf("%s to %s", change->before.text, change->after.text);
}

static GString *change_row(const struct benchgate_history *report, const struct benchgate_track *track,
                           const struct benchgate_change *change)
{
    const struct benchgate_commit *commit = commit_at(report, track, change->to);
    g_autofree char *levels = levels_of(change);
    GString *out = g_string_new("| ");
    markdown_subject(out, &track->subject);
    g_string_append_printf(out, " | %s %s | **%s** | %s | ",
                           change == track->jump ? "🟡"
                           : change->is_worse    ? "🔴"
                                                 : "🟢",
                           change_kind(track, change), change->change.text, change->interval_text);
    markdown_prose(out, levels, IN_TABLE);
    g_string_append(out, " | ");
    append_commit(out, commit_at(report, track, change->from));
    g_string_append(out, " → ");
    append_commit(out, commit);
    if (*commit->subject && !change->is_creep && commits_in_step(track, change) == 1) {
        g_string_append_c(out, ' ');
        markdown_prose(out, commit->subject, IN_TABLE);
    }
    g_autofree char *command = bisect_command(report, track, change);
    if (command)
        g_string_append_printf(out, " · `%s`", command);
    return g_string_append(out, " |\n");
}

static GString *standing_row(const struct benchgate_history *report, const struct benchgate_track *track)
{
    const struct benchgate_change *change = standing_change(track);
    const struct benchgate_commit *since = change
                                               ? commit_at(report, track, change->is_creep ? change->from : change->to)
                                               : report->commits[track->absent_since];
    g_autofree char *levels = change ? levels_of(change) : NULL;
    GString *out = g_string_new("| ");
    markdown_subject(out, &track->subject);
    g_string_append_printf(out, " | %s %s | ", standing_of(track) <= STANDING_WORSE ? "🔴" : "🟡",
                           standing_name(standing_of(track)));
    markdown_prose(out,
                   !change                       ? track->absence_cause
                   : isnan(change->change.value) ? levels
                                                 : change->change.text,
                   IN_TABLE);
    if (change && change == track->setback && largest_standing_change(track) != change)
        g_string_append_printf(out, " today; its largest step was %s", largest_standing_change(track)->change.text);
    g_string_append(out, " | ");
    bool is_a_range = change && !change->is_creep && commits_in_step(track, change) > 1;
    if (is_a_range) {
        append_commit(out, report->commits[track->commits[change->from] + 1]);
        g_string_append(out, " to ");
    }
    append_commit(out, since);
    g_string_append_c(out, ' ');
    markdown_prose(out, is_a_range || (change && change->is_creep) ? "" : since->subject, IN_TABLE);
    return g_string_append(out, " |\n");
}

static GString *track_row(const struct benchgate_track *track)
{
    g_autofree char *line = sparkline(track, SPARKLINE_WIDTH);
    GString *out = g_string_new("| ");
    markdown_subject(out, &track->subject);
    g_string_append_printf(out, " | `%s` | ", line);
    markdown_prose(out, track->presence == BENCHGATE_PRESENT ? track->latest.text : standing_name(standing_of(track)),
                   IN_TABLE);
    g_string_append_printf(out, " | %s | %zu |\n", track->noise.text, track->point_count);
    return out;
}

GString *markdown_history(const struct benchgate_history *report, const char *title, size_t limit)
{
    GString *head = g_string_new("### "), *footer = g_string_new(NULL);
    markdown_prose(head, title, IN_PARAGRAPH);
    g_string_append_printf(head, ": %s\n\n", report->headline);
    markdown_texts(head, "> ⚠️ ", report->warnings);
    markdown_texts(footer, "ℹ️ ", report->notes);

    struct page page = page_begin(head, footer, limit);
    g_autoptr(GPtrArray) urgent = tracks_to_look_at(report);
    page_begin_table(&page, "| Benchmark | Today | Detail | Since |\n|:--|:--|:--|:--|\n");
    for (guint i = 0; i < urgent->len; i++)
        page_add_row(&page, standing_row(report, urgent->pdata[i]));
    page_end_table(&page, "");
    page_begin_table(&page, "| Benchmark | What | Change | Interval | Level | Commits |\n|:--|:--|--:|:--|:--|:--|\n");
    for (size_t i = 0; i < report->track_count && report->tracks[i]->gated; i++) {
        const struct benchgate_track *track = report->tracks[i];
        if (track->jump)
            page_add_row(&page, change_row(report, track, track->jump));
        for (size_t j = track->change_count; j-- > 0;)
            page_add_row(&page, change_row(report, track, track->changes[j]));
    }
    page_end_table(&page, "");
    page_begin_table(&page, "<details><summary>All rows</summary>\n\n| Benchmark | Oldest to latest | Latest | Noise | "
                            "Commits |\n|:--|:--|--:|--:|--:|\n");
    for (size_t i = 0; i < report->track_count; i++)
        page_add_row(&page, track_row(report->tracks[i]));
    page_end_table(&page, "</details>\n\n");
    return page_end(&page);
}
