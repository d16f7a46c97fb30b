#include "report/comparison.h"

#include "base/error.h"
#include "base/text.h"
#include "report/bounds.h"
#include "report/caveats.h"
#include "report/overview.h"
#include "report/rows.h"
#include "report/words.h"

const struct benchgate_side *describe_side(arena *memory, const results *side, const char *label)
{
    struct benchgate_side *described = arena_array(memory, struct benchgate_side, 1);
    const char *commit = results_context(side, CONTEXT_COMMIT);
    *described = (struct benchgate_side){
        .label = arena_adopt(memory, g_utf8_make_valid(label, -1)),
        .commit = text_consists_of(commit, HEX_DIGITS) ? arena_copy(memory, commit) : NULL,
        .context = pairs_from(memory, side->context),
    };
    return described;
}

/* The commit and the context are those of the first candidate. */
static const struct benchgate_side *describe_candidates(arena *memory, const sides *both)
{
    g_auto(GStrv) tags = sides_candidate_tags(both);
    g_autofree char *all = g_strjoinv(", ", tags);
    return describe_side(memory, both->candidate, tags[1] ? all : both->candidate_label);
}

/* Where the names are the same, only the qualifiers explain why the rows are strangers. */
static char *first_name(const results *side, const results *other)
{
    const struct series *first = side->series->len ? results_at(side, 0) : NULL;
    bool is_namesake = first && other->series->len && g_str_equal(first->name, results_at(other, 0)->name);
    if (!is_namesake || !*first->qualifiers)
        return g_strdup(first ? first->name : "");
    return g_strdelimit(g_strdup_printf("%.40s [%s]", first->name, first->qualifiers), "\t", ' ');
}

static bool check_something_was_shared(const judgement *judged, size_t candidate, bool has_failed_row, bool passed,
                                       GError **error)
{
    const sides *both = judged->both;
    g_autoptr(GPtrArray) problems = problems_of_candidate(both, candidate);
    bool failure_explains_it = has_failed_row || (problems->len > 0 && !passed);
    if (judged->shared_counts[candidate] > 0 || both->base_is_absent || both->may_be_empty || failure_explains_it)
        return true;
    if (problems->len > 0)
        return refuse(error, "nothing could be compared: %s", (const char *)problems->pdata[0]);
    const results *other = sides_candidate(both, candidate);
    g_autofree char *in_base = first_name(both->base, other), *in_candidate = first_name(other, both->base);
    return refuse(error,
                  "%s and %s share no benchmark: the first has \"%.80s\", the second \"%.80s\"; if names changed, use "
                  "--rename OLD=NEW",
                  both->base_label, sides_candidate_label(both, candidate), in_base, in_candidate);
}

/* For each candidate, for the caller to g_free. */
static bool *find_failed_rows(const judgement *judged)
{
    bool *has_failed_row = g_new0(bool, sides_candidate_count(judged->both));
    for (size_t i = 0; i < judged->count; i++)
        has_failed_row[judgement_at(judged, i)->candidate_index] |=
            judgement_at(judged, i)->verdict == BENCHGATE_FAILED;
    return has_failed_row;
}

/* The rows come last, since they use the findings up. */
static void add_caveats_and_rows(arena *memory, judgement *judged, struct benchgate_comparison *report)
{
    g_autoptr(GPtrArray) problems = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) other_warnings = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) notes = g_ptr_array_new_with_free_func(g_free);
    find_caveats(judged, problems, other_warnings, notes);
    add_how_to_accept(memory, judged, report);

    struct settling settling = {0};
    report->row_count = judged->count;
    report->rows = rows_from_findings(memory, judged, &settling);

    g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);
    warn_of_the_undecided(&settling, judged->both, warnings);
    copy_remarks(warnings, "", other_warnings);
    report->problems = texts_from(memory, problems);
    report->warnings = texts_from(memory, warnings);
    report->notes = texts_from(memory, notes);
}

const struct benchgate_comparison *comparison_report(arena *memory, const sides *both, const policy *settings,
                                                     const noise_book *noise, GError **error)
{
    struct benchgate_comparison *report = arena_array(memory, struct benchgate_comparison, 1);
    *report = (struct benchgate_comparison){
        .problems_fail_gate = policy_fails_on(settings, BENCHGATE_FAILED),
        .threshold = words_percent(memory, policy_threshold(settings)),
        .false_alarms = words_percent(memory, settings->false_alarms),
        .base = describe_side(memory, both->base, both->base_label),
        .candidate = describe_candidates(memory, both),
        .ci = pairs_from(memory, both->ci),
    };
    g_autoptr(judgement) judged = judge(both, settings, noise);
    g_autofree bool *has_failed_row = find_failed_rows(judged);
    add_caveats_and_rows(memory, judged, report);
    add_overview(memory, report);
    if (sides_candidate_count(both) == 1) /* a mean over rival candidates describes none of them */
        add_means(memory, report);
    for (size_t i = 0; i < sides_candidate_count(both); i++)
        if (!check_something_was_shared(judged, i, has_failed_row[i], report->passed, error))
            return NULL;
    return report;
}
