/* Catch2: one program for each executable, and one row for each name of a benchmark.
 * Before its first benchmark, a process studies the clock for a second or more, and no flag stops it. So one process
 * runs many rows, and a trial run lists them. Only whole test cases can be selected. */
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/error.h"
#include "base/files.h"
#include "base/limits.h"
#include "harness/catch2_cases.h"
#include "harness/cpp/cpp.h"

#define OLDEST_VERSION "2.11.2" /* the first with --benchmark-warmup-time */
#define WARM_UP_MILLISECONDS "5"
#define LEAST_SAMPLES 10
#define MOST_SAMPLES 1000000
#define LEAST_PROFILED_SECONDS 4 /* or the study of the clock would fill the profile */

struct executable {
    struct program *program;
    bool is_version_2;
    const char *trial_report;
    string_list untried; /* names of test cases */
    string_list telling; /* those whose failure would hide benchmarks */
    string_list failed;  /* those of them that did fail */
    struct tried_benchmark *benchmarks;
    size_t benchmark_count;
};

/* Catch2 refuses a flag that is given twice. */
static string_list unless_given(const struct site *site, string_list flag_and_value)
{
    for (string_list flag = site->recipe->flags; flag && *flag; flag++)
        if (g_str_has_prefix(*flag, flag_and_value[0]))
            return NULL;
    return flag_and_value;
}

/* Even in quotes, a comma would end the name. */
static const char *test_spec(arena *memory, string_list names)
{
    GString *spec = g_string_new(NULL);
    for (; *names; names++) {
        g_string_append(spec, spec->len ? ",\"" : "\"");
        for (const char *letter = *names; *letter; letter++)
            g_string_append_printf(spec, "%s%c", strchr("\\\",", *letter) ? "\\" : "", *letter);
        g_string_append_c(spec, '"');
    }
    return arena_adopt(memory, g_string_free(spec, FALSE));
}

/* Both sides get the same order and the same random data, which Catch2 3 would not give them. */
static struct command_line command_for(arena *memory, const struct site *site, const struct program *program,
                                       string_list test_cases, unsigned samples, const char *report)
{
    string_list words =
        words_join(memory, WORDS(program->path, test_spec(memory, test_cases), "--reporter", "xml", "--out", report),
                   unless_given(site, WORDS("--benchmark-no-analysis")),
                   unless_given(site, WORDS("--benchmark-samples", arena_printf(memory, "%u", samples))),
                   unless_given(site, WORDS("--benchmark-warmup-time", WARM_UP_MILLISECONDS)),
                   unless_given(site, WORDS("--order", "decl")), unless_given(site, WORDS("--rng-seed", "1")),
                   site->recipe->flags);
    return (struct command_line){words, .results = report};
}

static bool tried(struct site *site, const struct step_outcome *outcome, void *subject, GError **error);

static void queue_trial(struct site *site, struct executable *executable)
{
    if (!*executable->untried)
        return;
    tree_remove(executable->trial_report);
    struct command_line line =
        command_for(site->memory, site, executable->program, executable->untried, 1, executable->trial_report);
    site_queue(site, (struct step){"listing the benchmarks", line, tried, executable, .may_fail = true});
}

/* Returns how many of the untried test cases were among them. */
static size_t cross_off(struct site *site, struct executable *executable, const GArray *cases, const char *failure)
{
    g_autoptr(GHashTable) started = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < cases->len; i++) {
        const struct tried_case *each = &g_array_index(cases, struct tried_case, i);
        const char *cause = each->message ? each->message : failure;
        g_hash_table_add(started, (char *)each->name);
        if (each->has_passed || (!each->has_benchmarks && !g_strv_contains(executable->telling, each->name)))
            continue;
        executable->failed = words_join(site->memory, executable->failed, WORDS(each->name));
        if (!executable->program->failure)
            executable->program->failure =
                arena_printf(site->memory, "the test case \"%s\" failed: %s", each->name, cause ? cause : "no message");
    }
    size_t count = g_strv_length((char **)executable->untried), left = 0;
    const char **untried = arena_array(site->memory, const char *, count + 1);
    for (string_list name = executable->untried; *name; name++)
        if (!g_hash_table_contains(started, *name))
            untried[left++] = *name;
    executable->untried = untried;
    return count - left;
}

