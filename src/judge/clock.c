#include "judge/clock.h"

#include <math.h>

#include "judge/layout.h"
#include "judge/uncertainty.h"
#include "stats/paired.h"

#define RELATED_LEVEL 0.02
#define DISAGREEMENT_LEVEL 0.01
/* A run that kept more CPUs than this busy is threaded. */
#define SERIAL_CPUS 1.15
#define INTERRUPTED_STRETCH 1.3
/* The rounds in turns overrule the others if they lie this many standard errors and this far from them. */
#define DISAGREEING_ERRORS 4
#define LEAST_DISAGREEMENT 0.02

const char *clock_name(enum clock clock)
{
    static const char *const names[] = {NULL, "wall", "wall-less-cpu-wait", "duet", "relay"};
    return names[clock];
}

GArray *paired_rounds(struct clocked base, struct clocked candidate)
{
    GArray *pairs = g_array_new(FALSE, FALSE, sizeof(struct value_pair));
    const GArray *before = base.series->rounds, *after = candidate.series->rounds;
    if (!series_share_rounds(base.series, candidate.series))
        return pairs;
    for (guint i = 0, j = 0; i < before->len && j < after->len;) {
        guint left = g_array_index(before, guint, i), right = g_array_index(after, guint, j);
        struct value_pair pair = {base.values[i], candidate.values[j]};
        if (left == right)
            g_array_append_val(pairs, pair);
        i += left <= right;
        j += right <= left;
    }
    return pairs;
}

static struct pace pace_of(const struct series *series, size_t run)
{
    return g_array_index(series->paces, struct pace, run);
}

static bool is_rate(const struct series *series)
{
    return !g_str_equal(series->unit, "s");
}

/* The logarithm of how much longer each run took, for waiting. */
static double *stretches_of(const struct series *series)
{
    double *stretches = g_new(double, series_run_count(series));
    for (size_t i = 0; i < series_run_count(series); i++)
        stretches[i] = -log(pace_of(series, i).unwaited);
    return stretches;
}

static GArray *paired_stretches(const struct series *base, const struct series *candidate)
{
    g_autofree double *before = stretches_of(base), *after = stretches_of(candidate);
    return paired_rounds((struct clocked){base, before}, (struct clocked){candidate, after});
}

static double spread_left(const struct value_pair *points, size_t count, double slope)
{
    g_autofree double *residuals = g_new(double, count);
    for (size_t i = 0; i < count; i++)
        residuals[i] = points[i].second - slope * points[i].first;
    return median_spread(residuals, count);
}

/* A harness's sample that is shorter than a time slice is rarely interrupted, and a long one shares the whole run's
 * fate. The pairs show which it is: this is how far their ratios follow those of their stretches, from 0 to 1. */
static double fit_slope(struct clocked base, struct clocked candidate)
{
    g_autoptr(GArray) values = paired_rounds(base, candidate),
                      stretches = paired_stretches(base.series, candidate.series);
    struct value_pair *points = (void *)stretches->data;
    for (guint i = 0; i < values->len; i++) {
        struct value_pair pair = g_array_index(values, struct value_pair, i);
        if (pair.first <= 0 || pair.second <= 0)
            return 0;
        points[i] = (struct value_pair){points[i].second - points[i].first,
                                        (is_rate(base.series) ? -1 : 1) * log(pair.second / pair.first)};
    }
    double slope = fmax(0, slope_if_related(points, values->len, RELATED_LEVEL));
    return slope > 1 || (slope > 0 && spread_left(points, values->len, 1) <= spread_left(points, values->len, slope))
               ? 1
               : slope;
}

static bool is_threaded(const struct series *series)
{
    size_t threaded = 0;
    for (size_t i = 0; i < series_run_count(series); i++)
        threaded += pace_of(series, i).on_cpu > SERIAL_CPUS * pace_of(series, i).unwaited;
    return 4 * threaded > series_run_count(series);
}

/* On a busy machine, a thread that waits for a lock looks much like one that waits for a neighbour. So the correction
 * may calm threaded runs, but not take clearly more off the candidate. */
