/* What save_sides writes of several candidates, read_results_directory gives back. */
#include "unit.h"

#include "base/files.h"
#include "read/directory.h"
#include "session/save.h"

static const char *const labels[] = {"arena", "pool \"2\"", "slab"};

static void add_run(results *side, struct shard shard, double value)
{
    g_autofree char *name = g_strdup_printf("benchmark %u", shard.index);
    struct series *series = results_get(side, name, NULL, NULL, unit_parse("s"));
    series_add_sample(series, value);
    series_end_run(series);
    g_array_append_val(side->shards, shard);
}

/* A candidate's only value is its index plus one. */
static void save_shard(const char *directory, struct shard shard, size_t candidates)
{
    g_autoptr(sides) both = sides_new("base", labels[0]);
    add_run(both->base, shard, 1);
    for (size_t i = 0; i < candidates; i++)
        add_run(i ? sides_add_candidate(both, labels[i]) : both->candidate, shard, (double)i + 1);
    assert_true(save_check(directory, NULL) && save_sides(directory, both, NULL));
}

TEST(sharded_candidates_come_back_and_replace_an_earlier_sessions)
{
    g_autofree char *directory = g_dir_make_tmp("benchgate-XXXXXX", NULL);
    for (size_t count = G_N_ELEMENTS(labels); count > 0; count--) {
        save_shard(directory, (struct shard){1, 2}, count);
        save_shard(directory, (struct shard){2, 2}, count);
        g_autoptr(sides) both = read_results_directory(directory, &(struct read_options){0}, false);
        sides_check_shards(both);
        assert_int_equal(both->problems->len, 0);
        assert_int_equal(sides_candidate_count(both), count);
        for (size_t i = 0; i < count; i++) {
            const results *side = sides_candidate(both, i);
            assert_string_equal(sides_candidate_label(both, i), count > 1 ? labels[i] : CANDIDATE_DIRECTORY);
            assert_int_equal(side->problems->len, 0);
            assert_int_equal(g_tree_nnodes(side->context), 0);
            assert_int_equal(side->series->len, 2);
            expect_near(labels[i], "value", series_run(results_at(side, 1), 0).samples[0], (double)i + 1, 0);
        }
    }
    tree_remove(directory);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(sharded_candidates_come_back_and_replace_an_earlier_sessions)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
