#include "measure/look.h"

#include <math.h>

#include "judge/judge.h"
#include "judge/verdict.h"
#include "measure/collect.h"
#include "measure/time_check.h"

/* An unsettled suspect is a regression that passes, so it is worth this many other rows. */
#define WORTH_OF_A_SUSPECT 4

/* Fewer say too little about the noise. */
enum { ROUNDS_BEFORE_GIVING_UP = 20 };

struct outlook {
    size_t index;
    GHashTable *open_names;
    bool has_prospect, has_suspect, doubts_the_overlap;
    double rounds_needed; /* in all, for its easiest row */
    double most_rounds;   /* for its hardest row that rounds can settle */
    double seconds;       /* that it asks for */
};

static double rounds_within(const struct measurement *measurement, double seconds)
{
    return measurement->task.rounds + floor(fmax(0, seconds) / fmax(measurement->task.seconds_per_round, DBL_MIN));
}

/* Without its overlapped rounds, a row may rest on the two or three that took turns. */
static bool has_lost_its_rounds(const struct finding *finding, const struct measurement *measurement)
{
    const struct readings *used = &finding->evidence.readings;
    return !finding->obstacle && (used->doubts_the_overlap || measurement->plan.timing == TIMING_TURNS) &&
           series_run_count(used->candidate.series) < MIN(FIRST_LOOK, measurement->task.rounds);
}

static void consider(const struct finding *finding, const struct measurement *measurement, double seconds_left,
                     struct outlook *outlook)
{
    g_hash_table_add(outlook->open_names, g_strdup(finding->match.candidate->name));
    if (finding->obstacle) {
        outlook->has_prospect = true;
        outlook->rounds_needed = 0;
        return;
    }
    g_hash_table_add(outlook->open_names, g_strdup(finding->match.base->name));
    size_t needed = runs_to_settle(&finding->question, &finding->evidence);
    outlook->rounds_needed = fmin(outlook->rounds_needed, needed ? (double)needed : MOST_ROUNDS);
    outlook->most_rounds = fmax(outlook->most_rounds, (double)needed);
    outlook->has_suspect |= finding->suspect;
    outlook->doubts_the_overlap |= finding->evidence.readings.doubts_the_overlap;
    outlook->has_prospect |= finding->bounds.wants_runs || finding->suspect ||
                             has_lost_its_rounds(finding, measurement) ||
                             measurement->task.rounds < ROUNDS_BEFORE_GIVING_UP ||
                             can_settle_within(&finding->question, &finding->evidence,
                                               fmin(rounds_within(measurement, seconds_left), MOST_ROUNDS));
}

/* Returns whether any row has regressed. */
static bool survey(const GPtrArray *measurements, const policy *settings, double seconds_left, struct outlook *outlooks)
{
    g_autoptr(GHashTable) owners = g_hash_table_new(NULL, NULL), outlook_of = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < measurements->len; i++) {
        outlooks[i] = (struct outlook){i, g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                                       .rounds_needed = INFINITY};
        g_hash_table_insert(outlook_of, measurements->pdata[i], &outlooks[i]);
    }
    g_autoptr(sides) both =
        collect_measurements(measurements, ((const struct measurement *)measurements->pdata[0])->side_count, owners);
    g_autoptr(judgement) judged = judge(both, settings, NULL);
    bool has_regression = false;
    for (size_t i = 0; i < judged->count; i++) {
        const struct finding *finding = judgement_at(judged, i);
        const struct measurement *measurement = g_hash_table_lookup(owners, finding->match.candidate);
        if (measurement && finding->match.candidate->rounds && finding->gated &&
            (finding->verdict == BENCHGATE_INCONCLUSIVE || finding->bounds.wants_runs ||
             has_lost_its_rounds(finding, measurement)) &&
            (!measurement->only_checks || contradicts_a_count(finding)))
            consider(finding, measurement, seconds_left, g_hash_table_lookup(outlook_of, measurement));
        has_regression |= finding->gated && finding->verdict == BENCHGATE_REGRESSION;
    }
    return has_regression;
}

static enum stop reason_to_stop(const struct measurement *measurement, const struct outlook *outlook,
                                const struct schedule *schedule, double seconds_left)
{
    double possible = rounds_within(measurement, seconds_left);
    if (measurement->task.rounds >= schedule->max_rounds)
        return STOP_MAX_RUNS;
    if (possible <= measurement->task.rounds)
        return STOP_BUDGET;
    bool was_asked_for = schedule->max_rounds < MOST_ROUNDS && possible >= schedule->max_rounds;
    return outlook->has_prospect || was_asked_for ? STOP_UNKNOWN : STOP_NO_PROSPECT;
}

static int compare_outlooks(const void *left, const void *right, G_GNUC_UNUSED void *unused)
{
    const struct outlook *a = left, *b = right;
    double first = a->seconds / (a->has_suspect ? WORTH_OF_A_SUSPECT : 1),
           second = b->seconds / (b->has_suspect ? WORTH_OF_A_SUSPECT : 1);
    return (first > second) - (first < second);
}

bool look(const GPtrArray *measurements, const policy *settings, const struct schedule *schedule, double seconds_left)
{
    g_autofree struct outlook *outlooks = g_new(struct outlook, measurements->len);
    bool has_regression = survey(measurements, settings, seconds_left, outlooks);
    for (guint i = 0; i < measurements->len; i++) {
        struct measurement *measurement = measurements->pdata[i];
        measurement->task.target = measurement->task.rounds;
        measurement->seconds_to_settle =
            fmax(0, outlooks[i].most_rounds - measurement->task.rounds) * measurement->task.seconds_per_round;
        measurement->task.is_urgent = outlooks[i].has_suspect;
        if (!measurement->task.is_open || measurement->task.rounds < schedule->min_rounds) {
            g_hash_table_unref(outlooks[i].open_names);
            continue;
        }
        measurement_keep_open(measurement, outlooks[i].open_names);
        measurement->doubts_the_overlap = outlooks[i].doubts_the_overlap;
        if (measurement->task.is_open &&
            (measurement->task.stop = reason_to_stop(measurement, &outlooks[i], schedule, seconds_left)))
            measurement->task.is_open = false;
        double rounds = fmax(schedule_next_look(schedule, measurement->task.rounds),
                             fmin(outlooks[i].rounds_needed, schedule->max_rounds));
        outlooks[i].seconds = (rounds - measurement->task.rounds) * measurement->task.seconds_per_round;
    }

    /* The cheapest come first. One that does not fit beside them waits for what they leave. */
    g_qsort_with_data(outlooks, (int)measurements->len, sizeof *outlooks, compare_outlooks, NULL);
    double promised = 0;
    for (const struct outlook *outlook = outlooks; outlook < outlooks + measurements->len; outlook++) {
        struct measurement *measurement = measurements->pdata[outlook->index];
        if (!measurement->task.is_open || !measurement->task.is_admitted ||
            (promised > 0 && outlook->seconds > 0 && promised + outlook->seconds > seconds_left))
            continue;
        promised += outlook->seconds;
        measurement->task.target = schedule_next_look(schedule, measurement->task.rounds);
    }
    return has_regression;
}
