/* Go's `testing`: one program for each package that has benchmarks, and one row for each sub-benchmark. */
#include <string.h>

#include "base/files.h"
#include "base/limits.h"
#include "base/text.h"
#include "harness/harness.h"
#include "read/side.h"

#define BENCHMARK_FUNCTION "^func Benchmark[^(]*\\(\\s*\\w*\\s*\\*(\\w+\\.)?B\\b"
#define PREFIX "Benchmark"
#define PACKAGE_FORMAT                                                                                                 \
    "{{.Dir}}\t{{.ImportPath}}{{range .TestGoFiles}}\t{{.}}{{end}}{{range .XTestGoFiles}}\t{{.}}{{end}}"

static void find(project *tree, GArray *sightings)
{
    /* The go command ignores what starts with an underscore. */
    for (string_list file = project_find(tree, "^(?!(.*/)?_).*_test\\.go$", BENCHMARK_FUNCTION); *file; file++) {
        const char *module = project_nearest(tree, project_directory(tree, *file), "go.mod");
        if (module)
            sightings_add(sightings, (struct sighting){module, "golang-go",
                                                       "- uses: actions/setup-go@v6\n  with:\n    go-version: stable"});
    }
}

static struct command_line command_for(arena *memory, const struct site *site, const struct program *program,
                                       string_list own_flags)
{
    return (struct command_line){
        words_join(memory, WORDS(program->path, "-test.run=^$"), site->recipe->flags, own_flags),
        .directory = program->detail, .results = "-"};
}

/* Only running a benchmark shows its sub-benchmarks. With two CPUs every name ends in -2, which is then unambiguous. */
static struct step listing_step(struct site *site, struct program *program, const char *pattern,
                                bool (*then)(struct site *, const struct step_outcome *, void *, GError **))
{
    const char *chosen = arena_printf(site->memory, "-test.bench=%s", pattern);
    return (struct step){"listing the benchmarks",
                         command_for(site->memory, site, program, WORDS(chosen, "-test.benchtime=1x", "-test.cpu=2")),
                         then, program, .may_fail = true};
}

static bool add_rows(struct site *site, const struct step_outcome *outcome, void *program, G_GNUC_UNUSED GError **error)
{
    g_autoptr(results) found =
        read_bytes(g_string_new(outcome->output), "stdout", &(struct read_options){.format = "go"}, NULL);
    for (guint i = 0; found && i < found->series->len; i++) {
        const struct series *series = results_at(found, i);
        g_autofree char *id = g_strconcat(g_str_equal(series->name, PREFIX) ? "" : PREFIX, series->name, NULL);
        if (series->status == SERIES_MEASURED)
            site_add_row(site, program, series->name, id);
    }
    return true;
}

static bool list_one_by_one(struct site *site, const struct step_outcome *outcome, void *program,
                            G_GNUC_UNUSED GError **error)
{
    char *cursor = outcome->output;
    for (const char *line; (line = text_next_line(&cursor));)
        if (text_after(line, PREFIX))
            site_queue(site, listing_step(site, program, arena_printf(site->memory, "^%s$", line), add_rows));
    return true;
}

/* A panic ends the process, and so hides the benchmarks that come after it. */
static bool add_rows_or_spare_the_rest(struct site *site, const struct step_outcome *outcome, void *subject,
                                       GError **error)
{
    struct program *program = subject;
    if (!outcome->failure)
        return add_rows(site, outcome, program, error);
    program->failure = arena_copy(site->memory, outcome->failure);
    site_queue(site, (struct step){"listing the benchmarks",
                                   command_for(site->memory, site, program, WORDS("-test.list=^" PREFIX)),
                                   list_one_by_one, program, .may_fail = true});
    return true;
}

static bool list_rows(struct site *site, const struct step_outcome *outcome, void *subject,
                      G_GNUC_UNUSED GError **error)
{
    struct program *program = subject;
    program->failure = arena_copy(site->memory, outcome->failure);
    if (!program->failure)
        site_queue(site, listing_step(site, program, ".", add_rows_or_spare_the_rest));
    return true;
}

static bool any_file_matches(const char *directory, char **names, const char *pattern)
{
    for (; *names; names++) {
        g_autofree char *path = g_build_filename(directory, *names, NULL);
        g_autoptr(GString) text = file_read(path, MAX_FILE_BYTES, false, NULL);
        if (text && g_regex_match_simple(pattern, text->str, G_REGEX_MULTILINE | G_REGEX_RAW, 0))
            return true;
    }
    return false;
}

