#include "report/row_notes.h"

#include <math.h>

#include "report/bounds.h"
#include "report/percentile.h"
#include "report/words.h"

/* An outlier is this many robust deviations, and this fraction, away from its side's median. */
#define OUTLIER_DEVIATIONS 6
#define OUTLIER_FRACTION 0.2

static void note_outlier(arena *memory, const char *side, const struct benchgate_measurement *measurement,
                         const char *unit, GPtrArray *notes)
{
    if (measurement->runs < 4)
        return;
    double middle = measurement->value.value;
    double far = fmax(OUTLIER_DEVIATIONS * median_spread(measurement->run_values, measurement->runs),
                      OUTLIER_FRACTION * fabs(middle));
    size_t outliers = 0, found = 0;
    for (size_t i = 0; i < measurement->runs; i++)
        if (fabs(measurement->run_values[i] - middle) > far) {
            outliers++;
            found = i;
        }
    if (outliers == 1)
        g_ptr_array_add(notes,
                        (char *)arena_printf(
                            memory, "run %zu of the %s, at %s, is far from the others and blurs the verdict", found + 1,
                            side, words_value(memory, measurement->run_values[found], unit, middle).text));
}

static void note_what_would_settle(arena *memory, const struct question *question, const struct evidence *evidence,
                                   const struct benchgate_row *row, GPtrArray *notes)
{
    const char *remedy = row->runs_to_settle
                             ? arena_printf(memory, "about %zu runs a side would settle it", row->runs_to_settle)
                         : evidence->basis == BASIS_OUTSIDE ? "jobs differ this much, so measure both sides in one job"
                         : evidence->basis == BASIS_PRINTED_DIGITS && question->base->counted
                             ? "the count flickers between two whole numbers, as a truncated average does"
                         : evidence->basis == BASIS_PRINTED_DIGITS ? "its times are printed with too few digits to tell"
                                                                   : "no practical number of runs would settle it";
    if (evidence->runs_for_percentile) {
        g_ptr_array_insert(notes, 0,
                           (char *)arena_printf(memory, "a change of its %s could be hiding; %s",
                                                statistic_name(question->policy.statistic), remedy));
        return;
    }
    const char *worst = question->policy.better == BETTER_HIGHER ? row->change_low.text : row->change_high.text;
    bool is_speed = unit_is_timed(question->base->unit);
    g_ptr_array_insert(notes, 0,
                       (char *)arena_printf(memory, "a %s of up to %s could be hiding; %s",
                                            is_speed ? "slowdown" : "change",
                                            worst + (is_speed && (*worst == '+' || *worst == '-')), remedy));
    if (evidence->basis == BASIS_SLOW_RUNS || evidence->basis == BASIS_PERCENTILE)
        return;
    note_outlier(memory, "base", row->base, question->base->unit, notes);
    note_outlier(memory, "candidate", row->candidate, question->base->unit, notes);
}

/* What the medians pass over. */
static void note_uneven_change(arena *memory, const struct evidence *evidence, GPtrArray *notes)
{
    const struct slow_runs *slow = &evidence->slow_runs;
    if (evidence->basis == BASIS_SLOW_RUNS)
        g_ptr_array_add(notes, (char *)arena_printf(memory,
                                                    "%.0f of the candidate's %.0f runs and %.0f of the base's %.0f are "
                                                    "about %.1fx worse than the rest, so the means are compared",
                                                    slow->candidate.count, slow->candidate.total, slow->base.count,
                                                    slow->base.total, exp(slow->excess)));
    if (evidence->basis == BASIS_SLOW_TAIL)
        g_ptr_array_add(notes, (char *)"some of the samples in each run got far slower, so the means are compared");
    if (evidence->has_odd_run)
        g_ptr_array_add(notes, (char *)"the sides are far apart in all runs but one, which was not allowed to decide");
    if (evidence->tail.share > 0)
        g_ptr_array_add(notes, (char *)arena_printf(
                                   memory,
                                   "a slow tail: the slowest %s of the samples got %.1fx slower relative to the median",
                                   words_percent(memory, evidence->tail.share).text, evidence->tail.ratio));
}

static void note_layouts(arena *memory, const struct evidence *evidence, const struct benchgate_row *row,
                         GPtrArray *notes)
{
    const struct layout_effects *effects = evidence->readings.layout;
    if (effects && effects->differ && row->gated && fabs(effects->shifts[0] - effects->mean) >= evidence->threshold / 2)
        g_ptr_array_add(
            notes, (char *)arena_printf(
                       memory, "as built the change is %s, but that is its place in memory; over %u layouts it is %s",
                       row->layout_changes[0].text, effects->count, row->change.text));
}

