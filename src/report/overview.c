#include "report/overview.h"

#include <math.h>

#include "base/text.h"
#include "model/metrics.h"
#include "report/row.h"
#include "report/words.h"

bool is_worth_suspecting(const struct benchgate_row *row)
{
    return row->suspect && !(row->worse_by_low * row->worse_by < 1);
}

bool is_undecided(const struct benchgate_row *row)
{
    return row->counted_as && row->verdict == BENCHGATE_INCONCLUSIVE;
}

enum benchgate_section section_of(const struct benchgate_row *row, bool is_footprint)
{
    if (!row->gated)
        return BENCHGATE_SECTION_SECONDARY;
    if (row->verdict == BENCHGATE_REGRESSION)
        return BENCHGATE_SECTION_REGRESSIONS;
    if (row->fails_gate || row->past_limit || row->verdict == BENCHGATE_FAILED)
        return BENCHGATE_SECTION_FAILURES;
    if (is_worth_suspecting(row))
        return BENCHGATE_SECTION_SUSPECTS;
    if (is_footprint)
        return BENCHGATE_SECTION_MEMORY;
    switch (row->verdict) {
    case BENCHGATE_IMPROVEMENT:
        return BENCHGATE_SECTION_IMPROVEMENTS;
    case BENCHGATE_INCONCLUSIVE:
        return row->candidate ? BENCHGATE_SECTION_INCONCLUSIVE : BENCHGATE_SECTION_NOT_COMPARED;
    case BENCHGATE_UNCHANGED:
        return BENCHGATE_SECTION_UNCHANGED;
    default:
        return BENCHGATE_SECTION_NOT_COMPARED;
    }
}

/* Within a section, the larger comes first; equal rows keep their order. */
static double urgency(const struct benchgate_row *row)
{
    if (row->verdict == BENCHGATE_FAILED)
        return INFINITY;
    if (row->section == BENCHGATE_SECTION_INCONCLUSIVE)
        return isnan(row->worse_by_high) ? 0 : row->worse_by_high;
    if (row->verdict != BENCHGATE_REGRESSION && row->verdict != BENCHGATE_IMPROVEMENT && !row->suspect)
        return 0;
    return row->worse_by > 0 ? fabs(log(row->worse_by)) : G_MAXDOUBLE;
}

/* A row's sort key beside it, since a large report's rows lie far apart in memory. */
struct rank {
    enum benchgate_section section;
    double urgency;
    const struct benchgate_row *row;
};

static int compare_ranks(const void *left, const void *right, G_GNUC_UNUSED void *unused)
{
    const struct rank *a = left, *b = right;
    if (a->section != b->section)
        return a->section < b->section ? -1 : 1;
    return (a->urgency < b->urgency) - (a->urgency > b->urgency);
}

static const struct benchgate_row *const *ranked_rows(arena *memory, const struct benchgate_comparison *report)
{
    g_autofree struct rank *ranks = g_new(struct rank, report->row_count);
    for (size_t i = 0; i < report->row_count; i++)
        ranks[i] = (struct rank){report->rows[i]->section, urgency(report->rows[i]), report->rows[i]};
    g_qsort_with_data(ranks, (int)report->row_count, sizeof *ranks, compare_ranks, NULL);
    const struct benchgate_row **ranked = arena_array(memory, const struct benchgate_row *, report->row_count);
    for (size_t i = 0; i < report->row_count; i++)
        ranked[i] = ranks[i].row;
    return ranked;
}

#define PAST_A_LIMIT "past a limit"
#define ACCEPTED "accepted regression"
#define SUSPECT "suspect"

const char *counted_as(const struct benchgate_row *row)
{
    if (row->section == BENCHGATE_SECTION_SECONDARY || row->section == BENCHGATE_SECTION_MEMORY)
        return NULL;
    if (row->past_limit && (row->verdict != BENCHGATE_REGRESSION || row->accepted))
        return PAST_A_LIMIT;
    if (g_str_equal(row->verdict_text, NOT_MEASURED))
        return NOT_MEASURED;
    return row->accepted ? ACCEPTED : is_worth_suspecting(row) ? SUSPECT : row->verdict_name;
}

