#include "report/doubts.h"

#include <math.h>

#include "base/text.h"
#include "report/percentile.h"
#include "stats/peaks.h"

/* One row in this many may show two peaks by luck. */
enum { ROWS_PER_LUCKY_PEAK = 10 };

static size_t fewest_runs(const struct finding *finding)
{
    const struct readings *readings = &finding->evidence.readings;
    return MIN(series_run_count(readings->base.series), series_run_count(readings->candidate.series));
}

static double range_of(struct clocked side)
{
    struct sample runs = {side.values, NULL, series_run_count(side.series)};
    return quantile(runs, 1) - quantile(runs, 0);
}

/* A change also makes two groups, but then neither side has runs in both. */
static bool has_two_peaks(const struct evidence *evidence)
{
    struct clocked base = evidence->readings.base, candidate = evidence->readings.candidate;
    g_autoptr(GArray) all = g_array_new(FALSE, FALSE, sizeof(double));
    g_array_append_vals(all, base.values, (guint)series_run_count(base.series));
    g_array_append_vals(all, candidate.values, (guint)series_run_count(candidate.series));
    double distance = distance_between_peaks((const void *)all->data, all->len);
    return distance > 0 && distance >= evidence->threshold * (evidence->logarithmic ? evidence->base_value : 1) &&
           fmin(range_of(base), range_of(candidate)) > distance / 2;
}

static void warn_of_false_alarms(const judgement *judged, GPtrArray *warnings)
{
    size_t compared = 0, too_few = 0, few = 0, two_peaked = 0;
    bool was_run = sides_were_run(judged->both);
    for (size_t i = 0; i < judged->count; i++) {
        const struct finding *finding = judgement_at(judged, i);
        if (finding->obstacle || !finding->gated)
            continue;
        compared++;
        /* `run` stops counting after a few runs only where the counts are far steadier than the threshold. */
        bool was_counted =
            finding->match.candidate->counted && g_str_equal(finding->match.candidate->metric, METRIC_INSTRUCTIONS);
        if (was_counted || finding->evidence.basis != BASIS_RUNS || finding->question.outside.noise.degrees > 0 ||
            fewest_runs(finding) >= PLENTY_OF_RUNS)
            continue;
        few++;
        too_few += fewest_runs(finding) < FEWEST_RUNS_TO_PROMISE;
        /* `run` chose the rounds itself, so its user need hear of this only where an alarm was raised. */
        two_peaked +=
            (!finding->evidence.pairs || finding->verdict == BENCHGATE_REGRESSION) && has_two_peaks(&finding->evidence);
    }
    if (too_few > 0)
        remark(warnings,
               "With only three or four runs a side, as in %zu of %zu rows, runs can agree by luck, so false alarms "
               "may exceed the --false-alarms rate. %s.",
               too_few, compared, was_run ? "Raise --max-runs or --budget" : "Run each side five times or more");
    if (two_peaked * ROWS_PER_LUCKY_PEAK > few)
        remark(warnings,
               "The runs fall into two peaks in %zu of %zu rows. All of a side's few runs can land on one peak, so "
               "false alarms may exceed the --false-alarms rate. %s.",
               two_peaked, compared, was_run ? "Raise --max-runs or --budget" : "Run each side ten times or more");
}

/* Most outputs fold an unchanged row away, and its note with it. */
static void warn_of_slow_tails(const judgement *judged, GPtrArray *warnings)
{
    const struct finding *worst = NULL;
    size_t count = 0;
    for (size_t i = 0; i < judged->count; i++) {
        const struct finding *finding = judgement_at(judged, i);
        if (finding->obstacle || !finding->gated || finding->evidence.tail.share == 0)
            continue;
        count++;
        if (!worst || finding->evidence.tail.ratio > worst->evidence.tail.ratio)
            worst = finding;
    }
    if (worst)
        remark(warnings,
               "The slowest samples got slower in %zu row%s, most of all in %s (%.1fx), and the verdicts do not cover "
               "that. To gate on a slow tail, set statistic = mean or p90 in a rule.",
               count, plural(count), worst->match.candidate->name, worst->evidence.tail.ratio);
}

void warn_of_doubts(const judgement *judged, GPtrArray *warnings)
{
    warn_of_percentiles(judged, warnings);
    warn_of_slow_tails(judged, warnings);
    warn_of_false_alarms(judged, warnings);
}
