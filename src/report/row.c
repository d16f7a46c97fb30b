#include "report/row.h"

#include <math.h>

#include "judge/verdict.h"
#include "report/explanation.h"
#include "report/overview.h"
#include "report/row_notes.h"
#include "report/words.h"

static guint round_of(struct clocked side, size_t run)
{
    return g_array_index(side.series->rounds, guint, run);
}

/* Both kinds of round, in the order in which they were made. `turns` may have no values. */
static void set_runs(arena *memory, struct clocked main, struct clocked turns, bool is_paired,
                     struct benchgate_measurement *measurement)
{
    size_t count = series_run_count(main.series), more = turns.values ? series_run_count(turns.series) : 0;
    double *values = arena_array(memory, double, count + more);
    unsigned *rounds = is_paired ? arena_array(memory, unsigned, count + more) : NULL;
    for (size_t i = 0, j = 0; i + j < count + more;) {
        bool takes_turn = j < more && (i == count || round_of(turns, j) < round_of(main, i));
        values[i + j] = takes_turn ? turns.values[j] : main.values[i];
        if (rounds)
            rounds[i + j] = takes_turn ? round_of(turns, j) : round_of(main, i);
        ++*(takes_turn ? &j : &i);
    }
    measurement->run_values = values;
    measurement->run_rounds = rounds;
}