static bool tried(struct site *site, const struct step_outcome *outcome, void *subject, G_GNUC_UNUSED GError **error)
{
    struct executable *executable = subject;
    struct program *program = executable->program;
    g_autoptr(GString) report = file_read(executable->trial_report, MAX_FILE_BYTES, false, NULL);
    g_autoptr(GArray) cases = g_array_new(FALSE, FALSE, sizeof(struct tried_case));
    GArray *benchmarks = g_array_new(FALSE, FALSE, sizeof(struct tried_benchmark));
    g_array_append_vals(benchmarks, executable->benchmarks, (guint)executable->benchmark_count);
    catch2_read_trial(site->memory, report ? report->str : "", cases, benchmarks);
    executable->benchmark_count = benchmarks->len;
    executable->benchmarks = arena_adopt(site->memory, g_array_free(benchmarks, FALSE));
    for (size_t i = 0; i < executable->benchmark_count; i++)
        site_add_row(site, program, executable->benchmarks[i].name, executable->benchmarks[i].name);

    /* A crash ends the process, and so hides the test cases that come after it. */
    if (cross_off(site, executable, cases, outcome->failure) > 0)
        queue_trial(site, executable);
    else if (!program->failure)
        program->failure = arena_copy(site->memory, outcome->failure);
    return true;
}

static bool listed(struct site *site, const struct step_outcome *outcome, void *subject, G_GNUC_UNUSED GError **error)
{
    struct executable *executable = subject;
    g_autoptr(GArray) cases = executable->is_version_2 ? catch2_cases_from_lines(site->memory, outcome->output)
                                                       : catch2_cases_from_xml(site->memory, outcome->output);
    /* Catch2 2 exits with the number of test cases. */
    if (cases->len == 0)
        executable->program->failure = arena_copy(site->memory, outcome->failure);
    const char **untried = arena_array(site->memory, const char *, cases->len + 1);
    const char **telling = arena_array(site->memory, const char *, cases->len + 1);
    executable->untried = untried;
    executable->telling = telling;
    for (guint i = 0; i < cases->len; i++) {
        const struct test_case *each = &g_array_index(cases, struct test_case, i);
        enum suspicion suspicion = catch2_suspect(cases, each, site->directory);
        if (suspicion != NO_BENCHMARKS)
            *untried++ = each->name;
        if (suspicion == NAMES_BENCHMARKS)
            *telling++ = each->name;
    }
    queue_trial(site, executable);
    return true;
}

static bool identified(struct site *site, const struct step_outcome *outcome, void *subject, GError **error)
{
    struct program *program = subject;
    const char *identity = strstr(outcome->output, "framework:      Catch");
    char version[32];
    if (!identity || sscanf(identity, "%*[^\n] version: %31s", version) != 1) {
        program->failure = outcome->failure ? arena_copy(site->memory, outcome->failure)
                                            : "it ignores the flags of Catch2; pass argc and argv to Catch::Session";
        return true;
    }
    if (strverscmp(version, OLDEST_VERSION) < 0 || strverscmp(version, "4") >= 0) {
        error_set(error, ERROR_TOOLCHAIN,
                  "%s uses Catch2 %s, and benchgate knows the versions from " OLDEST_VERSION
                  " to 3; change to one of them, or run it with the keys command and read",
                  program->name, version);
        return false;
    }
    struct executable *executable = arena_array(site->memory, struct executable, 1);
    *executable = (struct executable){
        program, version[0] == '2',
        .trial_report = arena_printf(site->memory, "%s/trial-%u.xml", site->work, g_str_hash(program->name))};
    program->detail = executable;
    program->slow_to_start = true;
    /* The star brings in the hidden test cases, and the tag [!benchmark] hides. */
    string_list words = words_join(site->memory, WORDS(program->path, "*"),
                                   executable->is_version_2 ? WORDS("--list-test-names-only", "--verbosity", "high")
                                                            : WORDS("--list-tests", "--reporter", "xml"),
                                   site->recipe->flags);
    site_queue(site, (struct step){"listing the test cases", {.words = words}, listed, executable, .may_fail = true});
    return true;
}

