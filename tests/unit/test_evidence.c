/* Seeded properties of the verdict. They hold for any sound error formula, so none states a width. */
#include "unit.h"

#include <gsl/gsl_randist.h>

#include "judge/verdict.h"

#define CLOSE 1e-6
enum { MOST_RUNS = 120, TRIALS = 20, COVERAGE_TRIALS = 1000 };
enum shape { NORMAL, SKEWED, HEAVY_TAILED };

struct runs {
    double values[MOST_RUNS];
    size_t count;
};

struct trial {
    struct runs base, candidate;
    enum better better;
    bool alternated;
    struct outside_error outside;
};

/* Assumed noise, the bootstrap, unequal sides, and the large-sample error. */
static const size_t sizes[][2] = {{1, 1}, {2, 5}, {3, 3}, {5, 5}, {4, 9}, {20, 20}, {110, 120}};
static gsl_rng *generator;
static bootstrap *resampler;

static int reseed(G_GNUC_UNUSED void **state)
{
    gsl_rng_set(generator, 1963);
    return 0;
}

/* 5% of noise, well over the assumed 2%, which would otherwise widen the intervals for free. */
static struct runs draw(enum shape shape, size_t count, double centre)
{
    struct runs runs = {.count = count};
    for (size_t i = 0; i < count; i++) {
        double noise = shape == NORMAL   ? gsl_ran_ugaussian(generator)
                       : shape == SKEWED ? gsl_ran_exponential(generator, 1)
                                         : gsl_ran_tdist(generator, 3);
        runs.values[i] = centre * exp(0.05 * noise);
    }
    return runs;
}

static struct trial draw_trial(enum shape shape, size_t base_count, size_t candidate_count, double ratio)
{
    struct trial trial = {.base = draw(shape, base_count, 1), .better = BETTER_LOWER};
    trial.candidate = draw(shape, candidate_count, ratio);
    return trial;
}

static struct series *series_of(const struct runs *runs, bool alternated)
{
    struct series *series = series_new("a", "", METRIC_TIME, unit_parse("s"));
    series->rounds = alternated ? g_array_new(FALSE, FALSE, sizeof(guint)) : NULL;
    for (guint round = 1; round <= runs->count; round++) {
        series_add_sample(series, runs->values[round - 1]);
        series_end_run(series);
        if (alternated)
            g_array_append_val(series->rounds, round);
    }
    return series;
}

/* The interval is a 95% one. */
static struct evidence evidence_of(const struct trial *trial)
{
    struct series *base = series_of(&trial->base, trial->alternated);
    struct series *candidate = series_of(&trial->candidate, trial->alternated);
    struct row_policy row = {.threshold = 0.05, .assumed_noise = DEFAULT_ASSUMED_NOISE, .better = trial->better};
    struct question question = {
        base, candidate, .policy = row, .alpha = 0.025, .alpha_to_clear = 0.025, .outside = trial->outside};
    struct evidence evidence = weigh(&question, resampler);
    evidence_clear(&evidence);
    series_free(base);
    series_free(candidate);
    return evidence;
}

static void expect_invariance(void (*alter)(struct trial *), bool mirrors)
{
    size_t regressions = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(sizes) * TRIALS; i++) {
        const size_t *size = sizes[i / TRIALS];
        struct trial trial = draw_trial(SKEWED, size[0], size[1], 1 + 0.02 * (double)(i % TRIALS));
        struct evidence before = evidence_of(&trial);
        alter(&trial);
        struct evidence after = evidence_of(&trial);
        g_autofree char *row = g_strdup_printf("trial %zu, %zu and %zu runs", i, size[0], size[1]);
        expect_near(row, "shift", after.shift, mirrors ? -before.shift : before.shift, CLOSE);
        expect_near(row, "low", after.low, mirrors ? -before.high : before.low, CLOSE);
        expect_near(row, "high", after.high, mirrors ? -before.low : before.high, CLOSE);
        bool regressed = verdict_of(&before) == BENCHGATE_REGRESSION;
        if (regressed != (verdict_of(&after) == (mirrors ? BENCHGATE_IMPROVEMENT : BENCHGATE_REGRESSION)))
            fail_msg("%s: %s became %s", row, verdict_name(verdict_of(&before)), verdict_name(verdict_of(&after)));
        regressions += regressed;
    }
    assert_in_range(regressions, TRIALS, (G_N_ELEMENTS(sizes) - 1) * TRIALS);
}

static void swap_sides(struct trial *trial)
{
    struct runs base = trial->base;
    trial->base = trial->candidate;
    trial->candidate = base;
}

static void prefer_higher(struct trial *trial)
{
    trial->better = BETTER_HIGHER;
}

static void change_unit(struct trial *trial)
{
    for (size_t i = 0; i < MOST_RUNS; i++) {
        trial->base.values[i] *= 1e-9;
        trial->candidate.values[i] *= 1e-9;
    }
}

static void shuffle(struct trial *trial)
{
    gsl_ran_shuffle(generator, trial->base.values, trial->base.count, sizeof(double));
    gsl_ran_shuffle(generator, trial->candidate.values, trial->candidate.count, sizeof(double));
}

