/* A seeded simulation of `run`: stopping at the first look that settles a row must not raise the false alarms. */
#include "unit.h"

#include <gsl/gsl_randist.h>

#include "judge/verdict.h"
#include "run/schedule.h"

/* A high rate, a threshold of zero and no assumed noise leave the bound nothing to hide behind. */
#define FALSE_ALARMS 0.05
enum { SESSIONS = 1500 };

static void add_run(struct series *series, unsigned round, double value)
{
    series_add_sample(series, value);
    series_end_run(series);
    g_array_append_val(series->rounds, round);
}

static bool raises_an_alarm(gsl_rng *random, bootstrap *resampler, const struct schedule *schedule, double alpha)
{
    struct series *sides[SIDE_COUNT];
    for (enum side side = 0; side < SIDE_COUNT; side++) {
        sides[side] = series_new("a", NULL, METRIC_TIME, unit_parse("s"));
        sides[side]->rounds = g_array_new(FALSE, FALSE, sizeof(unsigned));
    }
    enum benchgate_verdict verdict = BENCHGATE_INCONCLUSIVE;
    for (unsigned round = 1, look = 0;
         verdict == BENCHGATE_INCONCLUSIVE && (look = schedule_next_look(schedule, look));) {
        for (; round <= look; round++)
            for (enum side side = 0; side < SIDE_COUNT; side++)
                add_run(sides[side], round, gsl_ran_lognormal(random, 0, 0.1));
        struct evidence evidence = weigh(&(struct question){sides[BASE], sides[CANDIDATE], .alpha = alpha}, resampler);
        verdict = verdict_of(&evidence);
        g_free(evidence.base_values);
        g_free(evidence.candidate_values);
    }
    series_free(sides[BASE]);
    series_free(sides[CANDIDATE]);
    return verdict == BENCHGATE_REGRESSION;
}

static double false_alarm_rate(const struct schedule *schedule, double alpha)
{
    g_autoptr(bootstrap) resampler = bootstrap_new();
    gsl_rng *random = gsl_rng_alloc(gsl_rng_taus2);
    size_t alarms = 0;
    for (size_t i = 0; i < SESSIONS; i++)
        alarms += raises_an_alarm(random, resampler, schedule, alpha);
    gsl_rng_free(random);
    return (double)alarms / SESSIONS;
}

TEST(splitting_the_bound_over_the_looks_keeps_it)
{
    const struct schedule schedule = {.min_rounds = 5, .max_rounds = 40};
    double split = false_alarm_rate(&schedule, FALSE_ALARMS / schedule_look_count(&schedule));
    double unsplit = false_alarm_rate(&schedule, FALSE_ALARMS);
    if (split > FALSE_ALARMS || unsplit <= FALSE_ALARMS)
        fail_msg("false alarms: %.3f with the bound split, %.3f without", split, unsplit);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(splitting_the_bound_over_the_looks_keeps_it)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