static bool may_hide_a_slowdown(const struct series *base, const struct series *candidate)
{
    if (!is_threaded(base) && !is_threaded(candidate))
        return false;
    g_autoptr(GArray) stretches = paired_stretches(base, candidate);
    return signed_rank((const void *)stretches->data, stretches->len).greater <= DISAGREEMENT_LEVEL;
}

static void take_off_waits(struct clocked side, double slope)
{
    for (size_t i = 0; i < series_run_count(side.series); i++)
        side.values[i] *= pow(pace_of(side.series, i).unwaited, is_rate(side.series) ? -slope : slope);
}

static bool times_the_command(const struct series *series)
{
    return series->design && series->design->times_the_command;
}

static struct readings read_rounds(const struct series *base, const struct series *candidate, enum statistic statistic,
                                   bool in_turns)
{
    struct readings out = {.base = {base, series_run_values(base, statistic)},
                           .candidate = {candidate, series_run_values(candidate, statistic)}};
    if (!series_share_rounds(base, candidate) || !unit_is_timed(base->unit) ||
        g_str_equal(base->metric, METRIC_CPU_TIME))
        return out;
    out.clock = CLOCK_WALL;
    if (!base->paces || !candidate->paces || (in_turns && may_hide_a_slowdown(base, candidate)))
        return out;
    double slope = times_the_command(base) ? 1 : fit_slope(out.base, out.candidate);
    if (slope == 0)
        return out;
    out.clock = CLOCK_LESS_WAIT;
    out.fitted = !times_the_command(base);
    take_off_waits(out.base, slope);
    take_off_waits(out.candidate, slope);
    return out;
}

/* Readings catch a short sleep only in some runs, and then overstate it, so each run gets their mean. Returns the
 * standard error of that. */
static double even_out_sleeps(struct clocked duet)
{
    size_t count = series_run_count(duet.series);
    g_autofree double *asleep = g_new(double, count);
    for (size_t i = 0; i < count; i++) {
        struct pace pace = pace_of(duet.series, i);
        asleep[i] = duet.values[i] * fmax(0, 1 - pace.on_cpu / pace.unwaited);
    }
    double usual = mean((struct sample){asleep, NULL, count});
    for (size_t i = 0; i < count; i++)
        duet.values[i] += usual - asleep[i];
    return deviation(asleep, count) / sqrt((double)count);
}

static double median_run(struct clocked side)
{
    return median_of(side.values, series_run_count(side.series));
}

static void scale(struct clocked side, double factor)
{
    for (size_t i = 0; i < series_run_count(side.series); i++)
        side.values[i] *= factor;
}

static bool has_duets(const struct series *series)
{
    return series->duet && series_run_count(series->duet) >= FEWEST_RUNS_TO_MEASURE_NOISE &&
           (!times_the_command(series) || !g_str_equal(series->metric, METRIC_TIME) || series->duet->paces);
}

static bool is_often_interrupted(const struct series *series)
{
    double stretch = series_median(series->duet) / series_median(series);
    return (is_rate(series) ? 1 / stretch : stretch) > INTERRUPTED_STRETCH;
}

/* A sample takes a whole number of the other side's time slices longer, so a median can jump or stick. A mean grows in
 * proportion, and a median is right only where most samples are too short to be interrupted. */
static enum statistic statistic_in_duet(const struct series *base, const struct series *candidate, enum statistic asked)
{
    return unit_is_timed(base->unit) && (is_often_interrupted(base) || is_often_interrupted(candidate)) ? STATISTIC_MEAN
                                                                                                        : asked;
}

GArray *paired_log_ratios(struct clocked base, struct clocked candidate)
{
    g_autoptr(GArray) pairs = paired_rounds(base, candidate);
    GArray *ratios = g_array_new(FALSE, FALSE, sizeof(double));
    for (guint i = 0; i < pairs->len; i++) {
        double ratio =
            log(g_array_index(pairs, struct value_pair, i).second / g_array_index(pairs, struct value_pair, i).first);
        if (isfinite(ratio))
            g_array_append_val(ratios, ratio);
    }
    return ratios;
}

