#include "judge/judge.h"

#include <math.h>

#include "base/error.h"
#include "base/text.h"
#include "judge/caveats.h"
#include "judge/match.h"
#include "judge/overview.h"
#include "judge/row.h"
#include "judge/words.h"
#include "model/names.h"

/* A row while it is being judged. */
struct entry {
    struct match match;
    struct question question;
    bool comparable;
    enum benchgate_verdict verdict; /* if it is not comparable */
    const char *reason;
};

struct court {
    arena *memory;
    const struct contest *contest;
    GArray *entries;
    namesakes *names;
    bootstrap *resampler;
    size_t gated_count, shared_count, failed_count;
    struct tally tally;
};

static void enter(struct court *court, const struct match *match)
{
    const struct contest *contest = court->contest;
    const struct series *subject = match_subject(match);
    struct entry entry = {
        *match, .question = {match->base, match->candidate, .policy = policy_for(contest->settings, subject)}};
    if (entry.question.policy.better == BETTER_UNKNOWN && match->base)
        entry.question.policy.better = match->base->better;
    court->shared_count += match->base && match->candidate;
    if (entry.question.policy.ignored) {
        court->tally.ignored++;
        return;
    }
    g_autofree char *reason = NULL;
    entry.comparable = match_is_comparable(match, contest->base, contest->candidate, &entry.verdict, &reason);
    entry.reason = arena_copy(court->memory, reason);
    court->gated_count += entry.comparable && entry.question.policy.gated;
    namesakes_add(court->names, subject);
    g_array_append_val(court->entries, entry);
}

static void add_series_notes(const struct series *series, GPtrArray *notes)
{
    for (guint i = 0; series && series->notes && i < series->notes->len; i++)
        if (!g_ptr_array_find_with_equal_func(notes, series->notes->pdata[i], g_str_equal, NULL))
            g_ptr_array_add(notes, series->notes->pdata[i]);
}

static GPtrArray *known_notes(const struct court *court, const struct entry *entry)
{
    GPtrArray *notes = g_ptr_array_new();
    if (entry->reason)
        g_ptr_array_add(notes, (char *)entry->reason);
    add_series_notes(entry->match.candidate, notes);
    add_series_notes(entry->match.base, notes);
    if (entry->match.renamed && entry->question.policy.gated)
        g_ptr_array_add(
            notes, (char *)arena_printf(court->memory, "compared with the base's \"%s\"", entry->match.base->name));
    return notes;
}

/* Alternated runs share their job, so the noise between jobs would only blind them. */
static void consult_noise(struct court *court, const struct entry *entry, struct question *question, GPtrArray *notes)
{
    const noise_book *book = court->contest->noise;
    if (question->base->rounds && question->candidate->rounds &&
        question->base->session == question->candidate->session)
        return;
    const struct noise *noise = noise_book_find(book, entry->match.candidate);
    noise = noise ? noise : noise_book_find(book, entry->match.base);
    if (!noise) {
        court->tally.uncalibrated += question->policy.gated;
        return;
    }
    noise_inform(noise, question);
    if (question->outside.of_all_samples)
        g_ptr_array_add(notes, (char *)arena_printf(court->memory, "compared by the %s of all samples, as calibrated",
                                                    statistic_name(question->policy.statistic)));
}

static void compare_sides(struct court *court, struct entry *entry, GPtrArray *notes, struct benchgate_row *row)
{
    struct question *question = &entry->question;
    unsigned looks = MAX(1, MAX(question->base->looks, question->candidate->looks));
    question->alpha = court->contest->settings->false_alarms / (double)MAX(1, court->gated_count) / looks;
    if (court->contest->noise)
        consult_noise(court, entry, question, notes);
    struct evidence evidence = weigh(question, court->resampler);
    tally_row(&court->tally, question, &evidence);
    row_from_evidence(court->memory, question, &evidence, notes, row);
}

