/* Replays fixtures/fuzz/TARGET/: the fuzzer's seeds, and what it once found. A name starts with the outcome. */
#include "unit.h"

#include <gsl/gsl_errno.h>

#include "base/files.h"
#include "base/limits.h"
#include "fuzz/targets.h"

static size_t replay(const char *target)
{
    g_autofree char *directory = g_build_filename(FIXTURES, "fuzz", target, NULL);
    g_autoptr(GPtrArray) names = directory_list(directory, NULL);
    for (guint i = 0; i < names->len; i++) {
        g_autofree char *path = g_build_filename(directory, names->pdata[i], NULL);
        g_autoptr(GString) bytes = file_read(path, MIB, false, NULL);
        bool accepted = fuzz_one(target, bytes->str, bytes->len);
        if (!g_str_has_prefix(names->pdata[i], accepted ? "accepted-" : "refused-"))
            fail_msg("%s was %s", path, accepted ? "accepted" : "refused");
    }
    return names->len;
}

TEST(each_kept_input_is_accepted_or_refused_as_its_name_says)
{
    g_autoptr(GPtrArray) targets = directory_list(FIXTURES "/fuzz", NULL);
    assert_true(targets && targets->len > 0);
    for (guint i = 0; i < targets->len; i++)
        assert_true(replay(targets->pdata[i]) > 0);
}

int main(void)
{
    gsl_set_error_handler_off();
    g_log_set_always_fatal(G_LOG_LEVEL_CRITICAL | G_LOG_LEVEL_WARNING);
    const struct CMUnitTest tests[] = {cmocka_unit_test(each_kept_input_is_accepted_or_refused_as_its_name_says)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
