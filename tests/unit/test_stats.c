/* The estimators against SciPy and NumPy; fixtures/stats/generate.py wrote the values. */
#include "unit.h"

#include "base/json.h"
#include "stats/mann_whitney.h"
#include "stats/paired.h"
#include "stats/shift.h"

#define CLOSE 1e-9
enum { MOST_VALUES = 200 };

struct numbers {
    double values[MOST_VALUES];
    size_t count;
};

static json_t *reference;

static const json_t *cases_of(const char *group)
{
    const json_t *cases = json_object_get(reference, group);
    assert_true(json_array_size(cases) > 0);
    return cases;
}

static struct numbers numbers_at(const json_t *row, const char *key)
{
    const json_t *array = json_object_get(row, key);
    struct numbers out = {.count = json_array_size(array)};
    assert_true(out.count <= MOST_VALUES);
    for (size_t i = 0; i < out.count; i++)
        out.values[i] = json_number_value(json_array_get(array, i));
    return out;
}

static struct sample sample_of(const struct numbers *values, const struct numbers *weights)
{
    return (struct sample){values->values, weights->count ? weights->values : NULL, values->count};
}

static void expect_field(const json_t *row, const char *key, double got, double relative)
{
    expect_near(json_text_at(row, "name"), key, got, json_number_at(row, key), relative);
}

static void check_mann_whitney(const char *group)
{
    size_t i;
    json_t *row;
    json_array_foreach (cases_of(group), i, row) {
        struct numbers first = numbers_at(row, "first"), first_weights = numbers_at(row, "first_weights");
        struct numbers second = numbers_at(row, "second"), second_weights = numbers_at(row, "second_weights");
        struct tails p = mann_whitney(sample_of(&first, &first_weights), sample_of(&second, &second_weights));
        expect_field(row, "greater", p.greater, CLOSE);
        expect_field(row, "less", p.less, CLOSE);
    }
}

TEST(mann_whitney_is_exact_for_small_counts_ties_included)
{
    check_mann_whitney("exact");
}

TEST(mann_whitney_corrects_the_normal_for_ties_and_continuity)
{
    check_mann_whitney("normal");
}

TEST(mann_whitney_takes_weights_as_repeats)
{
    check_mann_whitney("weighted");
}

TEST(mann_whitney_finds_nothing_in_many_equal_values)
{
    struct sample same = {(double[]){3}, (double[]){1000}, 1};
    struct tails p = mann_whitney(same, same);
    assert_true(p.greater == 1 && p.less == 1);
}

TEST(the_shift_is_the_median_of_all_differences)
{
    g_autoptr(bootstrap) resampler = bootstrap_new();
    size_t i;
    json_t *row;
    json_array_foreach (cases_of("shifts"), i, row) {
        struct numbers a = numbers_at(row, "first"), b = numbers_at(row, "second");
        expect_field(row, "shift", hodges_lehmann(a.values, a.count, b.values, b.count), CLOSE);
        expect_field(row, "shift", shift_between(resampler, a.values, a.count, b.values, b.count).estimate, CLOSE);
    }
}

TEST(the_paired_shift_has_the_usual_estimate_but_no_error_from_shared_drift)
{
    g_autoptr(bootstrap) resampler = bootstrap_new();
    static const size_t counts[] = {12, 150};
    for (size_t i = 0; i < G_N_ELEMENTS(counts); i++) {
        struct value_pair pairs[150];
        for (size_t round = 0; round < counts[i]; round++)
            pairs[round] = (struct value_pair){(double)(round * round), (double)(round * round) + 0.25};
        struct shift shift = shift_of_pairs(resampler, pairs, counts[i]);
        assert_true(shift.estimate == 0.25 && shift.error == 0);
    }
}

