/* Steps in a sequence, and the error of a quantile of grouped samples. */
#include "unit.h"

#include "stats/pooled.h"
#include "stats/steps.h"

enum { COMMITS = 60, GROUPS = 20, GROUP_SIZE = 10, SAMPLES = GROUPS * GROUP_SIZE };

static void fill(GRand *random, double *values, size_t first, size_t end)
{
    for (size_t i = 0; i < COMMITS; i++)
        values[i] = g_rand_double(random) + (i >= first && i < end ? 5 : 0);
}

TEST(a_step_and_a_bump_are_found_where_they_are)
{
    static const struct {
        const char *name;
        size_t first, end;
        guint steps;
    } cases[] = {{"step", 25, COMMITS, 1}, {"bump", 20, 40, 2}, {"one outlier", 30, 31, 0}};
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        double values[COMMITS];
        fill(random, values, cases[i].first, cases[i].end);
        g_autoptr(GArray) steps = find_steps(values, COMMITS, 0.01);
        expect_near(cases[i].name, "the count", steps->len, cases[i].steps, 0);
        for (guint j = 0; j < steps->len; j++)
            expect_near(cases[i].name, "the place", (double)g_array_index(steps, size_t, j),
                        (double)(j ? cases[i].end : cases[i].first), 0);
    }
}

TEST(noise_alone_shows_a_step_no_more_often_than_allowed)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    unsigned alarms = 0;
    for (int trial = 0; trial < 400; trial++) {
        double values[COMMITS];
        fill(random, values, 0, 0);
        g_autoptr(GArray) steps = find_steps(values, COMMITS, 0.05);
        alarms += steps->len > 0;
    }
    assert_in_range(alarms, 0, 28);
}

/* The logarithms are evenly spread over a width of 1, so the median of n of them has an error of 1 / (2 sqrt n). */
TEST(samples_that_agree_within_their_run_count_as_one)
{
    double alike[SAMPLES], mixed[SAMPLES];
    unsigned starts[GROUPS];
    for (unsigned group = 0; group < GROUPS; group++) {
        starts[group] = group * GROUP_SIZE;
        for (unsigned i = 0; i < GROUP_SIZE; i++) {
            alike[group * GROUP_SIZE + i] = exp((double)group / GROUPS);
            mixed[group * GROUP_SIZE + i] = exp((double)(i * GROUPS + group) / SAMPLES);
        }
    }
    double by_runs = 0.5 / sqrt(GROUPS);
    expect_near("runs differ", "the error",
                pooled_quantile_error((struct sample){alike, NULL, SAMPLES}, starts + 1, GROUPS, 0.5), by_runs, 0.25);
    assert_true(pooled_quantile_error((struct sample){mixed, NULL, SAMPLES}, starts + 1, GROUPS, 0.5) < by_runs / 4);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_step_and_a_bump_are_found_where_they_are),
        cmocka_unit_test(noise_alone_shows_a_step_no_more_often_than_allowed),
        cmocka_unit_test(samples_that_agree_within_their_run_count_as_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