static struct benchgate_measurement *measurement_of(arena *memory, struct clocked main, struct clocked turns,
                                                    bool is_paired, double value, double like)
{
    const struct series *series = turns.values ? turns.series : main.series;
    struct benchgate_measurement *measurement = arena_array(memory, struct benchgate_measurement, 1);
    *measurement = (struct benchgate_measurement){
        .runs = turns.values ? series_round_count(series) : series_run_count(series),
        .samples = series_sample_count(series) + (turns.values ? series_sample_count(main.series) : 0),
        .median = series_median(series),
        .value = words_value(memory, value, series->unit, like),
    };
    set_runs(memory, main, turns, is_paired, measurement);
    measurement->shown = measurement->value;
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

static void set_change(arena *memory, const struct question *question, const struct evidence *evidence,
                       struct benchgate_row *row)
{
    bool flipped = question->policy.better == BETTER_HIGHER;
    row->change = change_at(memory, question, evidence, evidence->shift);
    row->change_low = change_at(memory, question, evidence, flipped ? evidence->high : evidence->low);
    row->change_high = change_at(memory, question, evidence, flipped ? evidence->low : evidence->high);
    row->change_at_threshold = change_at(memory, question, evidence, threshold_on_scale(evidence, &question->policy));
    row->interval_text = evidence->basis == BASIS_EXACT
                             ? "exact"
                             : arena_printf(memory, "%s to %s", row->change_low.text, row->change_high.text);
    row->ratio_text = words_ratio(memory, row->change.value, question->base->unit);
    row->worse_by = worse_by(evidence, evidence->shift);
    row->worse_by_low = worse_by(evidence, evidence->low);
    row->worse_by_high = worse_by(evidence, evidence->high);
    row->p_value = words_p_value(memory, evidence->shift >= 0 ? evidence->p.greater : evidence->p.less);
}

/* The change is estimated from all runs, so among noisy ones it is not the ratio of the two medians. */
static double value_that_agrees(arena *memory, const struct question *question, const struct evidence *evidence,
                                struct benchgate_number change)
{
    double before = evidence->base_value, after = evidence->candidate_value;
    if (isnan(change.value))
        return before + (question->policy.better == BETTER_HIGHER ? -evidence->shift : evidence->shift);
    double plain_change = (after - before) / fabs(before);
    bool agrees = fabs(plain_change - change.value) < ROUNDING ||
                  (change.value > -0.5 && g_strcmp0(words_change(memory, plain_change).text, change.text) == 0);
    return agrees ? after : before + change.value * fabs(before);
}

static const struct benchgate_measurement *lone_measurement(arena *memory, const struct series *series,
                                                            enum statistic statistic)
{
    if (!series || series->status != SERIES_MEASURED)
        return NULL;
    g_autofree double *values = series_run_values(series, statistic);
    double value = median_of(values, series_run_count(series));
    return measurement_of(memory, (struct clocked){series, values}, (struct clocked){0}, false, value, value);
}

static void set_layout_changes(arena *memory, const struct layout_effects *effects, struct benchgate_row *row)
{
    if (!effects)
        return;
    struct benchgate_number *changes = arena_array(memory, struct benchgate_number, effects->count);
    for (unsigned i = 0; i < effects->count; i++)
        changes[i] = words_change(memory, expm1(effects->shifts[i]));
    row->layout_count = effects->count;
    row->layout_changes = changes;
}

static void describe_evidence(arena *memory, const struct finding *finding, struct benchgate_row *row)
{
    const struct question *question = &finding->question;
    const struct evidence *evidence = &finding->evidence;
    double before = fabs(evidence->base_value), after = fabs(evidence->candidate_value);
    double like = before > 0 && after > 0 ? fmin(before, after) : fmax(before, after);
    const struct readings *readings = &evidence->readings;
    bool is_paired = series_share_rounds(readings->base.series, readings->candidate.series);
    row->base = measurement_of(memory, readings->base, readings->base_turns, is_paired, evidence->base_value, like);
    row->clock = clock_name(readings->clock);
    set_layout_changes(memory, readings->layout, row);
    set_change(memory, question, evidence, row);
    struct benchgate_measurement *candidate = measurement_of(memory, readings->candidate, readings->candidate_turns,
                                                             is_paired, evidence->candidate_value, like);
    candidate->shown = words_value(memory, value_that_agrees(memory, question, evidence, row->change),
                                   question->candidate->unit, like);
    row->candidate = candidate;

    if (question->candidate->explanation && evidence->shift > 0 && row->verdict != BENCHGATE_UNCHANGED)
        row->explanation = explanation_report(memory, question->candidate->explanation);

    bool moved = row->verdict == BENCHGATE_REGRESSION || row->verdict == BENCHGATE_IMPROVEMENT;
    if (moved && !question->policy.gated && question->policy.better == BETTER_UNKNOWN)
        row->verdict_text = "changed";
    if (is_worth_suspecting(row))
        row->verdict_text = "suspect";
    if (row->verdict == BENCHGATE_INCONCLUSIVE)
        row->runs_to_settle = runs_to_settle(question, evidence);
}

static void row_set_no_change(arena *memory, struct benchgate_row *row)
{
    row->change = row->change_low = row->change_high = row->change_at_threshold = row->p_value =
        words_change(memory, NAN);
    row->worse_by = row->worse_by_low = row->worse_by_high = NAN;
    row->interval_text = "";
    row->ratio_text = "n/a";
}

static void describe_lone_sides(arena *memory, const struct question *question, struct benchgate_row *row)
{
    row->base = lone_measurement(memory, question->base, question->policy.statistic);
    row->candidate = lone_measurement(memory, question->candidate, question->policy.statistic);
    row_set_no_change(memory, row);
}

struct benchgate_row *row_of(arena *memory, const struct finding *finding, const char *full_name)
{
    struct benchgate_row *row = arena_array(memory, struct benchgate_row, 1);
    *row = (struct benchgate_row){
        .subject = subject_from(memory, full_name, match_subject(&finding->match), &finding->question.policy),
        .verdict = finding->verdict,
        .verdict_name = verdict_name(finding->verdict),
        .verdict_text = verdict_name(finding->verdict),
        .gated = finding->gated,
        .fails_gate = finding->fails_gate,
        .suspect = finding->suspect,
        .accepted = finding->bounds.accepted,
        .past_limit = finding->bounds.past_limit,
        .threshold = words_percent(memory, finding->question.policy.threshold),
    };
    if (finding->obstacle)
        describe_lone_sides(memory, &finding->question, row);
    else
        describe_evidence(memory, finding, row);
    if (finding->obstacle == NO_TIME)
        row->verdict_text = NOT_MEASURED;
    if (row->accepted)
        row->verdict_text = "accepted regression";
    if (row->past_limit && row->verdict != BENCHGATE_REGRESSION)
        row->verdict_text = "past its limit";
    row->notes = row_notes(memory, finding, row);
    return row;
}
