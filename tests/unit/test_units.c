/* Numbers and units, from text and back to it. */
#include "unit.h"

#include "base/number.h"
#include "model/units.h"
#include "report/words.h"

#define CLOSE 1e-12

TEST(spellings_reduce_to_a_few_units)
{
    static const struct {
        const char *text, *name;
        double scale;
        const char *metric;
        enum better better;
    } cases[] = {
        {"ns/op", "s", 1e-9, "time", BETTER_LOWER},
        {"µs", "s", 1e-6, "time", BETTER_LOWER},
        {"μs", "s", 1e-6, "time", BETTER_LOWER},
        {" Milliseconds per iteration ", "s", 1e-3, "time", BETTER_LOWER},
        {"min", "s", 60, "time", BETTER_LOWER},
        {"B/op", "B", 1, "memory", BETTER_LOWER},
        {"kB", "B", 1000, "memory", BETTER_LOWER},
        {"MiB", "B", 1048576, "memory", BETTER_LOWER},
        {"allocs/op", "allocs", 1, "allocations", BETTER_LOWER},
        {"Gbit/s", "B/s", 1e9 / 8, "throughput", BETTER_HIGHER},
        {"Mb/s", "B/s", 1e6 / 8, "throughput", BETTER_HIGHER},
        {"MB/s", "B/s", 1e6, "throughput", BETTER_HIGHER},
        {"ops/ms", "ops/s", 1e3, "throughput", BETTER_HIGHER},
        {"Mops/s", "ops/s", 1e6, "throughput", BETTER_HIGHER},
        {"requests per minute", "ops/s", 1.0 / 60, "throughput", BETTER_HIGHER},
        {"fps", "ops/s", 1, "throughput", BETTER_HIGHER},
        {"misses/op", "misses/op", 1, "value", BETTER_UNKNOWN},
        {"", "", 1, "value", BETTER_UNKNOWN},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        struct unit got = unit_parse(cases[i].text);
        if (!g_str_equal(got.name, cases[i].name) || !g_str_equal(got.metric, cases[i].metric) ||
            got.better != cases[i].better)
            fail_msg("%s: got %s of %s, %s is better", cases[i].text, got.name, got.metric, better_name(got.better));
        expect_near(cases[i].text, "scale", got.scale, cases[i].scale, CLOSE);
    }
}

TEST(a_quantity_is_a_number_with_a_known_unit_or_none)
{
    static const struct {
        const char *text;
        double value; /* NAN if it is refused */
    } cases[] = {{"50ns", 50e-9}, {"1.5 KiB", 1536}, {"2", 2}, {"1e3ms", 1}, {"ns", NAN}, {"5 parsecs", NAN}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        double value = NAN;
        struct unit unit;
        bool parsed = quantity_parse(cases[i].text, &value, &unit);
        if (parsed == (bool)isnan(cases[i].value))
            fail_msg("%s: wrongly %s", cases[i].text, parsed ? "accepted" : "refused");
        if (parsed)
            expect_near(cases[i].text, "value", value, cases[i].value, CLOSE);
    }
}

TEST(a_number_knows_its_last_printed_digit)
{
    static const struct {
        const char *text, *rest;
        double value, tick;
    } cases[] = {
        {"3", "", 3, 1},           {"1.50ms", "ms", 1.5, 0.01},
        {"-.25", "", -0.25, 0.01}, {"+7.", "", 7, 1},
        {"1.5e3", "", 1500, 100},  {"2E-3 s", " s", 0.002, 0.001},
        {"5elem", "elem", 5, 1},   {"0x10", "x10", 0, 1},
        {"1,5", ",5", 1, 1},       {"123456789012345678901234", "", 123456789012345678901234.0, 1},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        struct decimal got = {0};
        if (g_strcmp0(decimal_scan(cases[i].text, &got), cases[i].rest) != 0)
            fail_msg("%s: does not end before \"%s\"", cases[i].text, cases[i].rest);
        expect_near(cases[i].text, "value", got.value, cases[i].value, 0);
        expect_near(cases[i].text, "tick", got.tick, cases[i].tick, CLOSE);
    }
}

TEST(only_a_whole_finite_number_parses)
{
    static const char *const cases[] = {"", "-", ".", "e5", "nan", "inf", "1e999", " 1", "1 ", "1.2.3", "--1", "1e"};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        if (decimal_parse(cases[i], &(struct decimal){0}))
            fail_msg("\"%s\" was accepted", cases[i]);
}

TEST(numbers_round_as_strtod_does)
{
    g_autoptr(GRand) generator = g_rand_new_with_seed(1990);
    for (int i = 0; i < 10000; i++) {
        g_autofree char *text = g_strdup_printf("%.*f", i % 16, g_rand_double_range(generator, -1e4, 1e4));
        struct decimal got = {0};
        assert_true(decimal_parse(text, &got));
        expect_near(text, "value", got.value, g_ascii_strtod(text, NULL), 0);
    }
}

TEST(values_are_shown_with_a_prefix_and_four_digits)
{
    static const struct {
        double value;
        const char *unit, *want;
    } cases[] = {
        {1.5e-6, "s", "1.500 µs"}, {0.25e-9, "s", "0.25 ns"},       {120, "s", "120.0 s"}, {512, "B", "512 B"},
        {1536, "B", "1.500 KiB"},  {25e6, "ops/s", "25.00 Mops/s"}, {3, "allocs", "3"},    {NAN, "s", "n/a"},
    };
    g_autoptr(arena) memory = arena_new();
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        assert_string_equal(words_value(memory, cases[i].value, cases[i].unit, cases[i].value).text, cases[i].want);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(spellings_reduce_to_a_few_units),
        cmocka_unit_test(a_quantity_is_a_number_with_a_known_unit_or_none),
        cmocka_unit_test(a_number_knows_its_last_printed_digit),
        cmocka_unit_test(only_a_whole_finite_number_parses),
        cmocka_unit_test(numbers_round_as_strtod_does),
        cmocka_unit_test(values_are_shown_with_a_prefix_and_four_digits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
