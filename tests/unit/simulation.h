/* Sides that are measured by the real loop, with a timer that draws its timings from a function. */
#ifndef TESTS_SIMULATION_H
#define TESTS_SIMULATION_H
#include "judge/judge.h"
#include "measure/measure.h"

struct simulation {
    struct timer timer; /* first, so that `take` can find the rest */
    double (*draw)(void *state, bool is_base);
    void *state;
    suite *suite;
    struct workspace *workspace;
    built_side *sides[2];
};

static inline results *take_simulated(const struct timer *self, struct side_runs *side,
                                      G_GNUC_UNUSED const struct run_order *order)
{
    const struct simulation *simulation = (const struct simulation *)self;
    results *found = results_new();
    struct series *series = results_get(found, "a", NULL, METRIC_TIME, unit_parse("s"));
    series_add_sample(series, simulation->draw(simulation->state, side_is_base(side->build->side)));
    series_end_run(series);
    return found;
}

static inline struct simulation simulation_begin(double (*draw)(void *state, bool is_base), void *state)
{
    g_autoptr(GPtrArray) no_sections = g_ptr_array_new();
    struct simulation simulation = {
        {.take = take_simulated}, draw, state, .suite = suite_from_sections(no_sections, NULL)};
    suite_use_command(simulation.suite, "a", NULL);
    simulation.workspace = workspace_new(simulation.suite, 0, 1, NULL);
    workspace_add(simulation.workspace, simulation.suite->recipes->pdata[0], "a");
    for (size_t i = 0; i < G_N_ELEMENTS(simulation.sides); i++)
        simulation.sides[i] = side_in_directory(simulation.workspace, suite_side(simulation.suite, i), ".");
    return simulation;
}

static inline enum benchgate_verdict simulation_verdict(const struct simulation *simulation, struct schedule schedule,
                                                        const policy *settings)
{
    g_autoptr(sides) both = measure(&(struct measuring){simulation->sides, 2, &simulation->timer, .schedule = schedule,
                                                        .settings = settings, .wishes.duet = CHOICE_NO},
                                    NULL);
    g_autoptr(judgement) judged = judge(both, settings, NULL);
    return judgement_at(judged, 0)->verdict;
}

static inline void simulation_end(struct simulation *simulation)
{
    side_free(simulation->sides[BASE]);
    side_free(simulation->sides[CANDIDATE]);
    workspace_free(simulation->workspace);
    suite_free(simulation->suite);
}
#endif
