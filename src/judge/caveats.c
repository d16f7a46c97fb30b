#include "judge/caveats.h"

#include "base/text.h"
#include "judge/words.h"

void tally_row(struct tally *tally, const struct question *question, const struct evidence *evidence)
{
    if (!question->policy.gated)
        return;
    tally->compared++;
    tally->with_assumed_direction += question->policy.better == BETTER_UNKNOWN;
    tally->with_assumed_noise += evidence->basis == BASIS_ASSUMED_NOISE && question->outside.degrees_of_freedom == 0;
    if (!tally->sample_hint)
        tally->sample_hint =
            question->candidate->sample_hint ? question->candidate->sample_hint : question->base->sample_hint;
}

static const struct series *first_failure_if_all_failed(const results *side)
{
    const struct series *first = NULL;
    for (guint i = 0; i < side->series->len; i++) {
        const struct series *series = results_at(side, i);
        const struct series *time = results_find(side, series->name, series->qualifiers, METRIC_TIME);
        if (series->status == SERIES_MEASURED && !(time && time->status != SERIES_MEASURED))
            return NULL;
        if (series->status == SERIES_FAILED && !first)
            first = series;
    }
    return first;
}

static void find_problems(const struct contest *contest, GPtrArray *problems)
{
    copy_remarks(problems, "", contest->problems);
    copy_remarks(problems, "candidate: ", contest->candidate->problems);
    copy_remarks(problems, "base: ", contest->base->problems);
    const struct series *failure = first_failure_if_all_failed(contest->base);
    if (failure)
        remark(problems, "the base failed throughout, so nothing was compared: %s", failure->cause);
}

static void find_warnings(const struct contest *contest, const struct tally *tally, GPtrArray *warnings)
{
    copy_remarks(warnings, "", contest->warnings);
    if (contest->base_is_absent)
        remark(warnings, "There is no baseline yet, so nothing was compared.");
    else if (tally->compared == 0)
        remark(warnings, "Nothing that can fail the gate was compared.");
    if (tally->with_assumed_noise > 0)
        remark(warnings,
               "Noise was assumed, not measured, for %zu of %zu rows: they have fewer than three runs (processes) a "
               "side, so false alarms are likelier. To measure it, run each side's benchmarks five times or more, "
               "taking turns, or use benchgate run.",
               tally->with_assumed_noise, tally->compared);
}

static void note_differing_contexts(const struct contest *contest, GPtrArray *notes)
{
    static const char *const keys[][2] = {{CONTEXT_CPU, "CPUs"},
                                          {CONTEXT_CPU_COUNT, "CPU counts"},
                                          {CONTEXT_PLATFORM, "platforms"},
                                          {CONTEXT_TOOL, "tool versions"},
                                          {CONTEXT_RUNTIME, "runtimes"}};
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++) {
        const char *before = results_context(contest->base, keys[i][0]);
        const char *after = results_context(contest->candidate, keys[i][0]);
        if (contexts_differ(contest->base, contest->candidate, keys[i][0]))
            remark(notes, "The sides have different %s (base: %s; candidate: %s), which can look like a change.",
                   keys[i][1], before, after);
    }
}

static void find_notes(const struct contest *contest, const struct tally *tally, GPtrArray *notes)
{
    note_differing_contexts(contest, notes);
    copy_remarks(notes, "Base: ", contest->base->notes);
    copy_remarks(notes, "Candidate: ", contest->candidate->notes);
    if (contest->noise && contexts_differ(contest->noise->subjects, contest->candidate, CONTEXT_CPU))
        remark(
            notes, "The calibration is from another CPU (%s; the candidate ran on %s), so its noise may not hold here.",
            results_context(contest->noise->subjects, CONTEXT_CPU), results_context(contest->candidate, CONTEXT_CPU));
    if (tally->uncalibrated > 0)
        remark(notes, "The noise between jobs is not known for %zu of %zu rows, which were judged uncalibrated.",
               tally->uncalibrated, tally->compared);
    if (tally->sample_hint)
        remark(notes, "The input holds summaries without their samples. For a better test, %s.", tally->sample_hint);
    if (tally->with_assumed_direction > 0)
        remark(notes, "Lower was taken as better for %zu row%s with no stated direction; --better sets it.",
               tally->with_assumed_direction, plural(tally->with_assumed_direction));
    if (tally->ignored > 0)
        remark(notes, "Rules left out %zu ignored row%s.", tally->ignored, plural(tally->ignored));
}

void add_caveats(arena *memory, const struct contest *contest, const struct tally *tally,
                 struct benchgate_comparison *report)
{
    g_autoptr(GPtrArray) problems = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) notes = g_ptr_array_new_with_free_func(g_free);
    find_problems(contest, problems);
    find_warnings(contest, tally, warnings);
    find_notes(contest, tally, notes);
    report->problems = texts_from(memory, problems);
    report->warnings = texts_from(memory, warnings);
    report->notes = texts_from(memory, notes);
}
