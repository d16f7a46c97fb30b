/* A benchmark that states its own `build` and `command`. */
#include "base/limits.h"
#include "harness/harness.h"

/* One environment variable can hold 128 KiB. */
#define LONGEST_OPEN_PATTERN (100 * KIB)

static bool build(struct site *site, G_GNUC_UNUSED GError **error)
{
    if (site->recipe->build)
        site_queue(site, (struct step){"build", .command.script = site->recipe->build});
    return true;
}

static int depth_of(const struct row *row)
{
    int depth = 0;
    for (const char *at = row->id; *at; at++)
        depth += *at == '/';
    return depth;
}

/* Go stops at the first alternative that fits the start of a name. Encode/small$ fits EncodeAll, which Go then takes
 * for a mere parent and does not measure. So each name must come ahead of all deeper ones. */
static int compare_depths(const void *left, const void *right)
{
    return depth_of(*(const struct row *const *)left) - depth_of(*(const struct row *const *)right);
}

/* The harnesses' filters search within a name, which may have a prefix such as Go's Benchmark. Go reads a / inside
 * parentheses differently, so there are none. */
static const char *open_pattern(arena *memory, const GPtrArray *rows)
{
    g_autoptr(GPtrArray) sorted = g_ptr_array_new();
    if (rows)
        g_ptr_array_extend(sorted, (GPtrArray *)rows, NULL, NULL);
    g_ptr_array_sort(sorted, compare_depths);
    g_autoptr(GString) pattern = g_string_new(NULL);
    for (guint i = 0; i < sorted->len; i++)
        g_string_append_printf(pattern, "%s%s$", i ? "|" : "",
                               regex_for_text(memory, ((const struct row *)sorted->pdata[i])->id));
    return arena_printf(memory, "BENCHGATE_OPEN=%s", rows && pattern->len <= LONGEST_OPEN_PATTERN ? pattern->str : ".");
}

static struct command_line run(arena *memory, const struct site *site, const struct run_request *request)
{
    bool profiles_itself = request->purpose == PURPOSE_PROFILE && site->recipe->profile;
    const char *profile_path = profiles_itself ? arena_printf(memory, "PROFILE=%s/profile", request->output) : NULL;
    return (struct command_line){.script = profiles_itself ? site->recipe->profile : site->script,
                                 .variables =
                                     words_join(memory, WORDS(open_pattern(memory, request->rows), profile_path)),
                                 .results = site->recipe->read};
}

const struct harness harness_command = {.name = "command", .title = "a command", .build = build, .run = run};
