#include "base/error.h"
#include "base/text.h"
#include "cli/commands.h"
#include "init/ci_file.h"
#include "init/new_files.h"
#include "output/outputs.h"
#include "output/sink.h"

static bool check_ini_value(const arguments *given, const char *name, GError **error)
{
    const char *value = argument(given, name);
    if (!value || (g_utf8_validate(value, -1, NULL) && !text_is_blank(value) && !has_match("[\\r\\n\\e]", value)))
        return true;
    return refuse(error, "benchgate.ini needs this as one line of UTF-8 text") || argument_blame(given, name, error);
}

static bool check_arguments(const arguments *given, bool wants_ci, GError **error)
{
    if (arguments_operand_count(given) > 0)
        return refuse(error, "init works in the current directory, and takes no operand such as \"%s\"",
                      arguments_operands(given)[0]);
    if (argument(given, "read") && !argument(given, "command"))
        return refuse(error, "--read needs --command");
    if (argument(given, "source") && !wants_ci)
        return refuse(error, "--source is for the CI file, which --ci none leaves out");
    return check_ini_value(given, "command", error) && check_ini_value(given, "read", error);
}

static GString *summary(draft *suite, const struct ci_file *ci)
{
    GString *out = g_string_new(NULL);
    guint count = suite->benchmark_count;
    if (suite->harnesses->len > 0)
        g_string_append_printf(out, "Recognised: %s.\n", draft_join(suite, suite->harnesses, ", "));
    if (count > 0)
        g_string_append_printf(out, "Wrote benchgate.ini, with %u benchmark%s.\n", count, plural(count));
    else
        g_string_append(out, "No benchmark was recognised.\nWrote benchgate.ini, with a commented example.\n");
    if (ci->path)
        g_string_append_printf(out, "Wrote %s.\n", ci->path);
    if (count == 0 || *ci->to_do)
        g_string_append_printf(out, "\nLeft to do:\n%s%s", count ? "" : "- Put your benchmark into benchgate.ini.\n",
                               ci->to_do);
    return g_string_append(out, "\nNext, measure your change:\n  benchgate run\n");
}

static int set_up_project(arguments *given, GError **error)
{
    const char *system = argument(given, "ci");
    bool wants_ci = !system || !text_is_one_of(system, "none");
    g_autoptr(project) tree = check_arguments(given, wants_ci, error) ? project_survey(error) : NULL;
    if (!tree)
        return EXIT_CANNOT_JUDGE;
    g_autoptr(draft) suite = draft_new(tree);
    if (argument(given, "command"))
        draft_add_command(suite, argument(given, "command"), argument(given, "read"));
    else
        draft_add_harnesses(suite);

    struct ci_file ci = {.to_do = ""};
    if (wants_ci &&
        !ci_file_prepare(suite, system ? system : ci_system_in_use(tree), argument(given, "source"), &ci, error))
        return EXIT_CANNOT_JUDGE;
    const struct new_file files[] = {{"benchgate.ini", draft_text(suite)}, {ci.path, ci.text}};
    if (!new_files_write(files, wants_ci ? 2 : 1, error))
        return EXIT_CANNOT_JUDGE;
    g_autoptr(GString) out = summary(suite, &ci);
    return write_stdout(out, error) ? EXIT_PASSED : EXIT_CANNOT_JUDGE;
}

const struct command command_init = {
    .name = "init",
    .operands = "",
    .summary = "Write benchgate.ini and a CI file.",
    .details = "It recognises Go, criterion, divan, Google Benchmark, Catch2, pytest-benchmark, JMH and vitest, and "
               "overwrites "
               "nothing.\n"
               "Without --ci it goes by the project's files. --ci none writes only benchgate.ini.\n\n"
               "Examples:\n  benchgate init --ci github --source my-team/benchgate@v1\n"
               "  benchgate init --command './tool input.txt'\n",
    .flag_groups = FLAGS_INIT,
    .run = set_up_project,
};
