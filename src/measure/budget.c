#include "measure/budget.h"

#include <math.h>

double budget_stretched(const struct schedule *schedule, double seconds_needed)
{
    return fmax(schedule->budget, fmin(seconds_needed, LONGEST_ELASTIC_BUDGET));
}

double budget_for_a_run(const struct schedule *schedule, const struct harness *harness, size_t runs_in_a_round)
{
    double rounds = fmin(AMPLE_ROUNDS, schedule->max_rounds);
    return CLAMP(schedule->budget / (rounds * (double)MAX(1, runs_in_a_round)), harness->shortest_seconds,
                 harness->usual_seconds);
}

char *budget_advice(double budget, double seconds_needed)
{
    double needed = ceil(fmax(seconds_needed, budget + 1));
    return g_strdup_printf(
        "the budget is %g s, and all rows need about %.0f s; raise --budget, choose rows with --filter, "
        "or split them over %.0f jobs with --shard",
        budget, needed, ceil(needed / budget));
}
