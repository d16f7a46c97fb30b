/* A seeded simulation of `run`: stopping at the first look that settles a row must not raise the false alarms. */
#include "unit.h"

#include <gsl/gsl_cdf.h>
#include <gsl/gsl_randist.h>

#include "base/progress.h"
#include "measure/look.h"
#include "simulation.h"
#include "stats/sequential.h"

/* A high rate, a threshold of zero and no assumed noise leave the bound nothing to hide behind. */
#define FALSE_ALARMS 0.05
enum { SESSIONS = 400 };

struct noise_of_runs {
    gsl_rng *random;
    double spread, peaks, slowdown;
};

static double draw(void *state, bool is_base)
{
    const struct noise_of_runs *noise = state;
    double peak = gsl_rng_uniform_int(noise->random, 2) ? noise->peaks : 0;
    return gsl_ran_lognormal(noise->random, peak, noise->spread) * (is_base ? 1 : 1 + noise->slowdown);
}

static double share_of(enum benchgate_verdict verdict, struct noise_of_runs noise, double threshold, double bound)
{
    const struct schedule schedule = {.min_rounds = 5, .max_rounds = 50, .budget = INFINITY};
    g_autoptr(policy) settings = policy_new();
    settings->threshold = threshold;
    settings->false_alarms = bound;
    policy_add_rule(settings, "all")->assumed_noise = 0;
    rule_index_add(settings->index, NULL, 0);
    noise.random = gsl_rng_alloc(gsl_rng_taus2);
    struct simulation simulation = simulation_begin(draw, &noise);
    size_t count = 0;
    progress_silence(true);
    for (size_t i = 0; i < SESSIONS; i++)
        count += simulation_verdict(&simulation, schedule, settings) == verdict;
    simulation_end(&simulation);
    gsl_rng_free(noise.random);
    return (double)count / SESSIONS;
}

TEST(looking_again_and_again_keeps_the_error_rates)
{
    static const struct {
        const char *name;
        enum benchgate_verdict verdict;
        struct noise_of_runs noise;
        double threshold, least, most;
    } cases[] = {
        {"false reds", BENCHGATE_REGRESSION, {.spread = 0.1}, 0, 0, FALSE_ALARMS},
        {"false reds at two speeds", BENCHGATE_REGRESSION, {.spread = 0.02, .peaks = 0.2}, 0, 0, FALSE_ALARMS},
        {"a slowdown on the threshold is cleared",
         BENCHGATE_UNCHANGED,
         {.spread = 0.05, .slowdown = 0.05},
         0.05,
         0,
         FALSE_ALARMS},
        {"one under the threshold is red", BENCHGATE_REGRESSION, {.spread = 0.03, .slowdown = 0.03}, 0.05, 0, 0.02},
        {"a real one is caught", BENCHGATE_REGRESSION, {.spread = 0.05, .slowdown = 0.1}, 0.05, 0.98, 1},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        double share = share_of(cases[i].verdict, cases[i].noise, cases[i].threshold, FALSE_ALARMS);
        if (share < cases[i].least || share > cases[i].most)
            fail_msg("%s: in %.3f of the sessions", cases[i].name, share);
    }
}

/* Returns how often a random walk ever crosses the level that `level_at` gives. */
static double crossings(double (*level_at)(double alpha, size_t count))
{
    enum { WALKS = 2000, STEPS = 500 };
    double bounds[STEPS], crossed = 0;
    for (size_t step = 0; step < STEPS; step++)
        bounds[step] = gsl_cdf_ugaussian_Qinv(level_at(FALSE_ALARMS, step + 1)) * sqrt((double)step + 1);
    gsl_rng *random = gsl_rng_alloc(gsl_rng_taus2);
    for (size_t walk = 0; walk < WALKS; walk++) {
        size_t step = 0;
        for (double sum = 0; step < STEPS && (sum += gsl_ran_ugaussian(random)) < bounds[step];)
            step++;
        crossed += step < STEPS;
    }
    gsl_rng_free(random);
    return crossed / WALKS;
}

static double plain_level(double alpha, G_GNUC_UNUSED size_t count)
{
    return alpha;
}

TEST(the_sequential_level_holds_for_a_look_after_every_round)
{
    double kept = crossings(sequential_level);
    assert_true(kept <= FALSE_ALARMS && kept > FALSE_ALARMS / 3);
    assert_true(crossings(plain_level) > 4 * FALSE_ALARMS);
}

static double draw_in_a_cycle(void *counter, G_GNUC_UNUSED bool is_base)
{
    static const double values[] = {0.8, 1.25, 0.9, 1, 1.1};
    return values[(*(size_t *)counter)++ % G_N_ELEMENTS(values)];
}

TEST(the_time_left_goes_to_the_rows_that_it_can_settle)
{
    size_t counter = 0;
    struct simulation simulation = simulation_begin(draw_in_a_cycle, &counter);
    const struct recipe recipe = {.section = &(struct ini_section){0}, .command = "a", .read = "-"};
    g_ptr_array_set_size(simulation.workspace->benchmarks, 0);
    for (string_list name = WORDS("dear", "cheap", "hopeless"); *name; name++)
        workspace_add(simulation.workspace, &recipe, *name);
    for (size_t i = 0; i < G_N_ELEMENTS(simulation.sides); i++) {
        g_ptr_array_set_size(simulation.sides[i]->builds, 0);
        side_catch_up(simulation.sides[i]);
    }
    g_autoptr(policy) settings = policy_new();
    settings->threshold = 0.01;
    struct measuring request = {
        simulation.sides, 2, &simulation.timer, {.min_rounds = 5, .max_rounds = MOST_ROUNDS}, .settings = settings};
    lineup *lined_up = lineup_new(&request);
    struct task **tasks = (struct task **)lined_up->measurements->pdata;
    const double seconds[] = {1, 0.001, 90};
    for (size_t i = 0; i < G_N_ELEMENTS(seconds); i++) {
        while (tasks[i]->rounds < 20)
            measurements_play(&(GPtrArray){lined_up->measurements->pdata + i, 1});
        tasks[i]->seconds_per_round = seconds[i];
        tasks[i]->is_admitted = true;
    }
    look(lined_up->measurements, settings, &request.schedule, 100);
    assert_int_equal(tasks[0]->target, 20);
    assert_int_equal(tasks[1]->target, 26);
    assert_true(tasks[0]->is_open);
    assert_int_equal(tasks[2]->stop, STOP_NO_PROSPECT);
    lineup_free(lined_up);
    simulation_end(&simulation);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(looking_again_and_again_keeps_the_error_rates),
        cmocka_unit_test(the_sequential_level_holds_for_a_look_after_every_round),
        cmocka_unit_test(the_time_left_goes_to_the_rows_that_it_can_settle),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
