#include <math.h>
#include <string.h>

#include "base/text.h"
#include "common/row_notes.h"
#include "terminal/plugin.h"

/* Each row's threshold stands at the same column. */
enum { HALF_WIDTH = 9, THRESHOLD_COLUMNS = 3 };
#define PLOT_HEADER "  better 0 worse"

static int column_of(double worse_by, double threshold)
{
    return (int)lround(
        fmax(-HALF_WIDTH - 1, fmin(HALF_WIDTH + 1, THRESHOLD_COLUMNS * axis_position(worse_by, threshold))));
}

static char *plot_of(const struct benchgate_row *row)
{
    char plot[(2 * HALF_WIDTH + 1) * sizeof "─"], *end = plot;
    if (isnan(row->worse_by))
        return g_strdup("");
    int low = column_of(row->worse_by_low, row->threshold.value),
        high = column_of(row->worse_by_high, row->threshold.value);
    int estimate = column_of(row->worse_by, row->threshold.value);
    for (int column = -HALF_WIDTH; column <= HALF_WIDTH; column++) {
        bool is_covered = low <= column && column <= high;
        const char *mark = column == 0                        ? (is_covered ? "┼" : "│")
                           : ABS(column) == THRESHOLD_COLUMNS ? (is_covered ? "┬" : "┊")
                           : is_covered                       ? "─"
                                                              : " ";
        if (column == CLAMP(estimate, -HALF_WIDTH, HALF_WIDTH))
            mark = estimate > HALF_WIDTH ? "►" : estimate < -HALF_WIDTH ? "◄" : "●";
        end = g_stpcpy(end, mark);
    }
    return g_strdup(plot);
}

static enum style style_of(const struct benchgate_row *row)
{
    if (!row->gated)
        return STYLE_DIM;
    if (row->accepted && !row->fails_gate)
        return STYLE_DOUBTFUL;
    if (row->section <= BENCHGATE_SECTION_FAILURES)
        return STYLE_BAD;
    return row->section == BENCHGATE_SECTION_SUSPECTS ? STYLE_DOUBTFUL
           : row->verdict == BENCHGATE_IMPROVEMENT    ? STYLE_GOOD
                                                      : STYLE_PLAIN;
}

static char *verdict_cell(const struct benchgate_row *row)
{
    GString *cell = g_string_new(row->verdict_text);
    if (row_only_needs_runs(row))
        g_string_append_printf(cell, " (~%zu runs)", row->runs_to_settle);
    if (row_was_skipped(row))
        g_string_append(cell, ", skipped");
    if (!row->gated)
        g_string_append(cell, ", not gated");
    if (row->has_own_threshold)
        g_string_append_printf(cell, ", threshold %s", row->threshold.text);
    return g_string_free(cell, FALSE);
}

static void add_row(struct screen *screen, const shared_notes *shared, const struct benchgate_row *row)
{
    g_autofree char *subject = subject_text(&row->subject), *plot = plot_of(row);
    g_autofree char *verdict = verdict_cell(row);
    table_row(screen, style_of(row),
              (const char *[]){subject, value_text(row->base), value_text(row->candidate),
                               row_was_compared(row) ? row->change.text : "", row->interval_text, plot, verdict});
    table_notes(screen, row_causes(row));
    table_notes(screen, own_notes(shared, row));
    g_autofree char *command = row->reproduce ? g_strconcat("to reproduce it:" LINE_BREAK, row->reproduce, NULL) : NULL;
    table_notes(screen, (struct benchgate_texts){command != NULL, (const char *[]){command}});
}

/* `shown` maps a benchmark to a bit for each verdict that the table already has for it. */
static bool adds_nothing(const struct benchgate_row *row, GHashTable *shown)
{
    unsigned verdicts = GPOINTER_TO_UINT(g_hash_table_lookup(shown, row->subject.name));
    if (row->section < BENCHGATE_SECTION_MEMORY || !verdicts)
        return false;
    if (row->verdict != BENCHGATE_REGRESSION && row->verdict != BENCHGATE_IMPROVEMENT)
        return true;
    bool is_a_speed = g_str_equal(row->subject.unit, "s") || g_str_has_suffix(row->subject.unit, "/s");
    return is_a_speed && verdicts >> row->verdict & 1;
}

static size_t add_rows(struct screen *screen, const struct benchgate_comparison *report, bool all)
{
    g_autoptr(GHashTable) shown = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(shared_notes) shared = shared_notes_of(report);
    size_t hidden = 0;
    bool needs_legend = false;
    const struct benchgate_row *last = NULL;
    table_begin(screen, "lrrrrll",
                (const char *[]){"benchmark", "base", "candidate", "change", "interval", PLOT_HEADER, "verdict"});
    for (size_t i = 0; i < report->row_count; i++) {
        const struct benchgate_row *row = report->ranked[i];
        if (!all && adds_nothing(row, shown)) {
            hidden++;
            continue;
        }
        if (last && last->section != row->section)
            table_gap(screen);
        add_row(screen, shared, last = row);
        needs_legend |= row_only_needs_runs(row);
        unsigned verdicts = GPOINTER_TO_UINT(g_hash_table_lookup(shown, row->subject.name));
        if (row->gated)
            g_hash_table_insert(shown, (char *)row->subject.name, GUINT_TO_POINTER(verdicts | 1U << row->verdict));
    }
    table_end(screen);
    screen_paragraphs(screen, STYLE_PLAIN, "", shared_sentences(shared));
    if (needs_legend)
        screen_paragraph(screen, STYLE_DIM, "",
                         "Inconclusive: a slowdown as large as the interval's worse end could be hiding. "
                         "In brackets: about how many runs a side would settle it.");
    return hidden;
}

static void add_side(struct screen *screen, const char *role, const struct benchgate_side *side)
{
    screen_line(screen, STYLE_DIM, "%-11s%s%s%.7s", role, side->label, side->commit ? " at " : "",
                side->commit ? side->commit : "");
}

bool terminal_comparison(const struct benchgate_host *host, const struct benchgate_comparison *report)
{
    struct screen screen = screen_begin(host);
    add_side(&screen, "base:", report->base);
    add_side(&screen, "candidate:", report->candidate);
    g_string_append_c(screen.out, '\n');
    size_t hidden = add_rows(&screen, report, shows_all_rows(host));

    if (shows_estimates(report))
        screen_paragraph(&screen, STYLE_DIM, "", ESTIMATES_LEGEND);
    g_autofree char *means = means_text(report);
    if (means)
        screen_paragraph(&screen, STYLE_DIM, "", means);
    if (hidden > 0)
        screen_line(&screen, STYLE_DIM,
                    "Not shown: %zu row%s of other metrics with nothing to add (--set terminal.rows=all).", hidden,
                    plural(hidden));
    if (report->accepting_text)
        screen_paragraph(&screen, STYLE_DIM, "", report->accepting_text);
    for (size_t i = 0; i < report->accepting_lines.count; i++)
        screen_line(&screen, STYLE_PLAIN, "  %s", report->accepting_lines.items[i]);
    screen_paragraphs(&screen, STYLE_PLAIN, "note: ", report->notes);
    screen_paragraphs(&screen, STYLE_DOUBTFUL, "warning: ", report->warnings);
    screen_paragraphs(&screen, STYLE_BAD, "problem: ", report->problems);
    screen_line(&screen, report->passed ? STYLE_GOOD : STYLE_BAD, "%s%s: %s (threshold %s)",
                report->passed ? "PASSED" : "FAILED", strchrnul(report->outcome, ','), report->headline,
                report->threshold.text);
    return screen_end(host, &screen);
}
