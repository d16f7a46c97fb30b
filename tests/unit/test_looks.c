/* A seeded simulation of `run`: stopping at the first look that settles a row must not raise the false alarms. */
#include "unit.h"

#include <gsl/gsl_randist.h>

#include "base/progress.h"
#include "measure/look.h"
#include "simulation.h"

/* A high rate, a threshold of zero and no assumed noise leave the bound nothing to hide behind. */
#define FALSE_ALARMS 0.05
enum { SESSIONS = 1500 };

static double draw_unchanged(void *random, G_GNUC_UNUSED bool is_base)
{
    return gsl_ran_lognormal(random, 0, 0.1);
}

static double false_alarm_rate(const struct schedule *schedule, double bound)
{
    g_autoptr(policy) settings = policy_new();
    settings->threshold = 0;
    settings->false_alarms = bound;
    policy_add_rule(settings, "all")->assumed_noise = 0;
    gsl_rng *random = gsl_rng_alloc(gsl_rng_taus2);
    struct simulation simulation = simulation_begin(draw_unchanged, random);
    size_t alarms = 0;
    progress_silence(true);
    for (size_t i = 0; i < SESSIONS; i++)
        alarms += simulation_verdict(&simulation, *schedule, settings) == BENCHGATE_REGRESSION;
    simulation_end(&simulation);
    gsl_rng_free(random);
    return (double)alarms / SESSIONS;
}

TEST(splitting_the_bound_over_the_looks_keeps_it)
{
    const struct schedule schedule = {.min_rounds = 5, .max_rounds = 40, .budget = INFINITY};
    double split = false_alarm_rate(&schedule, FALSE_ALARMS);
    double unsplit = false_alarm_rate(&schedule, FALSE_ALARMS * schedule_split(&schedule, 1));
    if (split > FALSE_ALARMS || unsplit <= FALSE_ALARMS)
        fail_msg("false alarms: %.3f with the bound split, %.3f without", split, unsplit);
}

TEST(an_open_ended_session_spends_no_more_than_the_bound)
{
    for (unsigned least = 1; least <= 1000; least++) {
        const struct schedule schedule = {.min_rounds = least, .max_rounds = MOST_ROUNDS, .is_open_ended = true};
        double spent = 0;
        for (unsigned look = 0; (look = schedule_next_look(&schedule, look));)
            spent += 1.0 / schedule_split(&schedule, look);
        if (spent > 1)
            fail_msg("from %u rounds on, the looks spend %g times the bound", least, spent);
    }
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
        while (tasks[i]->rounds < 10)
            measurement_play(lined_up->measurements->pdata[i], 0);
        tasks[i]->seconds_per_round = seconds[i];
        tasks[i]->is_admitted = true;
    }
    look(lined_up->measurements, settings, &request.schedule, 100);
    assert_int_equal(tasks[0]->target, 10);
    assert_int_equal(tasks[1]->target, 20);
    assert_true(tasks[0]->is_open);
    assert_int_equal(tasks[2]->stop, STOP_NO_PROSPECT);
    lineup_free(lined_up);
    simulation_end(&simulation);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(splitting_the_bound_over_the_looks_keeps_it),
        cmocka_unit_test(an_open_ended_session_spends_no_more_than_the_bound),
        cmocka_unit_test(the_time_left_goes_to_the_rows_that_it_can_settle),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