static bool is_footprint_beside_a_speed(const results *side, const struct series *series)
{
    return text_is_one_of(series->metric, METRIC_MEMORY " " METRIC_ALLOCATIONS) &&
           (results_find(side, series->name, series->qualifiers, METRIC_TIME) ||
            results_find(side, series->name, series->qualifiers, METRIC_THROUGHPUT));
}

static const struct benchgate_row *judge_entry(struct court *court, struct entry *entry)
{
    const struct contest *contest = court->contest;
    const struct series *subject = match_subject(&entry->match);
    struct benchgate_row *row = arena_array(court->memory, struct benchgate_row, 1);
    g_autoptr(GPtrArray) notes = known_notes(court, entry);
    if (entry->comparable)
        compare_sides(court, entry, notes, row);
    else
        row_without_evidence(court->memory, &entry->question, entry->verdict, notes, row);

    g_autofree char *name = namesakes_full_name(court->names, subject);
    row->subject = subject_from(court->memory, name, subject, &entry->question.policy);
    /* gate = false excuses a noisy measurement, not a crash. */
    row->gated = entry->question.policy.gated || row->verdict == BENCHGATE_FAILED;
    row->fails_gate = row->gated && policy_fails_on(contest->settings, row->verdict);
    if (contest->open_series && row->gated && row->verdict == BENCHGATE_INCONCLUSIVE)
        g_ptr_array_add(contest->open_series, (void *)subject);
    court->failed_count += row->verdict == BENCHGATE_FAILED;
    row->section = section_of(
        row, is_footprint_beside_a_speed(entry->match.candidate ? contest->candidate : contest->base, subject));
    return row;
}

static const struct benchgate_side *describe_side(arena *memory, const results *side, const char *label)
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

static const char *first_name(const results *side)
{
    return side->series->len ? results_at(side, 0)->name : "";
}

const struct benchgate_comparison *judge(arena *memory, const struct contest *contest, GError **error)
{
    g_autoptr(GArray) matches = match_sides(contest->base, contest->candidate, contest->settings);
    g_autoptr(GArray) entries = g_array_new(FALSE, FALSE, sizeof(struct entry));
    g_autoptr(namesakes) names = namesakes_new();
    g_autoptr(bootstrap) resampler = bootstrap_new();
    struct court court = {memory, contest, entries, names, .resampler = resampler};
    for (guint i = 0; i < matches->len; i++)
        enter(&court, &g_array_index(matches, struct match, i));

    const struct benchgate_row **rows = arena_array(memory, const struct benchgate_row *, entries->len);
    for (guint i = 0; i < entries->len; i++)
        rows[i] = judge_entry(&court, &g_array_index(entries, struct entry, i));

    struct benchgate_comparison *report = arena_array(memory, struct benchgate_comparison, 1);
    *report = (struct benchgate_comparison){
        .row_count = entries->len,
        .rows = rows,
        .problems_fail_gate = policy_fails_on(contest->settings, BENCHGATE_FAILED),
        .threshold = words_percent(memory, contest->settings->threshold),
        .false_alarms = words_percent(memory, contest->settings->false_alarms),
        .base = describe_side(memory, contest->base, contest->base_label),
        .candidate = describe_side(memory, contest->candidate, contest->candidate_label),
        .ci = contest->ci ? pairs_from(memory, contest->ci) : (struct benchgate_pairs){0},
    };
    add_caveats(memory, contest, &court.tally, report);
    add_overview(memory, report);

    bool failure_explains_it = court.failed_count > 0 || (report->problems.count > 0 && !report->passed);
    if (court.shared_count > 0 || contest->base_is_absent || contest->may_be_empty || failure_explains_it)
        return report;
    if (report->problems.count > 0) {
        error_set(error, ERROR_INVALID, "nothing could be compared: %s", report->problems.items[0]);
        return NULL;
    }
    error_set(error, ERROR_INVALID,
              "%s and %s share no benchmark: the first has \"%.80s\", the second \"%.80s\"; if names changed, use "
              "--rename OLD=NEW",
              contest->base_label, contest->candidate_label, first_name(contest->base), first_name(contest->candidate));
    return NULL;
}