static void list(struct site *site, struct program *program)
{
    site_queue(site, (struct step){"asking for the version of Catch2",
                                   {.words = WORDS(program->path, "--libidentify")},
                                   identified,
                                   program,
                                   .may_fail = true});
}

/* Google Benchmark and Folly have a macro of that name too, but no test cases. */
static const struct cpp_harness catch2 = {
    .package = "catch2",
    .source = "\\A(?=(?s:.*?)^[^#/\\n]*(TEST_CASE|SCENARIO)\\w*\\s*\\()(?s:.*?)(" CATCH2_BENCHMARK_MACRO
              "|^[^#/\\n]*\"[^\"\\n]*\\[!benchmark\\])",
    .list = list,
};

static void find(project *tree, GArray *sightings)
{
    cpp_find(tree, &catch2, sightings);
}

static bool build(struct site *site, GError **error)
{
    return cpp_build(site, &catch2, error);
}

/* A row that only another side could list must be in a test case that failed here, or that the trial never reached. */
static GPtrArray *test_cases_of(arena *memory, const struct run_request *request)
{
    const struct executable *executable = request->program->detail;
    g_autoptr(GHashTable) wanted = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) found = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < request->rows->len; i++)
        g_hash_table_add(wanted, (char *)((const struct row *)request->rows->pdata[i])->id);
    GPtrArray *names = g_ptr_array_new();
    for (size_t i = 0; i < executable->benchmark_count; i++) {
        const struct tried_benchmark *each = &executable->benchmarks[i];
        if (!g_hash_table_contains(wanted, each->name))
            continue;
        g_hash_table_add(found, (char *)each->name);
        if (!g_ptr_array_find(names, each->test_case, NULL))
            g_ptr_array_add(names, (char *)each->test_case);
    }
    if (g_hash_table_size(found) < g_hash_table_size(wanted))
        for (string_list name = words_join(memory, executable->failed, executable->untried); *name; name++)
            g_ptr_array_add(names, (char *)*name);
    return names;
}

/* All benchmarks of a process take the same number of samples, so only their mean time can be chosen. */
static unsigned samples_for(const struct run_request *request, GPtrArray *test_cases)
{
    const struct executable *executable = request->program->detail;
    double wanted = 0, each_sample = 0;
    for (size_t i = 0; i < executable->benchmark_count; i++)
        if (g_ptr_array_find(test_cases, executable->benchmarks[i].test_case, NULL)) {
            wanted += request->seconds;
            each_sample += executable->benchmarks[i].sample_seconds;
        }
    if (request->purpose == PURPOSE_PROFILE)
        wanted = fmax(wanted, LEAST_PROFILED_SECONDS);
    double least = request->purpose == PURPOSE_REHEARSE ? 1 : LEAST_SAMPLES;
    return (unsigned)(each_sample > 0 ? fmin(fmax(ceil(wanted / each_sample), least), MOST_SAMPLES) : least);
}

static struct command_line run(arena *memory, const struct site *site, const struct run_request *request)
{
    g_autoptr(GPtrArray) test_cases = test_cases_of(memory, request);
    unsigned samples = samples_for(request, test_cases);
    g_ptr_array_add(test_cases, NULL);
    return command_for(memory, site, request->program, (string_list)test_cases->pdata, samples,
                       arena_printf(memory, "%s/results.xml", request->output));
}

const struct harness harness_catch2 = {
    .name = "catch2",
    .title = "Catch2",
    .usual_seconds = 0.1,
    .shortest_seconds = 0.03,
    .find = find,
    .build = build,
    .run = run,
};