/* A few rounds in turns say little of their own noise, but the overlapped runs show how much the machine varies. */
static bool disagree(const struct readings *turns, const struct readings *overlapped)
{
    g_autoptr(GArray) apart = paired_log_ratios(turns->base, turns->candidate),
                      together = paired_log_ratios(overlapped->base, overlapped->candidate);
    if (apart->len < 2 || together->len == 0)
        return false;
    const double *ratios = (const void *)apart->data;
    size_t count = series_run_count(overlapped->base.series);
    g_autofree double *levels = g_memdup2(overlapped->base.values, count * sizeof *levels);
    double noise = fmax(deviation(ratios, apart->len), G_SQRT2 * relative_deviation(levels, count));
    /* On a machine with two speeds, the median of a few ratios jumps further than their deviation suggests. */
    double overlapped_ratio = median_of((const void *)together->data, together->len);
    double gap = fmin(fabs(median_of(ratios, apart->len) - overlapped_ratio),
                      fabs(mean((struct sample){ratios, NULL, apart->len}) - overlapped_ratio));
    return gap > fmax(LEAST_DISAGREEMENT, DISAGREEING_ERRORS * noise / sqrt(apart->len));
}

static bool can_use_the_overlap(const struct series *base, const struct series *candidate, enum statistic statistic)
{
    /* The extremes of a harness's samples would show the time slices, not the code. */
    return series_share_rounds(base, candidate) && has_duets(base) && has_duets(candidate) &&
           (!unit_is_timed(base->unit) || times_the_command(base) || statistic == STATISTIC_MEDIAN ||
            statistic == STATISTIC_MEAN);
}

static struct readings read_turns_alone(const struct series *base, const struct series *candidate,
                                        enum statistic statistic)
{
    struct readings turns = read_rounds(base, candidate, statistic, true);
    if (unit_is_timed(base->unit) && series_share_rounds(base, candidate))
        level_layouts(&turns);
    return turns;
}

/* The overlapped rounds give the change, and those in turns its level. */
static void finish_timed_overlap(struct readings *overlap)
{
    const struct series *base = overlap->base_turns.series;
    overlap->clock = base->design && base->design->is_relay ? CLOCK_RELAY : CLOCK_DUET;
    double level = median_run(overlap->base_turns) / median_run(overlap->base);
    if (level > 0 && isfinite(level)) {
        scale(overlap->base, level);
        scale(overlap->candidate, level);
    }
}

struct readings read_clock(const struct series *base, const struct series *candidate, enum statistic statistic)
{
    if (!can_use_the_overlap(base, candidate, statistic))
        return read_turns_alone(base, candidate, statistic);
    struct readings turns = read_rounds(base, candidate, statistic, true);
    struct readings overlap =
        read_rounds(base->duet, candidate->duet, statistic_in_duet(base, candidate, statistic), false);
    overlap.base_turns = turns.base;
    overlap.candidate_turns = turns.candidate;
    if (!unit_is_timed(base->unit))
        return overlap;
    if (overlap.clock == CLOCK_LESS_WAIT && times_the_command(base) && !base->design->is_relay) {
        double doubt = hypot(even_out_sleeps(overlap.base), even_out_sleeps(overlap.candidate));
        overlap.doubt = doubt > 0 ? doubt / median_run(overlap.base) : 0;
    }
    level_layouts(&overlap);
    level_like(&overlap, turns.candidate);
    if (g_str_equal(base->metric, METRIC_CPU_TIME) || !disagree(&turns, &overlap)) {
        finish_timed_overlap(&overlap);
        return overlap;
    }
    readings_clear(&overlap);
    turns = read_turns_alone(base, candidate, statistic);
    turns.doubts_the_overlap = true;
    return turns;
}

void readings_clear(struct readings *readings)
{
    g_clear_pointer(&readings->layout, g_free);
    g_clear_pointer(&readings->base.values, g_free);
    g_clear_pointer(&readings->candidate.values, g_free);
    g_clear_pointer(&readings->base_turns.values, g_free);
    g_clear_pointer(&readings->candidate_turns.values, g_free);
}
