#include "report/comparison.h"

#include "base/error.h"
#include "base/parallel.h"
#include "base/text.h"
#include "model/names.h"
#include "report/bounds.h"
#include "report/caveats.h"
#include "report/overview.h"
#include "report/row.h"
#include "report/words.h"
#include <string.h>

static bool is_footprint_beside_a_speed(const results *side, const struct series *series)
{
    for (size_t i = 0; metric_named(series->metric)->kind == KIND_FOOTPRINT && i < metric_count; i++)
        if (metrics[i].kind == KIND_SPEED && results_find(side, series->name, series->qualifiers, metrics[i].name))
            return true;
    return false;
}

/* A benchmark that is named after its candidate, as hyperfine's commands are, needs no tag. */
static char *row_name(const namesakes *names, const struct finding *finding, char *const *tags)
{
    g_autofree char *name = namesakes_full_name(names, match_subject(&finding->match));
    const char *tag = tags[finding->candidate_index];
    return !tags[1] || g_str_equal(name, tag) ? g_steal_pointer(&name) : g_strdup_printf("%s [%s]", name, tag);
}

struct listing {
    arena *memory;
    const judgement *judged;
    const namesakes *names;
    char *const *tags;
    const struct benchgate_row **rows;
    const char *prefix; /* that the titles leave out */
};

/* A saved session does not keep its flags, so only the rows of a suite's harnesses can be named for sure. */
static const char *command_to_reproduce(arena *memory, const sides *both, const struct series *series)
{
    const char *commit = g_tree_lookup(both->ci, "base_sha");
    bool is_of_a_suite =
        series->design && series->design->benchmark && strstr(series->qualifiers, series->design->benchmark);
    if (!both->rerun && !(is_of_a_suite && both->heeds_trailers && text_consists_of(commit, HEX_DIGITS)))
        return NULL;
    const char *start = both->rerun ? both->rerun : arena_printf(memory, "benchgate run --base-commit %.12s", commit);
    bool is_alone = g_str_equal(results_at(both->candidate, 0)->name,
                                results_at(both->candidate, both->candidate->series->len - 1)->name);
    g_autofree char *pattern = pattern_for_name(series->name), *word = text_for_shell(pattern);
    return is_alone && !both->is_partial ? arena_copy(memory, start)
                                         : arena_printf(memory, "%s --filter %s", start, word);
}

/* Up to a separator, such as the path of a test file. "" unless it is long enough to be in the way. */
static const char *shared_prefix(arena *memory, const judgement *judged)
{
    enum { SHORTEST_PREFIX = 16 };
    const char *first = judged->findings->len ? match_subject(&judgement_at(judged, 0)->match)->name : "";
    size_t length = strlen(first);
    bool differ = false;
    for (guint i = 1; i < judged->findings->len; i++) {
        const char *name = match_subject(&judgement_at(judged, i)->match)->name;
        differ |= !g_str_equal(name, first);
        while (strncmp(name, first, length) != 0)
            length--;
    }
    while (length > 0 && !strchr("/:.", first[length - 1]))
        length--;
    return differ && length >= SHORTEST_PREFIX ? arena_printf(memory, "%.*s", (int)length, first) : "";
}

static void describe_rows(size_t start, size_t end, void *state)
{
    const struct listing *listing = state;
    const judgement *judged = listing->judged;
    arena *memory = arena_branch(listing->memory);
    for (size_t i = start; i < end; i++) {
        const struct finding *finding = judgement_at(judged, i);
        const struct series *subject = match_subject(&finding->match);
        g_autofree char *name = row_name(listing->names, finding, listing->tags);
        struct benchgate_row *row = row_of(memory, finding, name);
        const results *side =
            finding->match.candidate ? sides_candidate(judged->both, finding->candidate_index) : judged->both->base;
        row->section = section_of(row, is_footprint_beside_a_speed(side, subject));
        row->counted_as = counted_as(row);
        row->has_own_threshold = !finding->obstacle && row->threshold.value != policy_threshold(judged->settings);
        if (*listing->prefix && row->subject.title == row->subject.name)
            row->subject.title = arena_printf(memory, "…%s", row->subject.name + strlen(listing->prefix));
        if (row->fails_gate && finding->match.candidate && judged->both->candidate->series->len > 0)
            row->reproduce = command_to_reproduce(memory, judged->both, subject);
        listing->rows[i] = row;
    }
}

static const struct benchgate_row *const *rows_of(arena *memory, const judgement *judged)
{
    g_auto(GStrv) tags = sides_candidate_tags(judged->both);
    g_autoptr(namesakes) names = namesakes_new();
    for (guint i = 0; i < judged->findings->len; i++)
        namesakes_add(names, match_subject(&judgement_at(judged, i)->match));
    const struct benchgate_row **rows = arena_array(memory, const struct benchgate_row *, judged->findings->len);
    parallel_ranges(judged->findings->len, describe_rows,
                    &(struct listing){memory, judged, names, tags, rows, shared_prefix(memory, judged)});
    return rows;
}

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

static bool check_something_was_shared(const judgement *judged, size_t candidate,
                                       const struct benchgate_comparison *report, GError **error)
{
    const sides *both = judged->both;
    g_autoptr(GPtrArray) problems = problems_of_candidate(both, candidate);
    bool failure_explains_it = problems->len > 0 && !report->passed;
    for (size_t i = 0; i < report->row_count; i++)
        failure_explains_it |=
            judgement_at(judged, i)->candidate_index == candidate && report->rows[i]->verdict == BENCHGATE_FAILED;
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

const struct benchgate_comparison *comparison_report(arena *memory, const judgement *judged, GError **error)
{
    const sides *both = judged->both;
    struct benchgate_comparison *report = arena_array(memory, struct benchgate_comparison, 1);
    *report = (struct benchgate_comparison){
        .row_count = judged->findings->len,
        .rows = rows_of(memory, judged),
        .problems_fail_gate = policy_fails_on(judged->settings, BENCHGATE_FAILED),
        .threshold = words_percent(memory, policy_threshold(judged->settings)),
        .false_alarms = words_percent(memory, judged->settings->false_alarms),
        .base = describe_side(memory, both->base, both->base_label),
        .candidate = describe_candidates(memory, both),
        .ci = pairs_from(memory, both->ci),
    };
    add_caveats(memory, judged, report);
    add_overview(memory, report);
    add_how_to_accept(memory, judged, report);
    if (sides_candidate_count(both) == 1) /* a mean over rival candidates describes none of them */
        add_means(memory, report);
    for (size_t i = 0; i < sides_candidate_count(both); i++)
        if (!check_something_was_shared(judged, i, report, error))
            return NULL;
    return report;
}