static void add_count(GString *headline, size_t count, const char *word, bool takes_plural)
{
    if (count > 0)
        g_string_append_printf(headline, "%s%zu %s%s", headline->len ? ", " : "", count, word,
                               takes_plural ? plural(count) : "");
}

/* Returns how many rows are counted as `word`. */
static size_t add_rows(GString *headline, const struct benchgate_comparison *report, const char *word,
                       bool takes_plural)
{
    size_t count = 0;
    for (size_t i = 0; i < report->row_count; i++)
        count += g_strcmp0(report->rows[i]->counted_as, word) == 0;
    add_count(headline, count, word, takes_plural);
    return count;
}

static void add_headline(arena *memory, struct benchgate_comparison *report)
{
    g_autoptr(GString) headline = g_string_new(NULL);
    report->regression_count = add_rows(headline, report, verdict_name(BENCHGATE_REGRESSION), true);
    add_rows(headline, report, PAST_A_LIMIT, false);
    add_rows(headline, report, verdict_name(BENCHGATE_FAILED), false);
    add_count(headline, report->problems.count, "problem", true);
    report->regression_count += add_rows(headline, report, ACCEPTED, true);
    add_rows(headline, report, SUSPECT, true);
    add_rows(headline, report, NOT_MEASURED, false);
    add_rows(headline, report, verdict_name(BENCHGATE_IMPROVEMENT), true);
    static const enum benchgate_verdict others[] = {BENCHGATE_MISSING, BENCHGATE_UNAVAILABLE,  BENCHGATE_INCOMPARABLE,
                                                    BENCHGATE_ADDED,   BENCHGATE_INCONCLUSIVE, BENCHGATE_UNCHANGED};
    for (size_t i = 0; i < G_N_ELEMENTS(others); i++)
        add_rows(headline, report, verdict_name(others[i]), false);
    report->headline = headline->len ? arena_copy(memory, headline->str) : "nothing gated";
}

void add_means(arena *memory, struct benchgate_comparison *report)
{
    const struct benchgate_mean **means = arena_array(memory, const struct benchgate_mean *, metric_count);
    report->means = means;
    for (size_t m = 0; m < metric_count; m++) {
        size_t count = 0;
        double sum = 0;
        for (size_t i = 0; i < report->row_count; i++) {
            const struct benchgate_row *row = report->rows[i];
            if (row->gated && row->change.value > -1 && g_str_equal(row->subject.metric, metrics[m].name)) {
                sum += log1p(row->change.value);
                count++;
            }
        }
        if (count < 2 || !metrics[m].gates || metrics[m].better == BETTER_UNKNOWN)
            continue;
        struct benchgate_mean *mean = arena_array(memory, struct benchgate_mean, 1);
        *mean = (struct benchgate_mean){metrics[m].name, count, words_change(memory, expm1(sum / (double)count))};
        means[report->mean_count++] = mean;
    }
}

static const char *outcome_of(const struct benchgate_comparison *report)
{
    bool has_undecided = false, has_cleared = false, has_other = report->problems.count > 0;
    for (size_t i = 0; i < report->row_count; i++) {
        const struct benchgate_row *row = report->rows[i];
        bool is_clear =
            !row->past_limit && (row->verdict == BENCHGATE_UNCHANGED || row->verdict == BENCHGATE_IMPROVEMENT);
        has_undecided |= is_undecided(row);
        has_cleared |= row->counted_as && is_clear;
        has_other |= row->counted_as && !is_clear && row->verdict != BENCHGATE_ADDED;
    }
    return !report->passed             ? "failed"
           : has_undecided             ? "passed, but undecided"
           : has_cleared && !has_other ? "passed, nothing got slower"
                                       : "passed";
}

void add_overview(arena *memory, struct benchgate_comparison *report)
{
    report->passed = !(report->problems.count > 0 && report->problems_fail_gate);
    for (size_t i = 0; i < report->row_count; i++)
        report->passed &= !report->rows[i]->fails_gate;
    report->ranked = ranked_rows(memory, report);
    add_headline(memory, report);
    report->outcome = outcome_of(report);
}
