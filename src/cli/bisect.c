#include "bisect/bisect.h"
#include "base/error.h"
#include "cli/commands.h"
#include "cli/run_options.h"
#include "cli/setup.h"
#include "environment/git.h"
#include "measure/budget.h"
#include "process/process.h"
#include "report/bisection.h"

/* The benchmarks are the bad end's, whatever is checked out. */
static setup *load_setup_of(const char *commit, arguments *given, GError **error)
{
    g_autofree char *object = g_strconcat(commit, ":./" DEFAULT_CONFIG, NULL);
    g_autofree char *text = argument(given, "config") ? NULL : git(NULL, NULL, "cat-file", "blob", object, NULL);
    if (!text)
        return setup_load(given, error);
    g_autofree char *label = g_strdup_printf(DEFAULT_CONFIG " at %.7s", commit);
    return setup_from(ini_parse(g_string_new(text), label, error), given, error);
}

static int search(const arguments *given, lineage *line, struct workspace *workspace, const struct run_options *options,
                  const setup *loaded, outputs *destinations, GError **error)
{
    const built_side *bad = lineage_check_out(line, line->bad, workspace, error);
    if (!bad)
        return EXIT_CANNOT_JUDGE;
    workspace->home = arena_copy(workspace->memory, bad->root);
    struct counter counter;
    if (!select_benchmarks(workspace, &options->selection, error) ||
        (options->counts && !counter_find(workspace, &counter, error)))
        return EXIT_CANNOT_JUDGE;
    struct timer timer = timer_of_processes(&loaded->reading, options->wishes.plain_wall);
    struct measuring how = {.timer = &timer,
                            .schedule = options->schedule,
                            .settings = loaded->settings,
                            .wishes = options->wishes,
                            .counter = options->counts ? &counter : NULL,
                            .prefers_counts = !options->times};
    if (how.schedule.is_elastic)
        how.schedule.budget = LONGEST_ELASTIC_BUDGET;
    g_autoptr(bisection) found = bisect(line, workspace, &how, error);
    if (found && options->explaining.seconds > 0)
        bisection_explain(found, options->explaining.seconds);
    g_autoptr(arena) memory = arena_new();
    if (!found)
        return EXIT_CANNOT_JUDGE;
    g_autofree char *repeated = arguments_as_typed(given, "filter command read suite config measure threshold");
    const struct benchgate_bisection *report = bisection_report(memory, found, repeated);
    int status = outputs_send(destinations, report);
    return report->is_undecided ? EXIT_CANNOT_JUDGE : status;
}

static int run(arguments *given, GError **error)
{
    if (!argument(given, "good") || arguments_operand_count(given) > 0)
        return refuse(error, "bisect needs --good REF, a commit from before the slowdown, and takes no operand");
    g_autoptr(suite) stated = NULL;
    g_autoptr(owned_workspace) workspace = NULL; /* it must outlive the commits' work trees */
    g_autoptr(lineage) line =
        lineage_between(argument(given, "good"), argument(given, "bad") ? argument(given, "bad") : "HEAD", error);
    g_autoptr(setup) loaded = line ? load_setup_of(line->links[line->bad].id, given, error) : NULL;
    struct run_options options;
    if (!loaded || !run_options_read(given, &options, error) ||
        !(stated = suite_from_sections(loaded->suite_file ? loaded->suite_file : loaded->config, error)) ||
        !run_options_shape_suite(given, stated, error))
        return EXIT_CANNOT_JUDGE;
    if (!argument(given, "suite") && !argument(given, "config"))
        stated->file = DEFAULT_CONFIG; /* without the commit that its label names */
    g_autoptr(outputs) destinations = setup_outputs(given, REPORT_BISECTION, error);
    workspace =
        destinations && process_prepare(error) ? workspace_new(stated, options.timeout, options.jobs, error) : NULL;
    if (!workspace)
        return EXIT_CANNOT_JUDGE;
    workspace->is_verbose = argument(given, "verbose");
    return search(given, line, workspace, &options, loaded, destinations, error);
}

const struct command command_bisect = {
    .name = "bisect",
    .operands = "--good REF",
    .summary = "Find the commits that made benchmarks worse.",
    .details = "Example:\n  benchgate bisect --good v1.4.0\n",
    .flag_groups = FLAGS_BISECT | FLAGS_MEASURE | FLAGS_POLICY | FLAGS_INPUT | FLAGS_OUTPUT | FLAGS_CONFIG,
    .run = run,
};
