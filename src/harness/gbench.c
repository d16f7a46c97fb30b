/* Google Benchmark: one program for each executable, and one row for each name that it lists. */
#include <math.h>
#include <string.h>

#include "base/files.h"
#include "base/json.h"
#include "base/text.h"
#include "harness/cpp/cpp.h"

#define RESULTS "/results.json"
#define MEMORY_MANAGER_ITERATIONS 16

struct executable {
    bool has_suffixes;   /* --benchmark_min_time takes 10x and 0.1s, as it does from 1.8 */
    const char *proof;   /* a file that only the harness would create */
    string_list chatter; /* the lines that the program prints of its own accord */
};

static struct command_line command_for(arena *memory, const struct site *site, const struct program *program,
                                       string_list own_flags)
{
    return (struct command_line){.words = words_join(memory, WORDS(program->path), site->recipe->flags, own_flags)};
}

static bool add_rows(struct site *site, const struct step_outcome *outcome, void *subject, G_GNUC_UNUSED GError **error)
{
    struct program *program = subject;
    const struct executable *executable = program->detail;
    program->failure = arena_copy(site->memory, outcome->failure);
    if (!program->failure && !g_file_test(executable->proof, G_FILE_TEST_EXISTS))
        program->failure = "it ignores the flags of Google Benchmark; pass argc and argv to benchmark::Initialize";
    program->takes_iterations = executable->has_suffixes;
    char *cursor = outcome->output;
    for (const char *line; !program->failure && (line = text_next_line(&cursor));) {
        if (!*line || g_strv_contains(executable->chatter, line))
            continue;
        site_add_row(site, program, line, line);
        /* Its own ->Iterations() beats the flag. */
        if (strstr(line, "/iterations:"))
            program->takes_iterations = false;
    }
    return true;
}

static void queue_listing(struct site *site, struct program *program, const char *flag,
                          bool (*then)(struct site *, const struct step_outcome *, void *, GError **))
{
    string_list flags = WORDS("--benchmark_list_tests=true", "--benchmark_format=console", flag);
    site_queue(site, (struct step){"listing the benchmarks", command_for(site->memory, site, program, flags), then,
                                   program, .may_fail = true});
}

static bool note_chatter(struct site *site, const struct step_outcome *outcome, void *subject,
                         G_GNUC_UNUSED GError **error)
{
    struct program *program = subject;
    struct executable *executable = (struct executable *)program->detail;
    g_auto(GStrv) lines = g_strsplit(outcome->output, "\n", -1);
    executable->chatter = words_join(site->memory, (string_list)lines);
    tree_remove(executable->proof);
    queue_listing(site, program, arena_printf(site->memory, "--benchmark_out=%s", executable->proof), add_rows);
    return true;
}

/* A main that has a help of its own counts as old, and what works for old versions works for all. */
static bool note_version(struct site *site, const struct step_outcome *outcome, void *subject,
                         G_GNUC_UNUSED GError **error)
{
    struct program *program = subject;
    struct executable *executable = arena_array(site->memory, struct executable, 1);
    executable->has_suffixes = strstr(outcome->output, "--benchmark_min_time=`<integer>x`");
    executable->proof = arena_printf(site->memory, "%s/listing-%u", site->work, g_str_hash(program->name));
    program->detail = executable;
    queue_listing(site, program, "--benchmark_filter=^$", note_chatter);
    return true;
}

/* As a listing, which keeps a program that passes over --help from running everything. */
static void list(struct site *site, struct program *program)
{
    queue_listing(site, program, "--help", note_version);
}

static const struct cpp_harness google_benchmark = {
    .package = "libbenchmark-dev",
    .source = "[<\"]benchmark/benchmark\\.h[>\"]|\\bbenchmark::State\\b",
    .library = "(^-l|(^|/)lib)(google[-_])?benchmark([-_]main)?(\\.a|\\.so[.\\d]*)?$",
    .list = list,
};

static void find(project *tree, GArray *sightings)
{
    cpp_find(tree, &google_benchmark, sightings);
}

static bool build(struct site *site, GError **error)
{
    return cpp_build(site, &google_benchmark, error);
}

static struct command_line run(arena *memory, const struct site *site, const struct run_request *request)
{
    const struct executable *executable = request->program->detail;
    const struct row *row = request->rows->pdata[0];
    const char *results = arena_printf(memory, "%s" RESULTS, request->output);
    const char *length = request->iterations
                             ? arena_printf(memory, "%" G_GUINT64_FORMAT "x", request->iterations)
                             : arena_printf(memory, "%.6f%s", request->seconds, executable->has_suffixes ? "s" : "");
    struct command_line line =
        command_for(memory, site, request->program,
                    WORDS(arena_printf(memory, "--benchmark_filter=^%s$", regex_for_text(memory, row->id)),
                          arena_printf(memory, "--benchmark_min_time=%s", length), "--benchmark_out_format=json",
                          arena_printf(memory, "--benchmark_out=%s", results)));
    line.results = results;
    return line;
}

static double last_iterations(const struct run_request *request)
{
    g_autofree char *path = g_strconcat(request->output, RESULTS, NULL);
    g_autoptr(json_t) document = json_load_file(path, 0, NULL);
    size_t i;
    json_t *each, *last = NULL;
    json_array_foreach (json_at(document, "benchmarks"), i, each)
        if (g_strcmp0(json_text_at(each, "run_type"), "aggregate") != 0)
            last = each;
    /* Each thread starts and ends a stretch of its own, so they cut into one another. */
    if (json_number_at(last, "threads") > 1)
        return NAN;
    double iterations = json_number_at(last, "iterations");
    /* A memory manager gets a short stretch after the timed one. */
    return json_at(last, "allocs_per_iter") ? fmin(iterations, MEMORY_MANAGER_ITERATIONS) : iterations;
}

const struct harness harness_gbench = {
    .name = "gbench",
    .title = "Google Benchmark",
    .usual_seconds = 0.03,
    .shortest_seconds = 0.01,
    .find = find,
    .build = build,
    .run = run,
    .loop = &(const struct counted_loop){"_ZN9benchmark5State16StartKeepRunningEv",
                                         "_ZN9benchmark5State17FinishKeepRunningEv", last_iterations},
};
