#include "cli/idle_flags.h"

#include "base/log.h"
#include "base/text.h"
#include "config/ini.h"
#include "read/directory.h"

#define READING_FLAGS "format unit better"
#define MEASURING_FLAGS                                                                                                \
    "min-runs max-runs budget duet no-duet no-skip clock measure explain seed threshold false-alarms"
#define EACH_PROCESS_IS_A_RUN "here, since each process that benchgate starts is one run"
#define NOTHING_IS_READ "without --read or a benchmark's read key, since the command is timed"

/* `names` are parted by blanks. */
static void warn_of(const arguments *given, const char *names, const char *reason)
{
    for (size_t i = 0; i < flag_count; i++)
        if (text_is_one_of(flags[i].name, names) && argument_is_flag(given, flags[i].name))
            log_warning("--%s has no effect %s", flags[i].name, reason);
}

static bool a_benchmark_has(const GPtrArray *sections, const char *key)
{
    for (guint i = 0; i < sections->len; i++) {
        const struct ini_section *section = sections->pdata[i];
        for (guint j = 0; g_str_equal(section->kind, "benchmark") && j < section->entries->len; j++)
            if (g_str_equal(((const struct ini_entry *)section->entries->pdata[j])->name, key))
                return true;
    }
    return false;
}

static void check_run(const arguments *given, const GPtrArray *sections)
{
    bool uses_suite = !argument(given, "command") && !argument(given, "base");
    warn_of(given, "samples-are-runs", EACH_PROCESS_IS_A_RUN);
    warn_of(given, "noise", "with run, since both sides are measured in one job");
    warn_of(given, "allow-missing-baseline", "with run, which measures the base itself");
    if (argument(given, "list")) {
        warn_of(given,
                MEASURING_FLAGS " " READING_FLAGS
                                " validate-only verbose jobs timeout save resume fail-on rename output set",
                "with --list, which only prints names");
        return;
    }
    if (argument(given, "validate-only"))
        warn_of(given, MEASURING_FLAGS, "with --validate-only, which measures nothing");
    if (!argument(given, "read") && !(uses_suite && a_benchmark_has(sections, "read")))
        warn_of(given, READING_FLAGS, NOTHING_IS_READ);
    if (!uses_suite && sections->len == 0)
        warn_of(given, "verbose", "without a suite, since nothing is set up or built");

    if (!uses_suite && !argument(given, "measure"))
        warn_of(given, "jobs", "without a suite, since nothing is built");
}

static void check_compare(const arguments *given)
{
    if (argument(given, "history")) {
        warn_of(given, "noise", "with --history, which gives the noise itself");
        return;
    }
    warn_of(given, "cpu", "without --history");
    const char *path = arguments_operands(given)[0];
    if (arguments_operand_count(given) == 1 && !is_results_directory(path))
        warn_of(given, "allow-missing-baseline", "when one file holds both sides");
}

static void check_calibrate(const arguments *given)
{
    if (!argument(given, "command")) {
        warn_of(given, "budget timeout read", "without --command, since nothing is run");
        return;
    }
    warn_of(given, "samples-are-runs", EACH_PROCESS_IS_A_RUN);
    if (!argument(given, "read"))
        warn_of(given, READING_FLAGS, "without --read, since the command is timed");
}

static void check_repeats(const arguments *given)
{
    for (size_t i = 0; i < flag_count; i++) {
        const char *name = flags[i].name;
        const char *const *values = flags[i].groups & FLAG_REPEATS ? NULL : argument_list(given, name);
        for (; values && *values; values++)
            if (!g_str_equal(*values, argument(given, name)))
                log_warning("--%s \"%s\" has no effect, since a later --%s replaces it", name, *values, name);
    }
}

void warn_of_idle_flags(const arguments *given, const GPtrArray *suite_sections)
{
    unsigned groups = arguments_command(given)->flag_groups;
    check_repeats(given);
    if (groups & FLAGS_RUN)
        check_run(given, suite_sections);
    else if (groups & FLAGS_COMPARE)
        check_compare(given);
    else if (groups & FLAGS_CALIBRATE)
        check_calibrate(given);
}

void apply_cpu_flag(const arguments *given, results *side)
{
    const char *named = argument(given, "cpu"), *own = results_context(side, CONTEXT_CPU);
    if (text_is_set(named) && own && !g_str_equal(named, own))
        log_warning("--cpu has no effect, since the results name their own CPU, \"%s\"", own);
    results_describe(side, CONTEXT_CPU, named);
}
