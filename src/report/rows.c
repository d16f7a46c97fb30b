#include "report/rows.h"

#include <string.h>

#include "base/parallel.h"
#include "base/text.h"
#include "model/names.h"
#include "report/bounds.h"
#include "report/overview.h"
#include "report/row.h"

enum { ROWS_AT_ONCE = 4096 };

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
    GAsyncQueue *idle_branches; /* of `memory`; used again, so that the slices share their texts */
    const judgement *judged;
    const namesakes *names;
    char *const *tags;
    const struct benchgate_row **rows;
    const char *prefix; /* that the titles leave out */
    size_t first;       /* of the findings that are being described */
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
    const char *first = judged->count ? match_subject(&judgement_at(judged, 0)->match)->name : "";
    size_t length = strlen(first);
    bool differ = false;
    for (size_t i = 1; i < judged->count; i++) {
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
    arena *memory = g_async_queue_try_pop(listing->idle_branches);
    if (!memory)
        memory = arena_branch(listing->memory);
    for (size_t i = listing->first + start; i < listing->first + end; i++) {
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
    g_async_queue_push(listing->idle_branches, memory);
}

const struct benchgate_row *const *rows_from_findings(arena *memory, judgement *judged, struct settling *settling)
{
    g_auto(GStrv) tags = sides_candidate_tags(judged->both);
    g_autoptr(namesakes) names = namesakes_new();
    for (size_t i = 0; i < judged->count; i++)
        namesakes_add(names, match_subject(&judgement_at(judged, i)->match));
    const struct benchgate_row **rows = arena_array(memory, const struct benchgate_row *, judged->count);
    g_autoptr(GAsyncQueue) branches = g_async_queue_new();
    struct listing listing = {memory, branches, judged, names, tags, rows, .prefix = shared_prefix(memory, judged)};
    while (judged->count > 0) {
        listing.first = judged->count - MIN(judged->count, ROWS_AT_ONCE);
        parallel_ranges(judged->count - listing.first, describe_rows, &listing);
        for (size_t i = listing.first; i < judged->count; i++)
            count_settled(settling, judgement_at(judged, i), rows[i]);
        judgement_truncate(judged, listing.first);
    }
    return rows;
}
