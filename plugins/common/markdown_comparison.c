#include "common/markdown.h"

#include "base/text.h"
#include "common/markdown_text.h"
#include "common/report.h"
#include "common/row_notes.h"
#include <string.h>

enum { MOST_ROW_NOTES = 3, MOST_BYTES_TO_PASTE = 4000 };

static void append_side(GString *out, const struct benchgate_side *side)
{
    if (side->commit)
        g_string_append_printf(out, "`%.7s`", side->commit);
    else
        markdown_code(out, side->label, IN_PARAGRAPH);
}

static GString *head_of(const struct benchgate_comparison *report, const char *title)
{
    GString *out = g_string_new(!report->passed ? "### ❌ " : has_open_questions(report) ? "### ⚠️ " : "### ✅ ");
    markdown_prose(out, title, IN_PARAGRAPH);
    g_string_append_printf(out, " %s: %s\n\n", report->outcome, report->headline);
    if (!report->error) {
        g_string_append(out, "Base ");
        append_side(out, report->base);
        g_string_append(out, " → candidate ");
    } else {
        g_string_append(out, "Candidate ");
    }
    append_side(out, report->candidate);
    const char *run_url = pairs_get(report->ci, "run_url");
    if (is_plain_url(run_url))
        g_string_append_printf(out, " · [CI run](%s)", run_url);
    g_string_append(out, "\n\n");
    markdown_texts(out, "> ❌ **Problem:** ", report->problems);
    markdown_texts(out, "> ⚠️ ", report->warnings);
    return out;
}

/* The lines hold no backtick, so they cannot end the block. */
static void append_how_to_accept(GString *out, const struct benchgate_comparison *report)
{
    if (!report->accepting_text)
        return;
    g_string_append_printf(out, "%s\n\n```text\n", report->accepting_text);
    size_t start = out->len, i = 0;
    for (; i < report->accepting_lines.count && out->len - start < MOST_BYTES_TO_PASTE; i++) {
        g_autofree char *line = text_for_log(report->accepting_lines.items[i]);
        g_string_append_printf(out, "%s\n", line);
    }
    g_string_append(out, "```\n\n");
    if (i < report->accepting_lines.count)
        g_string_append_printf(out, "The job's log has %zu more lines.\n\n", report->accepting_lines.count - i);
}

/* A log is too wide for a cell, so it stands below the table. */
static void append_logs(GString *out, const struct benchgate_comparison *report, const shared_notes *shared)
{
    g_autoptr(GPtrArray) logs = g_ptr_array_new_with_free_func(g_free);
    for (size_t i = 0; i < report->row_count; i++) {
        struct benchgate_texts notes = own_notes(shared, report->ranked[i]);
        if (notes.count > 0 && strstr(notes.items[0], LINE_BREAK))
            g_ptr_array_add(logs, g_strdup_printf("%s: %s", report->ranked[i]->subject.title, notes.items[0]));
    }
    markdown_texts(out, "", (struct benchgate_texts){logs->len, (const char *const *)logs->pdata});
}

static GString *footer_of(const struct benchgate_comparison *report, const shared_notes *shared)
{
    GString *out = g_string_new(NULL);
    if (report->error)
        return out;
    append_logs(out, report, shared);
    append_how_to_accept(out, report);
    g_string_append(out, report->passed ? "<details><summary>Notes</summary>\n\n" : "");
    markdown_texts(out, "ℹ️ ", shared_sentences(shared));
    markdown_texts(out, "ℹ️ ", report->notes);
    g_autofree char *means = means_text(report);
    g_string_append_printf(out,
                           "<sub>%s%sThreshold %s. Where noise was measured, the intervals aim at a %s chance of a "
                           "false alarm in the whole report.%s</sub>\n%s",
                           means ? means : "", means ? " " : "", report->threshold.text, report->false_alarms.text,
                           shows_estimates(report) ? " " ESTIMATES_LEGEND : "", report->passed ? "\n</details>\n" : "");
    return out;
}