TEST(swapping_sides_turns_a_regression_into_an_improvement)
{
    expect_invariance(swap_sides, true);
}

TEST(preferring_higher_turns_a_regression_into_an_improvement)
{
    expect_invariance(prefer_higher, true);
}

TEST(a_change_of_unit_changes_nothing)
{
    expect_invariance(change_unit, false);
}

TEST(the_order_of_runs_changes_nothing)
{
    expect_invariance(shuffle, false);
}

static double coverage(enum shape shape, size_t runs, bool alternated)
{
    size_t covered = 0;
    for (size_t i = 0; i < COVERAGE_TRIALS; i++) {
        struct trial trial = draw_trial(shape, runs, runs, 1.1);
        trial.alternated = alternated;
        struct evidence evidence = evidence_of(&trial);
        covered += evidence.low <= log(1.1) && log(1.1) <= evidence.high;
    }
    return (double)covered / COVERAGE_TRIALS;
}

TEST(intervals_cover_the_truth_near_their_stated_level)
{
    static const char *const shapes[] = {"normal", "skewed", "heavy-tailed"};
    static const struct {
        size_t runs;
        bool alternated;
    } cases[] = {{5, false}, {10, false}, {110, false}, {10, true}, {110, true}};
    for (enum shape shape = NORMAL; shape <= HEAVY_TAILED; shape++)
        for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
            double got = coverage(shape, cases[i].runs, cases[i].alternated);
            /* 3.5 standard errors of the trials below 95%. The upper bar catches a uselessly wide interval. */
            if (got < 0.925 || got > 0.997)
                fail_msg("%s, %zu %s: covered %.3f", shapes[shape], cases[i].runs,
                         cases[i].alternated ? "pairs" : "runs", got);
        }
}

TEST(a_paired_interval_sees_through_shared_drift)
{
    struct trial trial = draw_trial(NORMAL, 12, 12, 1.2);
    for (size_t i = 0; i < 12; i++) {
        trial.base.values[i] *= (double)(i + 1);
        trial.candidate.values[i] *= (double)(i + 1);
    }
    struct evidence apart = evidence_of(&trial);
    trial.alternated = true;
    struct evidence paired = evidence_of(&trial);
    assert_true(apart.low < 0);
    assert_true(paired.low > 0);
}

TEST(an_outside_error_only_widens_and_spares_alternated_runs)
{
    static const struct {
        double error;
        bool alternated, widens;
    } cases[] = {{0.3, false, true}, {0.001, false, false}, {0.3, true, false}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        struct trial trial = draw_trial(NORMAL, 10, 10, 1.2);
        trial.alternated = cases[i].alternated;
        double alone = evidence_of(&trial).high;
        trial.outside = (struct outside_error){.noise = {cases[i].error, 10}};
        double high = evidence_of(&trial).high;
        if (cases[i].widens ? high <= alone : high != alone)
            fail_msg("case %zu: the upper end went from %g to %g", i, alone, high);
    }
}

TEST(a_regression_needs_the_interval_and_the_threshold)
{
    static const struct {
        const char *name;
        double low, shift, high;
        enum benchgate_verdict want;
    } cases[] = {
        {"both", 0.01, 0.08, 0.15, BENCHGATE_REGRESSION},
        {"exactly the threshold", 0.05, 0.05, 0.05, BENCHGATE_REGRESSION},
        {"the interval holds zero", -0.01, 0.08, 0.17, BENCHGATE_INCONCLUSIVE},

        {"under the threshold, perhaps", 0.01, 0.04, 0.07, BENCHGATE_INCONCLUSIVE},
        {"under the threshold for sure", 0.01, 0.02, 0.03, BENCHGATE_UNCHANGED},
        {"perhaps better, surely not worse", -0.2, -0.09, 0.02, BENCHGATE_UNCHANGED},
        {"surely better", -0.15, -0.08, -0.01, BENCHGATE_IMPROVEMENT},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        struct evidence evidence = {
            .low = cases[i].low, .shift = cases[i].shift, .high = cases[i].high, .threshold = 0.05};
        if (verdict_of(&evidence) != cases[i].want)
            fail_msg("%s: got %s", cases[i].name, verdict_name(verdict_of(&evidence)));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(swapping_sides_turns_a_regression_into_an_improvement, reseed),
        cmocka_unit_test_setup(preferring_higher_turns_a_regression_into_an_improvement, reseed),
        cmocka_unit_test_setup(a_change_of_unit_changes_nothing, reseed),
        cmocka_unit_test_setup(the_order_of_runs_changes_nothing, reseed),
        cmocka_unit_test_setup(intervals_cover_the_truth_near_their_stated_level, reseed),
        cmocka_unit_test_setup(a_paired_interval_sees_through_shared_drift, reseed),
        cmocka_unit_test_setup(an_outside_error_only_widens_and_spares_alternated_runs, reseed),
        cmocka_unit_test(a_regression_needs_the_interval_and_the_threshold),
    };
    generator = gsl_rng_alloc(gsl_rng_mt19937);
    resampler = bootstrap_new();
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    bootstrap_free(resampler);
    gsl_rng_free(generator);
    return failures;
}