static void add_series_notes(const struct series *series, GPtrArray *notes)
{
    for (guint i = 0; series && series->notes && i < series->notes->len; i++)
        if (!g_ptr_array_find_with_equal_func(notes, series->notes->pdata[i], g_str_equal, NULL))
            g_ptr_array_add(notes, series->notes->pdata[i]);
}

static const char *unit_words(const struct series *series)
{
    return *series->unit ? series->unit : "no unit";
}

static const char *obstacle_words(arena *memory, const struct finding *finding)
{
    const struct series *before = finding->match.base, *after = finding->match.candidate;
    switch (finding->obstacle) {
    case SAME_INPUTS:
        return "skipped: both sides use the same programs and files";
    case NO_TIME:
        return "not measured: the budget had no room for it";
    case CANDIDATE_FAILED:
        return after->cause;
    case NOTHING_COUNTED:
        return "no instruction was counted, so the benchmark did not run or was optimised away";
    case CANDIDATE_SKIPPED:
        return g_str_equal(after->cause, NO_SUCH_BENCHMARK) ? "only in the base"
                                                            : arena_printf(memory, "skipped: %s", after->cause);
    case BASE_FAILED:
        return arena_printf(memory, "the base failed: %s", before->cause);
    case BASE_SKIPPED:
        return g_str_equal(before->cause, NO_SUCH_BENCHMARK)
                   ? "only in the candidate"
                   : arena_printf(memory, "the base skipped it: %s", before->cause);
    case ONLY_IN_BASE:
        return "only in the base";
    case ONLY_IN_CANDIDATE:
        return "only in the candidate";
    case FILE_UNREADABLE:
        return arena_printf(memory, "the %s's %s could not be read", before ? "candidate" : "base",
                            match_subject(&finding->match)->source);
    case UNITS_DIFFER:
        return arena_printf(memory, "the base has %s but the candidate %s%s", unit_words(before), unit_words(after),
                            *before->unit && *after->unit ? "" : "; state the unit with --unit");
    case DIRECTIONS_DIFFER:
        return arena_printf(memory, "%s is better in the base, but %s in the candidate", better_name(before->better),
                            better_name(after->better));
    default:
        if (g_strcmp0(before->workload, "mean") == 0 || g_strcmp0(after->workload, "mean") == 0)
            return "one side states a median and the other a mean";
        return g_str_equal(after->metric, METRIC_INSTRUCTIONS) ? "the sides were counted by different tools"
                                                               : "its workload changed between the sides";
    }
}

static void note_evidence(arena *memory, const struct finding *finding, const struct benchgate_row *row,
                          GPtrArray *notes)
{
    const struct question *question = &finding->question;
    const struct evidence *evidence = &finding->evidence;
    if (question->outside.of_all_samples && evidence->basis != BASIS_SLOW_TAIL)
        g_ptr_array_add(notes, (char *)arena_printf(memory, "compared by the %s of all samples, as calibrated",
                                                    statistic_name(question->policy.statistic)));
    if (evidence->basis == BASIS_PERCENTILE)
        g_ptr_array_add(notes, (char *)arena_printf(memory, "compared by the %s of its runs",
                                                    statistic_name(question->policy.statistic)));
    char *shortfall = percentile_shortfall(finding);
    if (shortfall)
        g_ptr_array_add(notes, (char *)arena_adopt(memory, shortfall));
    if (evidence->readings.doubts_the_overlap)
        g_ptr_array_add(notes,
                        (char *)"judged by its rounds in turns, since those in which the sides overlapped disagree");
    note_uneven_change(memory, evidence, notes);
    note_layouts(memory, evidence, row, notes);
    if (row->verdict == BENCHGATE_INCONCLUSIVE)
        note_what_would_settle(memory, question, evidence, row, notes);
    if (row->verdict == BENCHGATE_UNCHANGED && row->worse_by >= 1 + question->policy.threshold &&
        question->policy.floor > 0)
        g_ptr_array_add(notes, (char *)"the change is under its floor");
    if (g_str_equal(question->base->unit, "s") && evidence->base_value > 0 && evidence->candidate_value <= 0)
        g_ptr_array_add(
            notes, (char *)"the candidate takes no time at all: was it optimised away, or is that an error value?");
}

struct benchgate_texts row_notes(arena *memory, const struct finding *finding, const struct benchgate_row *row)
{
    g_autoptr(GPtrArray) notes = g_ptr_array_new();
    if (finding->obstacle)
        g_ptr_array_add(notes, (char *)obstacle_words(memory, finding));
    add_series_notes(finding->match.candidate, notes);
    add_series_notes(finding->match.base, notes);
    if (match_is_renamed(&finding->match) && finding->question.policy.gated)
        g_ptr_array_add(notes,
                        (char *)arena_printf(memory, "compared with the base's \"%s\"", finding->match.base->name));
    if (!finding->obstacle)
        note_evidence(memory, finding, row, notes);
    note_bounds(memory, finding, notes);
    return texts_from(memory, notes);
}