static void append_verdict(GString *out, const shared_notes *shared, const struct benchgate_row *row)
{
    bool is_real = row->verdict == BENCHGATE_REGRESSION || row->verdict == BENCHGATE_IMPROVEMENT;
    const char *mark = !row->gated                                  ? ""
                       : row->accepted && !row->fails_gate          ? "🟠 "
                       : row->verdict == BENCHGATE_REGRESSION       ? "🔴 "
                       : row->section == BENCHGATE_SECTION_FAILURES ? "❌ "
                       : row->section == BENCHGATE_SECTION_SUSPECTS ? "🟡 "
                       : is_real                                    ? "🟢 "
                                                                    : "";
    g_string_append_printf(out, "%s%s", mark, row->verdict_text);
    if (is_real && !g_str_equal(row->ratio_text, "n/a"))
        g_string_append_printf(out, ", %s", row->ratio_text);
    if (row->has_own_threshold)
        g_string_append_printf(out, ", threshold %s", row->threshold.text);
    if (row_was_skipped(row))
        g_string_append(out, ", skipped");
    if (row_only_needs_runs(row))
        g_string_append_printf(out, ", needs about %zu runs", row->runs_to_settle);
    struct benchgate_texts notes = own_notes(shared, row);
    for (size_t i = 0; i < MIN(notes.count, MOST_ROW_NOTES); i++) {
        g_auto(GStrv) lines = g_strsplit(notes.items[i], ":" LINE_BREAK, 2);
        g_string_append(out, i ? "; " : ": ");
        markdown_prose(out, i == 0 && *lines ? *lines : notes.items[i], IN_TABLE);
    }
}

static void append_cell(GString *out, const char *text, const char *emphasis)
{
    g_string_append_printf(out, " | %s", emphasis);
    markdown_prose(out, text, IN_TABLE); /* a unit is the producer's text too */
    g_string_append(out, emphasis);
}

static GString *table_row(const shared_notes *shared, const struct benchgate_row *row)
{
    GString *out = g_string_new("| ");
    markdown_subject(out, &row->subject);
    append_cell(out, value_text(row->base), "");
    append_cell(out, value_text(row->candidate), "");
    append_cell(out, row_was_compared(row) ? row->change.text : "–",
                row->section == BENCHGATE_SECTION_REGRESSIONS ? "**" : "");
    append_cell(out, row->interval_text, "");
    g_string_append(out, " | ");
    append_verdict(out, shared, row);
    markdown_causes(out, row);
    if (row->reproduce) {
        g_string_append(out, "<br>↳ To reproduce it: ");
        markdown_code(out, row->reproduce, IN_TABLE);
    }
    return g_string_append(out, " |\n");
}

static void add_section(struct page *page, const shared_notes *shared, const struct benchgate_row *const *rows,
                        size_t count)
{
    enum benchgate_section section = rows[0]->section;
    bool is_folded = section > BENCHGATE_SECTION_IMPROVEMENTS;
    g_autofree char *opening = g_strdup_printf(
        "%s%s (%zu)%s\n\n| Benchmark | Base | Candidate | Change | Interval | Verdict |\n|:--|--:|--:|--:|:--|:--|\n",
        is_folded ? "<details><summary>" : "**", section_title(section), count, is_folded ? "</summary>" : "**");
    page_begin_table(page, opening);
    for (size_t i = 0; i < count; i++)
        page_add_row(page, page->is_full ? g_string_new(NULL) : table_row(shared, rows[i]));
    page_end_table(page, is_folded ? "</details>\n\n" : "");
}

GString *markdown_comparison(const struct benchgate_comparison *report, const char *title, size_t limit)
{
    g_autoptr(shared_notes) shared = shared_notes_of(report);
    struct page page = page_begin(head_of(report, title), footer_of(report, shared), limit);
    for (size_t start = 0, end = 0; start < report->row_count; start = end) {
        while (end < report->row_count && report->ranked[end]->section == report->ranked[start]->section)
            end++;
        add_section(&page, shared, report->ranked + start, end - start);
    }
    return page_end(&page);
}
