#include <math.h>

#include "base/text.h"
#include "html/history/changes.h"
#include "html/history/series.h"
#include "html/history/summary.h"
#include "html/page.h"

enum { SPARKLINE_WIDTH = 20 };

static const struct column columns[] = {
    {"Benchmark", "", true},
    {"Oldest to latest", "trend extra", false},
    {"Today", "", true},
    {"Change", "number", true},
    {"Since", "number extra", true},
    {"Latest", "number extra", false},
    {"Noise", "number extra", true},
    {NULL, NULL, false},
};

/* Every filter that shows the row: a regression is still found after a later improvement. */
static char *kinds_of(const struct benchgate_track *track)
{
    if (!track->gated)
        return g_strdup("not gated");
    bool worsened = false, improved = false, crept = false;
    for (size_t i = 0; i < track->change_count; i++) {
        worsened |= track->changes[i]->is_worse;
        improved |= !track->changes[i]->is_worse;
        crept |= track->changes[i]->is_creep;
    }
    enum standing standing = standing_of(track);
    bool is_a_filter = standing == STANDING_FAILED || standing == STANDING_GONE || standing >= STANDING_STEADY;
    return g_strjoin(",", is_a_filter ? standing_name(standing) : "",
                     track->setback ? standing_name(STANDING_WORSE) : "",
                     track->jump ? standing_name(STANDING_JUMPED) : "", worsened ? "regression" : "",
                     improved ? "improvement" : "", crept ? "creep" : "", NULL);
}

/* The change behind the row's standing, or NULL. */
static const struct benchgate_change *telling_change(const struct benchgate_track *track)
{
    if (standing_of(track) <= STANDING_GONE)
        return standing_change(track);
    return track->change_count ? track->changes[track->change_count - 1] : NULL;
}

static void add_change_cells(GString *out, const struct benchgate_history *report, const struct benchgate_track *track)
{
    const struct benchgate_change *change = telling_change(track);
    g_autofree char *size = change ? change_size(change) : g_strdup("");
    html_number_cell(out, "", change ? worse_by(change) : NAN, size);
    if (!change && track->presence == BENCHGATE_PRESENT) {
        html_number_cell(out, "extra", NAN, "");
        return;
    }
    size_t since = change ? track->commits[change->is_creep ? change->from : change->to] : track->absent_since;
    g_string_append_printf(out, "<td class=\"number extra\" data-order=\"%zu\">", since);
    g_string_append(out, change && !change->is_creep && commits_in_step(track, change) > 1 ? "by " : "");
    html_commit(out, report->commits[since]);
    g_string_append(out, "</td>");
}

static void add_detail(GString *out, const struct benchgate_history *report, const struct benchgate_track *track)
{
    html_detail_begin(out, columns);
    html_changes(out, report, track);
    g_string_append_printf(out, "<p class=\"help facts\">%zu commit%s, ", track->point_count,
                           plural(track->point_count));
    markup(out, "each as its $, from $ to $. The last result is $, and the noise is $.",
           g_str_equal(track->summary, "min") ? "best sample" : track->summary, track->lowest.text, track->highest.text,
           track->latest.text, track->noise.text);
    if (*track->cpu)
        markup(out, " Measured on $.", track->cpu);
    g_string_append(out, "</p>");
    html_detail_end(out);
}

static void add_row(GString *out, const struct benchgate_history *report, const struct benchgate_track *track)
{
    g_autofree char *kinds = kinds_of(track), *line = sparkline(track, SPARKLINE_WIDTH);
    enum standing standing = standing_of(track);
    html_keyed_row_begin(out, &track->subject, kinds, track->key, track->qualifiers);
    g_string_append_printf(out, "<td class=\"trend extra\">%s</td><td data-order=\"%d\">", line, (int)standing);
    markup(out, "<b class=\"$\">$</b>", track->gated ? standing_class(standing) : "neutral", standing_name(standing));
    g_string_append(out, track->gated ? "</td>" : " <small>not gated</small></td>");
    add_change_cells(out, report, track);
    html_number_cell(out, "extra", NAN, track->presence == BENCHGATE_PRESENT ? track->latest.text : "none");
    html_number_cell(out, "extra", track->noise.value, track->noise.text);
    g_string_append(out, "</tr>\n");
    add_detail(out, report, track);
}

static const char *mood_of(const struct benchgate_history *report, const GPtrArray *urgent)
{
    if (urgent->len > 0 && standing_of(urgent->pdata[0]) <= STANDING_WORSE)
        return "bad";
    return urgent->len > 0 || report->warnings.count > 0 ? "doubtful" : "plain";
}

static int live_ones_first(const void *left, const void *right)
{
    const struct benchgate_track *a = *(const struct benchgate_track *const *)left,
                                 *b = *(const struct benchgate_track *const *)right;
    return (a->presence == BENCHGATE_GONE || a->is_retired) - (b->presence == BENCHGATE_GONE || b->is_retired);
}

static void add_the_other_tracks(const struct benchgate_history *report, GPtrArray *rows)
{
    for (size_t i = 0; i < report->track_count; i++)
        if (!report->tracks[i]->gated || standing_of(report->tracks[i]) > STANDING_GONE)
            g_ptr_array_add(rows, (void *)report->tracks[i]);
    g_ptr_array_sort(rows, live_ones_first);
}

bool html_history(const struct benchgate_host *host, const struct benchgate_history *report)
{
    g_autoptr(GPtrArray) rows = tracks_to_look_at(report);
    GString *out = html_begin(&history_assets, host->option(host, "title"), mood_of(report, rows), report->headline);
    g_string_append(out, "<p class=\"help\">From ");
    html_commit_in_full(out, report->commits[0]);
    g_string_append(out, " to ");
    html_commit_in_full(out, report->commits[report->commit_count - 1]);
    markup(out, ". The threshold is $.</p>\n", report->threshold.text);
    html_remarks(out, "warning", report->warnings);
    add_the_other_tracks(report, rows);
    html_summary(out, report, rows);
    html_filter(out, "What happened");
    html_table_begin(out, columns);
    for (guint i = 0; i < rows->len; i++)
        add_row(out, report, rows->pdata[i]);
    html_table_end(out);
    html_remarks(out, "note", report->notes);
    html_series(out, report, rows);
    return html_end(host, out);
}