/* Without the checkout's path in them, equal sources give equal programs, and the sides share the build cache. But a
 * test that finds its data through runtime.Caller needs that path. */
static void compile_package(struct site *site, const char *name, const char *directory, char **tests)
{
    g_autofree char *file = g_uri_escape_string(name, NULL, false);
    struct program *program = site_add_program(site, name, arena_printf(site->memory, "%s/%s.test", site->work, file));
    program->detail = arena_copy(site->memory, directory);
    program->takes_iterations = true;
    string_list words =
        words_join(site->memory, WORDS("go", "test", "-c", "-vet=off", "-o", program->path),
                   any_file_matches(directory, tests, "\\bruntime\\.Caller") ? NULL : WORDS("-trimpath"),
                   site->recipe->build_flags);
    program->link = (struct command_line){words, .directory = program->detail};
    site_queue(site, (struct step){"go test -c", program->link, list_rows, program, .may_fail = true});
}

static bool compile_packages(struct site *site, const struct step_outcome *outcome, G_GNUC_UNUSED void *unused,
                             G_GNUC_UNUSED GError **error)
{
    char *cursor = outcome->output;
    for (const char *line; (line = text_next_line(&cursor));) {
        g_auto(GStrv) fields = g_strsplit(line, "\t", -1);
        const char *below = g_strv_length(fields) > 2 ? text_after(fields[0], site->directory) : NULL;
        const char *name = below && *below ? below + 1 : ".";
        if (!below || !site_wants(site, name) || !any_file_matches(fields[0], fields + 2, BENCHMARK_FUNCTION))
            continue;
        if (g_str_has_suffix(fields[1], below))
            site->alias = arena_printf(site->memory, "%.*s", (int)(strlen(fields[1]) - strlen(below)), fields[1]);
        compile_package(site, name, fields[0], fields + 2);
    }
    return true;
}

static bool build(struct site *site, GError **error)
{
    if (!site_need_tool(site, "go", "golang-go", error))
        return false;
    string_list words = words_join(site->memory, WORDS("go", "list", "-e", "-f", PACKAGE_FORMAT),
                                   site->recipe->build_flags, WORDS("./..."));
    site_queue(site, (struct step){"go list", {.words = words}, .then = compile_packages});
    return true;
}

/* Go matches each level of a name against its own part of the pattern. */
static const char *pattern_for(arena *memory, const struct row *row)
{
    GString *pattern = g_string_new(regex_for_text(memory, row->id));
    g_string_replace(pattern, "/", "$/^", 0);
    return arena_printf(memory, "-test.bench=^%s$", (char *)arena_adopt(memory, g_string_free(pattern, FALSE)));
}

static struct command_line run(arena *memory, const struct site *site, const struct run_request *request)
{
    const char *length = request->iterations ? arena_printf(memory, "%" G_GUINT64_FORMAT "x", request->iterations)
                                             : arena_printf(memory, "%.6fs", request->seconds);
    const char *extra = request->purpose == PURPOSE_PROFILE
                            ? arena_printf(memory, "-test.cpuprofile=%s/pprof", request->output)
                            : "-test.benchmem";
    struct command_line line = command_for(
        memory, site, request->program,
        WORDS(pattern_for(memory, request->rows->pdata[0]), arena_printf(memory, "-test.benchtime=%s", length), extra));
    /* Idle threads spin for work, and valgrind cannot follow the signals that preempt a goroutine. */
    if (request->purpose == PURPOSE_COUNT)
        line.variables = words_join(memory, WORDS("GOMAXPROCS=1", "GODEBUG=asyncpreemptoff=1"));
    return line;
}

static struct command_line print_profile(arena *memory, G_GNUC_UNUSED const struct site *site,
                                         const struct run_request *request)
{
    const char *path = arena_printf(memory, "%s/pprof", request->output);
    return (struct command_line){.words =
                                     words_join(memory, WORDS("go", "tool", "pprof", "-raw", "-symbolize=none", path))};
}

const struct harness harness_go = {
    .name = "go",
    .title = "Go",
    .usual_seconds = 0.03,
    .shortest_seconds = 0.01,
    .find = find,
    .build = build,
    .run = run,
    .profiler = &(const struct runtime_profiler){"pprof", "s", print_profile, read_pprof},
};
