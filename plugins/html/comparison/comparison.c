#include "html/comparison/bands.h"
#include "html/comparison/table.h"
#include "html/page.h"

enum { MOST_UNFOLDED_LINES = 3 };

static void add_side(GString *out, const char *role, const struct benchgate_side *side)
{
    markup(out,
           side->context.count ? "<details class=\"card\" open><summary><b>$</b> <code>$</code></summary>"
                               : "<div class=\"card\"><b>$</b> <code>$</code></div>\n",
           role, side->label);
    if (side->context.count) {
        html_context(out, side->context);
        g_string_append(out, "</details>\n");
    }
}

static void add_sides(GString *out, const struct benchgate_comparison *report)
{
    g_string_append(out, "<div class=\"sides\">\n");
    add_side(out, "Base", report->base);
    add_side(out, "Candidate", report->candidate);
    g_string_append(out, "</div>\n");
}

static void add_settings(GString *out, const struct benchgate_comparison *report)
{
    g_autofree char *means = means_text(report);
    g_string_append(out, "<p class=\"settings\">");
    if (!report->error)
        markup(out, "Threshold $, false alarms $. $ ", report->threshold.text, report->false_alarms.text,
               means ? means : "");
    if (is_plain_url(pairs_get(report->ci, "run_url")))
        markup(out, "<a href=\"$\">CI run</a>", pairs_get(report->ci, "run_url"));
    g_string_append(out, "</p>\n");
}

static void add_accepting(GString *out, const struct benchgate_comparison *report)
{
    if (!report->accepting_text)
        return;
    markup(out, "<details id=\"accepting\" class=\"card\"$><summary>$</summary>",
           report->accepting_lines.count <= MOST_UNFOLDED_LINES ? " open" : "", report->accepting_text);
    html_paste(out, report->accepting_lines);
    g_string_append(out, "</details>\n");
}

/* The script repeats each meaning in the rows that have that verdict. */
static void add_terms(GString *out, const struct benchgate_comparison *report)
{
    bool has_suspect = false, has_inconclusive = false;
    for (size_t i = 0; i < report->row_count; i++) {
        has_suspect |= report->rows[i]->suspect;
        has_inconclusive |= report->rows[i]->verdict == BENCHGATE_INCONCLUSIVE && !report->rows[i]->suspect;
    }
    if (has_suspect)
        g_string_append(out, "<p class=\"help\" id=\"suspect\">A <dfn>suspect</dfn> looks worse by more than its "
                             "threshold, but its runs are too noisy or too few to prove it.</p>\n");
    if (has_inconclusive)
        g_string_append(out,
                        "<p class=\"help\" id=\"inconclusive\">A row is <dfn>inconclusive</dfn> when its runs are too "
                        "noisy or too few to rule out a regression as large as its threshold.</p>\n");
}

static void add_key(GString *out, const struct benchgate_comparison *report)
{
    g_string_append(out, "<section class=\"key\"><h2>How to read the table</h2>\n");
    add_terms(out, report);
    bands_legend(out);
    g_string_append(out, "<p class=\"help\">Only a real change has a colour. A ✗ marks a row that fails the gate. The "
                         "headline leaves out rows that are not gated, and memory that did not get worse.</p>\n");
    if (shows_estimates(report))
        markup(out, "<p class=\"help\">$</p>\n", ESTIMATES_LEGEND);
    g_string_append(out, "</section>\n");
}

bool html_comparison(const struct benchgate_host *host, const struct benchgate_comparison *report)
{
    g_autofree char *headline =
        g_strdup_printf("%c%s: %s", g_ascii_toupper(*report->outcome), report->outcome + 1, report->headline);
    const char *mood = !report->passed ? "bad" : has_open_questions(report) ? "doubtful" : "good";
    GString *out = html_begin(&comparison_assets, host->option(host, "title"), mood, headline);
    html_remarks(out, "problem", report->problems);
    html_remarks(out, "warning", report->warnings);
    if (report->row_count > 0)
        comparison_table(out, report);
    add_accepting(out, report);
    if (*report->base->label || *report->candidate->label)
        add_sides(out, report);
    html_remarks(out, "note", report->notes);
    add_settings(out, report);
    if (report->row_count > 0)
        add_key(out, report);
    return html_end(host, out);
}
