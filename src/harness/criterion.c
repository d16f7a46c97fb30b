/* Criterion.rs: one program for each bench target, and one row for each benchmark's full id. */
#include <math.h>
#include <string.h>

#include "base/text.h"
#include "harness/cargo.h"

#define FIRST_WITH_FRACTIONS CRATE_VERSION(0, 4, 0)
#define CUT_MARK "..."
#define SLOW_START_SECONDS 0.25
enum { LONGEST_TITLE = 100, LONGEST_CHARACTER = 4 };

typedef bool listing_reader(struct site *, const struct step_outcome *, void *, GError **);

/* Without a home, criterion runs cargo to ask for one. */
static struct command_line command_for(arena *memory, const struct site *site, const struct program *program,
                                       string_list options, const char *filter, const char *home)
{
    struct command_line line =
        cargo_command(memory, site, program, words_join(memory, WORDS("--noplot"), options), filter);
    line.variables = words_join(memory, line.variables, WORDS(arena_printf(memory, "CRITERION_HOME=%s", home)));
    line.results = home;
    return line;
}

static void queue_listing(struct site *site, struct program *program, const char *filter, listing_reader *then)
{
    struct command_line line = command_for(site->memory, site, program, WORDS("--list"), filter, site->work);
    site_queue(site, (struct step){"listing the benchmarks", line, then, program, .may_fail = true});
}

static char *next_title(char **cursor)
{
    for (char *line; (line = text_next_line(cursor));)
        if (g_str_has_suffix(line, ": bench") || g_str_has_suffix(line, ": benchmark")) {
            *strrchr(line, ':') = '\0';
            return line;
        }
    return NULL;
}

/* A long id is listed only by its start, which several may share. */
static void add_row(struct site *site, struct program *program, const char *title)
{
    const char *cut = g_strrstr(title, CUT_MARK);
    bool is_cut = cut && cut - title > LONGEST_TITLE - LONGEST_CHARACTER && cut - title <= LONGEST_TITLE;
    g_autofree char *start = is_cut ? g_strndup(title, (size_t)(cut - title)) : g_strdup(title);
    const char *pattern = arena_printf(site->memory, "^%s%s", regex_for_text(site->memory, start), is_cut ? "." : "$");
    site_add_row(site, program, title, pattern)->is_group = is_cut;
    program->slow_to_start &= !is_cut;
}

static bool add_first_row(struct site *site, const struct step_outcome *outcome, void *program,
                          G_GNUC_UNUSED GError **error)
{
    char *cursor = outcome->output;
    const char *title = next_title(&cursor);
    if (title)
        add_row(site, program, title);
    return true;
}

/* Criterion sets up all of a program's benchmarks whichever it runs. It numbers a title that comes again, so one that
 * ends in a number is a row only if it selects something. */
static bool add_rows(struct site *site, const struct step_outcome *outcome, void *subject, G_GNUC_UNUSED GError **error)
{
    struct program *program = subject;
    program->failure = arena_copy(site->memory, outcome->failure);
    program->slow_to_start = outcome->seconds > SLOW_START_SECONDS;
    char *cursor = outcome->output;
    for (const char *title; (title = next_title(&cursor));)
        if (g_regex_match_simple(" #\\d+$", title, G_REGEX_RAW, 0))
            queue_listing(site, program, arena_printf(site->memory, "^%s$", regex_for_text(site->memory, title)),
                          add_first_row);
        else
            add_row(site, program, title);
    return true;
}

static void list_rows(struct site *site, struct program *program)
{
    queue_listing(site, program, "^", add_rows);
}

static const struct cargo_harness crate = {
    .crate = "criterion",
    .mark = "This executable is a Criterion.rs benchmark",
    .oldest = CRATE_VERSION(0, 3, 3),
    .too_new = CRATE_VERSION(0, 9, 0),
    .understood = "0.3.3 to 0.8",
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

static const char *filter_for(arena *memory, const GPtrArray *rows)
{
    GString *filter = g_string_new(NULL);
    for (guint i = 0; i < rows->len; i++)
        g_string_append_printf(filter, "%s%s", i ? "|" : "", ((const struct row *)rows->pdata[i])->id);
    return arena_adopt(memory, g_string_free(filter, FALSE));
}

static string_list length_options(arena *memory, const struct run_request *request)
{
    const struct cargo_bench *bench = request->program->detail;
    double seconds = request->purpose == PURPOSE_REHEARSE ? 0.001 : request->seconds;
    if (bench->version >= FIRST_WITH_FRACTIONS)
        return words_join(memory, WORDS(arena_printf(memory, "--warm-up-time=%.6f", seconds / 6),
                                        arena_printf(memory, "--measurement-time=%.6f", seconds)));
    if (request->purpose == PURPOSE_PROFILE)
        return words_join(memory, WORDS("--profile-time=1"));
    return words_join(memory,
                      WORDS("--warm-up-time=1", arena_printf(memory, "--measurement-time=%.0f", ceil(seconds))));
}

/* In a duet, most samples must be too short for the other side to interrupt them, since the sides do not warm up for
 * equally long. But each takes an iteration or more, which a slow row pays for. */
static const char *samples_option(const struct run_request *request)
{
    const struct cargo_bench *bench = request->program->detail;
    if (request->purpose == PURPOSE_PROFILE)
        return "--sample-size=10";
    return bench->version >= FIRST_WITH_FRACTIONS ? "--sample-size=50" : "--sample-size=1000";
}

/* Criterion's own analysis is not used, so it gets next to no resamples. */
static struct command_line run(arena *memory, const struct site *site, const struct run_request *request)
{
    return command_for(
        memory, site, request->program,
        words_join(memory, length_options(memory, request), WORDS(samples_option(request), "--nresamples=10")),
        filter_for(memory, request->rows), request->output);
}

const struct harness harness_criterion = {
    .name = "criterion",
    .title = "Criterion.rs",
    .usual_seconds = 0.03,
    .shortest_seconds = 0.01,
    .find = find,
    .build = build,
    .run = run,
};
