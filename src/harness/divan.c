/* Divan: one program for each bench target, and one row for each function, type, constant and argument. */
#include <string.h>

#include "base/text.h"
#include "harness/cargo.h"
#include "read/side.h"

#define THREADS "::t="
#define NO_TIME_LIMITS "--min-time=0", "--max-time=1000000"
/* In a run of tens of milliseconds, that makes samples of a few microseconds, as divan's own tuning does. */
enum { MOST_SAMPLES = 8192 };

static void list_rows(struct site *site, struct program *program);

/* Divan cannot select one of several thread counts without changing its name. The reader trims a name's end. */
static void add_row(struct site *site, struct program *program, const char *path)
{
    const char *threads = g_strrstr(path, THREADS);
    bool is_group = threads && text_consists_of(threads + strlen(THREADS), DIGITS);
    g_autofree char *name = is_group ? g_strndup(path, (size_t)(threads - path)) : g_strdup(path);
    const char *pattern = arena_printf(site->memory, "^%s *%s$", regex_for_text(site->memory, name),
                                       is_group ? "(" THREADS "[0-9]+)?" : "");
    site_add_row(site, program, name, pattern)->is_group = is_group;
}

/* A crash hides the rows that come after it, so those are listed anew. The reader takes cargo's word for a crash. */
static bool add_rows(struct site *site, const struct step_outcome *outcome, void *subject, G_GNUC_UNUSED GError **error)
{
    struct program *program = subject;
    GString *text = g_string_append(g_string_new(outcome->output), outcome->failure ? "\nerror: bench failed\n" : "");
    g_autoptr(GError) cause = NULL;
    g_autoptr(results) found = read_bytes(text, "stdout", &(struct read_options){.format = "divan"}, &cause);
    guint known = program->rows->len;
    for (guint i = 0; found && i < found->series->len; i++)
        if (results_at(found, i)->status != SERIES_SKIPPED)
            add_row(site, program, results_at(found, i)->name);
    if (outcome->failure && program->rows->len > known)
        list_rows(site, program);
    else if (outcome->failure)
        program->failure = arena_copy(site->memory, outcome->failure);
    else if (!found && strstr(outcome->output, " fastest "))
        program->failure = arena_copy(site->memory, cause->message);
    return true;
}

/* --list leaves out arguments and thread counts, so each row that is not yet known is run once. */
static void list_rows(struct site *site, struct program *program)
{
    program->takes_iterations = true;
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    for (guint i = 0; i < program->rows->len; i++)
        g_strv_builder_add_many(builder, "--skip", ((const struct row *)program->rows->pdata[i])->id, NULL);
    g_auto(GStrv) skips = g_strv_builder_end(builder);
    struct command_line line =
        cargo_command(site->memory, site, program, WORDS("--sample-count=1", "--sample-size=1", NO_TIME_LIMITS), NULL);
    line.words = words_join(site->memory, line.words, (string_list)skips);
    site_queue(site, (struct step){"listing the benchmarks", line, add_rows, program, .may_fail = true});
}

static const struct cargo_harness crate = {
    .crate = "divan",
    .mark = "No benchmark function registered for",
    .oldest = CRATE_VERSION(0, 1, 14),
    .too_new = CRATE_VERSION(0, 2, 0),
    .understood = "0.1.14 and later releases of 0.1",
    .list_rows = list_rows,
};

static void find(project *tree, GArray *sightings)
{
    cargo_find(&crate, tree, sightings);
}

static bool build(struct site *site, GError **error)
{
    return cargo_build(&crate, site, error);
}

/* A count wants one sample, so that divan's work for each sample cancels out. A time wants small ones: divan keeps all
 * inputs and outputs of a sample in memory. */
static string_list options_for_iterations(arena *memory, const struct run_request *request)
{
    guint64 most_samples = request->purpose == PURPOSE_COUNT ? 1 : MOST_SAMPLES;
    guint64 size = MIN((request->iterations + most_samples - 1) / most_samples, G_MAXUINT32);
    return words_join(memory,
                      WORDS(arena_printf(memory, "--sample-size=%" G_GUINT64_FORMAT, size),
                            arena_printf(memory, "--sample-count=%" G_GUINT64_FORMAT, request->iterations / size),
                            NO_TIME_LIMITS));
}

/* Divan's calibration runs against its limits, and must not use up the upper one. */
static string_list options_for_seconds(arena *memory, const struct run_request *request)
{
    if (request->purpose == PURPOSE_REHEARSE)
        return words_join(memory, WORDS("--sample-count=1", NO_TIME_LIMITS));
    return words_join(memory, WORDS(arena_printf(memory, "--min-time=%.6f", request->seconds),
                                    arena_printf(memory, "--max-time=%.6f", request->seconds + 0.1)));
}

static struct command_line run(arena *memory, const struct site *site, const struct run_request *request)
{
    const struct row *row = request->rows->pdata[0];
    string_list options =
        request->iterations ? options_for_iterations(memory, request) : options_for_seconds(memory, request);
    struct command_line line = cargo_command(memory, site, request->program, options, row->id);
    line.results = "-";
    return line;
}

const struct harness harness_divan = {
    .name = "divan",
    .title = "Divan",
    .usual_seconds = 0.03,
    .shortest_seconds = 0.01,
    .find = find,
    .build = build,
    .run = run,
};