TEST(the_error_does_not_depend_on_earlier_calls)
{
    static const double a[] = {1, 4, 2, 8, 5, 7}, b[] = {3, 9, 6, 4, 12, 10};
    g_autoptr(bootstrap) fresh = bootstrap_new(), used = bootstrap_new();
    shift_between(used, b, 4, a, 6);
    double error = shift_between(fresh, a, 6, b, 5).error;
    assert_true(error > 0);
    assert_true(shift_between(used, a, 6, b, 5).error == error);
}

TEST(quantiles_and_spreads_match_numpy)
{
    size_t i;
    json_t *row;
    json_array_foreach (cases_of("descriptions"), i, row) {
        struct numbers values = numbers_at(row, "values"), weights = numbers_at(row, "weights");
        struct numbers fractions = numbers_at(row, "fractions"), quantiles = numbers_at(row, "quantiles");
        struct sample sample = sample_of(&values, &weights);
        for (size_t k = 0; k < fractions.count; k++)
            expect_near(json_text_at(row, "name"), "a quantile", quantile(sample, fractions.values[k]),
                        quantiles.values[k], CLOSE);
        expect_field(row, "mean", mean(sample), CLOSE);
        expect_field(row, "deviation", deviation(values.values, values.count), CLOSE);
        /* Their scale factors are customarily rounded. */
        expect_field(row, "quartile_spread", quartile_spread(sample), 1e-3);
        expect_field(row, "median_spread", median_spread(values.values, values.count), 1e-3);
    }
}

TEST(the_signed_rank_test_is_exact_and_leaves_out_equal_pairs)
{
    static const struct {
        const char *name;
        double differences[6], greater, less;
    } cases[] = {
        {"all greater", {1, 2, 3, 4, 5, 6}, 1.0 / 64, 1},
        {"the smallest is less", {-1, 2, 3, 4, 5, 6}, 2.0 / 64, 63.0 / 64},
        {"ties", {1, 1, 1, 1, 1, -1}, 7.0 / 64, 63.0 / 64},
        {"equal pairs", {0, 0, 0, 1, 2, 3}, 1.0 / 8, 1},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        struct value_pair pairs[6];
        for (size_t j = 0; j < G_N_ELEMENTS(pairs); j++)
            pairs[j] = (struct value_pair){100 * (double)j, 100 * (double)j + cases[i].differences[j]};
        struct tails p = signed_rank(pairs, G_N_ELEMENTS(pairs));
        expect_near(cases[i].name, "greater", p.greater, cases[i].greater, 1e-12);
        expect_near(cases[i].name, "less", p.less, cases[i].less, 1e-12);
    }
}

TEST(the_sign_test_counts_the_pairs_whatever_their_size)
{
    const struct value_pair pairs[] = {{1, 2}, {1, 2}, {1, 3}, {1, 1}, {900, 1}, {5, 6}};
    struct tails p = sign_test(pairs, G_N_ELEMENTS(pairs));
    expect_near("four of five", "greater", p.greater, 6.0 / 32, 1e-9);
    expect_near("four of five", "less", p.less, 31.0 / 32, 1e-9);
    expect_near("none", "less", sign_test(pairs, 3).less, 1, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_signed_rank_test_is_exact_and_leaves_out_equal_pairs),
        cmocka_unit_test(the_sign_test_counts_the_pairs_whatever_their_size),
        cmocka_unit_test(mann_whitney_is_exact_for_small_counts_ties_included),
        cmocka_unit_test(mann_whitney_corrects_the_normal_for_ties_and_continuity),
        cmocka_unit_test(mann_whitney_takes_weights_as_repeats),
        cmocka_unit_test(mann_whitney_finds_nothing_in_many_equal_values),
        cmocka_unit_test(the_shift_is_the_median_of_all_differences),
        cmocka_unit_test(the_paired_shift_has_the_usual_estimate_but_no_error_from_shared_drift),
        cmocka_unit_test(the_error_does_not_depend_on_earlier_calls),
        cmocka_unit_test(quantiles_and_spreads_match_numpy),
    };
    reference = json_load_file(FIXTURES "/stats/reference.json", 0, NULL);
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    json_decref(reference);
    return failures;
}
