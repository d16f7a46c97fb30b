#include "report/caveats.h"

#include "base/text.h"
#include "report/bounds.h"
#include "report/coverage.h"
#include "report/doubts.h"
#include "report/measuring.h"

/* Counts of the gated rows that were compared. */
struct tally {
    size_t compared, same_inputs, uncalibrated, with_assumed_noise, with_assumed_direction;
    const char *sample_hint;
};

static void tally_row(struct tally *tally, const struct finding *finding)
{
    const struct question *question = &finding->question;
    tally->same_inputs += finding->obstacle == SAME_INPUTS;
    if (finding->obstacle || !question->policy.gated)
        return;
    tally->compared++;
    tally->uncalibrated += finding->lacks_calibration;
    tally->with_assumed_direction += question->policy.better == BETTER_UNKNOWN;
    tally->with_assumed_noise += finding->evidence.basis == BASIS_ASSUMED_NOISE && question->outside.noise.degrees == 0;
    if (!tally->sample_hint && !question->candidate->design)
        tally->sample_hint =
            question->candidate->sample_hint ? question->candidate->sample_hint : question->base->sample_hint;
}

static const struct series *first_failure_if_all_failed(const results *side)
{
    const struct series *first = NULL;
    for (guint i = 0; i < side->series->len; i++) {
        const struct series *series = results_at(side, i);
        const struct series *time = results_find(side, series->name, series->qualifiers, METRIC_TIME);
        if (series->same_inputs || (series->status == SERIES_MEASURED && !(time && time->status != SERIES_MEASURED)))
            return NULL;
        if (series->status == SERIES_FAILED && !first)
            first = series;
    }
    return first;
}

/* What follows the word "candidate" to say which one is meant; nothing if there is but one. */
static char *which_candidate(const sides *both, size_t index)
{
    g_auto(GStrv) tags = sides_candidate_tags(both);
    return tags[1] ? g_strdup_printf(" [%s]", tags[index]) : g_strdup("");
}

/* Of the candidates from `first` up to, but not including, `end`. */
static void find_problems(const sides *both, size_t first, size_t end, GPtrArray *problems)
{
    copy_remarks(problems, "", both->problems);
    for (size_t i = first; i < end; i++) {
        g_autofree char *which = which_candidate(both, i), *prefix = g_strdup_printf("candidate%s: ", which);
        copy_remarks(problems, prefix, sides_candidate(both, i)->problems);
    }
    copy_remarks(problems, "base: ", both->base->problems);
    const struct series *failure = first_failure_if_all_failed(both->base);
    if (failure)
        remark(problems, "the base failed throughout, so nothing was compared: %s", failure->cause);
}

GPtrArray *problems_of_candidate(const sides *both, size_t index)
{
    GPtrArray *problems = g_ptr_array_new_with_free_func(g_free);
    find_problems(both, index, index + 1, problems);
    return problems;
}

static void find_warnings(const sides *both, const struct tally *tally, GPtrArray *warnings)
{
    copy_remarks(warnings, "", both->warnings);
    copy_remarks(warnings, "Base: ", both->base->warnings);
    for (size_t i = 0; i < sides_candidate_count(both); i++)
        copy_remarks(warnings, "", sides_candidate(both, i)->warnings);
    if (both->base_is_absent)
        remark(warnings, "There is no baseline yet, so nothing was compared.");
    else if (tally->compared + tally->same_inputs == 0)
        remark(warnings, "Nothing that can fail the gate was compared.");
    if (tally->with_assumed_noise > 0)
        remark(warnings,
               "Noise was assumed, not measured, for %zu of %zu rows: they have fewer than three runs (processes) a "
               "side, so false alarms are likelier. To measure it, %s.",
               tally->with_assumed_noise, tally->compared,
               sides_were_run(both)
                   ? "raise --max-runs or --budget"
                   : "run each side's benchmarks five times or more, taking turns, or use benchgate run");
}

static void note_differing_contexts(const sides *both, size_t index, GPtrArray *notes)
{
    static const char *const keys[][2] = {{CONTEXT_CPU, "CPUs"},
                                          {CONTEXT_CPU_COUNT, "CPU counts"},
                                          {CONTEXT_PLATFORM, "platforms"},
                                          {CONTEXT_TOOL, "tool versions"},
                                          {CONTEXT_RUNTIME, "runtimes"}};
    const results *candidate = sides_candidate(both, index);
    g_autofree char *which = which_candidate(both, index);
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++) {
        const char *before = results_context(both->base, keys[i][0]);
        const char *after = results_context(candidate, keys[i][0]);
        if (contexts_differ(both->base, candidate, keys[i][0]))
            remark(notes, "The sides have different %s (base: %s; candidate%s: %s), which can look like a change.",
                   keys[i][1], before, which, after);
    }
}

static void find_candidate_notes(const judgement *judged, size_t index, GPtrArray *notes)
{
    const results *candidate = sides_candidate(judged->both, index);
    g_autofree char *which = which_candidate(judged->both, index), *prefix = g_strdup_printf("Candidate%s: ", which);
    /* What `run` notes is of the whole session, and what a reader notes is of one side's file. */
    copy_remarks(notes, sides_were_run(judged->both) && !*which ? "" : prefix, candidate->notes);
    if (judged->noise && contexts_differ(judged->noise->subjects, candidate, CONTEXT_CPU))
        remark(notes,
               "The calibration is from another CPU (%s; the candidate%s ran on %s), so its noise may not hold here.",
               results_context(judged->noise->subjects, CONTEXT_CPU), which, results_context(candidate, CONTEXT_CPU));
}

static void find_notes(const judgement *judged, const struct tally *tally, GPtrArray *notes)
{
    const sides *both = judged->both;
    for (size_t i = 0; i < sides_candidate_count(both); i++)
        note_differing_contexts(both, i, notes);
    copy_remarks(notes, "Base: ", both->base->notes);
    for (size_t i = 0; i < sides_candidate_count(both); i++)
        find_candidate_notes(judged, i, notes);
    if (tally->uncalibrated > 0)
        remark(notes, "The noise between jobs is not known for %zu of %zu rows, which were judged uncalibrated.",
               tally->uncalibrated, tally->compared);
    if (tally->sample_hint)
        remark(notes, "The input holds summaries without their samples. For a better test, %s.", tally->sample_hint);
    if (tally->with_assumed_direction > 0)
        remark(notes, "Lower was taken as better for %zu row%s with no stated direction; --better sets it.",
               tally->with_assumed_direction, plural(tally->with_assumed_direction));
    if (judged->ignored_count > 0)
        remark(notes, "Rules left out %zu ignored row%s.", judged->ignored_count, plural(judged->ignored_count));
}

void find_caveats(const judgement *judged, GPtrArray *problems, GPtrArray *warnings, GPtrArray *notes)
{
    struct tally tally = {0};
    for (size_t i = 0; i < judged->count; i++)
        tally_row(&tally, judgement_at(judged, i));
    find_problems(judged->both, 0, sides_candidate_count(judged->both), problems);
    for (size_t i = 0; i < sides_candidate_count(judged->both); i++) {
        g_autofree char *which = which_candidate(judged->both, i);
        check_coverage(judged, i, which, problems, warnings);
    }
    find_warnings(judged->both, &tally, warnings);
    warn_of_doubts(judged, warnings);
    find_notes(judged, &tally, notes);
    note_clocks(judged, notes);
    note_idle_acceptances(judged, notes);
}
