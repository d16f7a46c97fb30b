#include "base/interrupt.h"
#include "base/log.h"
#include "base/text.h"
#include "cli/commands.h"
#include "cli/review.h"
#include "cli/run_options.h"
#include "cli/verdict.h"
#include "output/sink.h"
#include "process/process.h"
#include "session/save.h"
#include "session/session.h"

static int list_benchmarks(struct workspace *workspace, GError **error)
{
    g_autoptr(GPtrArray) names = session_list(workspace, error);
    if (!names)
        return EXIT_CANNOT_JUDGE;
    g_autoptr(GString) out = g_string_new(NULL);
    for (guint i = 0; i < names->len; i++) {
        g_autofree char *name = text_for_log(names->pdata[i]);
        g_string_append_printf(out, "%s\n", name);
    }
    return write_stdout(out, error) ? EXIT_PASSED : EXIT_CANNOT_JUDGE;
}

static char *command_to_rerun(const arguments *given, const sides *both)
{
    const char *commit = argument(given, "base-ref") ? g_tree_lookup(both->ci, "base_sha") : NULL;
    g_autofree char *typed = arguments_as_typed(
        given, "base candidate command read base-dir suite config measure threshold format unit better");
    return g_strdup_printf("benchgate run%s%.12s%s", commit ? " --base-commit " : "", commit ? commit : "", typed);
}

static int measure_and_judge(const review *reviewed, const struct run_options *options, const setup *loaded,
                             struct workspace *workspace, outputs *destinations, GError **error)
{
    const arguments *given = reviewed->candidate_given;
    /* The shards are judged as one report later, so each settles its rows within its share of the false alarms. */
    policy settings = reviewed->settings;
    settings.false_alarms /= options->selection.shard.count;

    struct counter counter;
    if (options->counts && !counter_find(workspace, &counter, error))
        return EXIT_CANNOT_JUDGE;
    struct session session = {
        .workspace = workspace,
        .base_ref = argument(given, "base-ref"),
        .is_exact = argument(given, "base-commit"),
        .base_directory = argument(given, "base-dir"),
        .validate_only = argument(given, "validate-only"),
        .wishes = options->wishes,
        .counter = options->counts ? &counter : NULL,
        .prefers_counts = !options->times,
        .explaining = options->explaining,
        .save = argument(given, "save"),
        .resume = argument(given, "resume"),
        .selection = &options->selection,
        .is_shard = argument(given, "shard"),
        .schedule = options->schedule,
        .settings = &settings,
        .reading = &reviewed->reading,
    };
    session.wishes.skips_nothing |= review_changes_limits(reviewed);
    const char *save = session.save;
    g_autoptr(sides) both = !save || save_check(save, error) ? session_run(&session, error) : NULL;
    if (!both)
        return EXIT_CANNOT_JUDGE;
    if (save && !session.resume)
        save_warn_of_replacing(save, both);
    both->is_partial = options->selection.filters || options->selection.shard.count > 1 || session.validate_only;
    review_record(reviewed, !options->selection.filters && options->selection.shard.index == 1, both);

    both->rerun = command_to_rerun(given, both);
    g_autoptr(GError) unsaved = NULL;
    if (save && !save_sides(save, both, &unsaved)) {
        log_line("%s", unsaved->message);
        remark(both->problems, "%s", unsaved->message);
    }
    int status = deliver_verdict(g_steal_pointer(&both), &settings, loaded->noise, destinations, error);
    return unsaved || (status == EXIT_PASSED && interrupted()) ? EXIT_CANNOT_JUDGE : status;
}

static int run(arguments *given, GError **error)
{
    struct run_options options;
    g_autoptr(setup) loaded = setup_load(given, error);
    if (!loaded || !setup_load_noise(loaded, given, error) || !run_options_read(given, &options, error))
        return EXIT_CANNOT_JUDGE;
    g_autoptr(suite) stated = suite_from_sections(loaded->suite_file ? loaded->suite_file : loaded->config, error);
    if (!stated || !run_options_shape_suite(given, stated, error))
        return EXIT_CANNOT_JUDGE;
    g_autoptr(review) reviewed = review_change(given, loaded, error);
    if (!reviewed || !review_run_options(reviewed, &options, error))
        return EXIT_CANNOT_JUDGE;
    g_autoptr(outputs) destinations = setup_outputs(given, REPORT_COMPARISON, error);
    g_autoptr(owned_workspace) workspace =
        destinations && process_prepare(error) ? workspace_new(stated, options.timeout, options.jobs, error) : NULL;
    if (!workspace || !select_benchmarks(workspace, &options.selection, error))
        return EXIT_CANNOT_JUDGE;
    workspace->is_verbose = argument(given, "verbose");
    return argument(given, "list") ? list_benchmarks(workspace, error)
                                   : measure_and_judge(reviewed, &options, loaded, workspace, destinations, error);
}

const struct command command_run = {
    .name = "run",
    .operands = "",
    .summary = "Measure a base and a candidate, taking turns, until the verdict is settled.",
    .details =
        "Examples:\n"
        "  benchgate run                               # the suite in benchgate.ini, or the benchmarks that it finds\n"
        "  benchgate run --base './old input.txt' --candidate './new input.txt'\n"
        "  benchgate run --base-ref origin/main --command 'go test -run ^$ -bench \"$BENCHGATE_OPEN\"' --read -\n",
    .flag_groups = FLAGS_RUN | FLAGS_MEASURE | FLAGS_POLICY | FLAGS_GATE | FLAGS_INPUT | FLAGS_OUTPUT | FLAGS_CONFIG,
    .run = run,
};
