#include "judge/row.h"

#include <math.h>

#include "judge/verdict.h"
#include "judge/words.h"

/* An outlier is this many robust deviations, and this fraction, away from its side's median. */
#define OUTLIER_DEVIATIONS 6
#define OUTLIER_FRACTION 0.2

static const struct benchgate_measurement *measurement_of(arena *memory, const struct series *series, double *values,
                                                          double value, double like, bool is_median)
{
    struct benchgate_measurement *measurement = arena_array(memory, struct benchgate_measurement, 1);
    size_t runs = series_run_count(series);
    bool median_is_known = runs == series->samples->len && !series->summaries && !series->weights && is_median;
    *measurement = (struct benchgate_measurement){
        .runs = runs,
        .samples = series_sample_count(series),
        .median = median_is_known ? value : series_median(series),
        .value = words_value(memory, value, series->unit, like),
        .run_values = arena_adopt(memory, values),
    };
    return measurement;
}

static struct benchgate_number change_at(arena *memory, const struct question *question,
                                         const struct evidence *evidence, double worsening)
{
    double change = evidence_change(evidence, question->policy.better, worsening);
    bool cannot_go_negative = evidence->base_value >= 0 && evidence->candidate_value >= 0;
    if (!isnan(change))
        return words_change(memory, cannot_go_negative ? fmax(change, -1) : change);
    double difference = (question->policy.better == BETTER_HIGHER ? -worsening : worsening) + 0.0;
    const char *text = words_value(memory, difference, question->base->unit, difference).text;
    return (struct benchgate_number){NAN, arena_printf(memory, "%s%s", difference > 0 ? "+" : "", text)};
}

static double worse_by(const struct evidence *evidence, double worsening)
{
    double ratio = 1 + evidence_change(evidence, BETTER_LOWER, worsening);
    return ratio < 0 ? 0 : ratio;
}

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
                                   struct benchgate_row *row, GPtrArray *notes)
{
    row->runs_to_settle = runs_to_settle(question, evidence);
    const char *remedy = row->runs_to_settle
                             ? arena_printf(memory, "about %zu runs a side would settle it", row->runs_to_settle)
                         : evidence->basis == BASIS_OUTSIDE ? "jobs differ this much, so measure both sides in one job"
                         : evidence->basis == BASIS_PRINTED_DIGITS ? "its times are printed with too few digits to tell"
                                                                   : "no practical number of runs would settle it";
    const char *worst = change_at(memory, question, evidence, evidence->high).text;
    bool is_speed = unit_is_timed(question->base->unit);
    g_ptr_array_insert(notes, 0,
                       (char *)arena_printf(memory, "a %s of up to %s could be hiding; %s",
                                            is_speed ? "slowdown" : "change",
                                            worst + (is_speed && (*worst == '+' || *worst == '-')), remedy));
    note_outlier(memory, "base", row->base, question->base->unit, notes);
    note_outlier(memory, "candidate", row->candidate, question->base->unit, notes);
}

static void set_change(arena *memory, const struct question *question, const struct evidence *evidence,
                       struct benchgate_row *row)
{
    bool flipped = question->policy.better == BETTER_HIGHER;
    row->change = change_at(memory, question, evidence, evidence->shift);
    row->change_low = change_at(memory, question, evidence, flipped ? evidence->high : evidence->low);
    row->change_high = change_at(memory, question, evidence, flipped ? evidence->low : evidence->high);
    row->interval_text = evidence->basis == BASIS_EXACT
                             ? "exact"
                             : arena_printf(memory, "%s to %s", row->change_low.text, row->change_high.text);
    row->ratio_text = words_ratio(memory, row->change.value, question->base->unit);
    row->worse_by = worse_by(evidence, evidence->shift);
    row->worse_by_low = worse_by(evidence, evidence->low);
    row->worse_by_high = worse_by(evidence, evidence->high);
    row->p_value = words_p_value(memory, evidence->shift >= 0 ? evidence->p.greater : evidence->p.less);
}

static void set_verdict(struct benchgate_row *row, enum benchgate_verdict verdict)
{
    row->verdict = verdict;
    row->verdict_name = row->verdict_text = verdict_name(verdict);
}

void row_from_evidence(arena *memory, const struct question *question, const struct evidence *evidence,
                       GPtrArray *notes, struct benchgate_row *row)
{
    double before = fabs(evidence->base_value), after = fabs(evidence->candidate_value);
    double like = before > 0 && after > 0 ? fmin(before, after) : fmax(before, after);
    row->base = measurement_of(memory, question->base, evidence->base_values, evidence->base_value, like,
                               !question->outside.of_all_samples);
    row->candidate = measurement_of(memory, question->candidate, evidence->candidate_values, evidence->candidate_value,
                                    like, !question->outside.of_all_samples);
    row->threshold = words_percent(memory, question->policy.threshold);
    set_change(memory, question, evidence, row);
    set_verdict(row, verdict_of(evidence));

    bool moved = row->verdict == BENCHGATE_REGRESSION || row->verdict == BENCHGATE_IMPROVEMENT;
    if (moved && !question->policy.gated && question->policy.better == BETTER_UNKNOWN)
        row->verdict_text = "changed";
    row->suspect = row->verdict == BENCHGATE_INCONCLUSIVE && reaches_threshold(evidence->shift, evidence);
    if (row->suspect)
        row->verdict_text = "suspect";
    if (row->verdict == BENCHGATE_INCONCLUSIVE)
        note_what_would_settle(memory, question, evidence, row, notes);
    if (row->verdict == BENCHGATE_UNCHANGED && row->worse_by >= 1 + question->policy.threshold &&
        question->policy.floor > 0)
        g_ptr_array_add(notes, (char *)"the change is under its floor");
    if (g_str_equal(question->base->unit, "s") && evidence->base_value > 0 && evidence->candidate_value <= 0)
        g_ptr_array_add(
            notes, (char *)"the candidate takes no time at all: was it optimised away, or is that an error value?");
    row->notes = texts_from(memory, notes);
}

static const struct benchgate_measurement *lone_measurement(arena *memory, const struct series *series,
                                                            enum statistic statistic)
{
    if (!series || series->status != SERIES_MEASURED)
        return NULL;
    double *values = series_run_values(series, statistic);
    double value = median_of(values, series_run_count(series));
    return measurement_of(memory, series, values, value, value, true);
}

void row_without_evidence(arena *memory, const struct question *question, enum benchgate_verdict verdict,
                          GPtrArray *notes, struct benchgate_row *row)
{
    row->base = lone_measurement(memory, question->base, question->policy.statistic);
    row->candidate = lone_measurement(memory, question->candidate, question->policy.statistic);
    row->threshold = words_percent(memory, question->policy.threshold);
    row->change = row->change_low = row->change_high = row->p_value = words_change(memory, NAN);
    row->worse_by = row->worse_by_low = row->worse_by_high = NAN;
    row->interval_text = "";
    row->ratio_text = "n/a";
    set_verdict(row, verdict);
    row->notes = texts_from(memory, notes);
}
