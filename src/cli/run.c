#include <string.h>

#include "base/log.h"
#include "base/text.h"
#include "cli/commands.h"
#include "cli/environment.h"
#include "cli/run_options.h"
#include "cli/verdict.h"
#include "output/sink.h"
#include "run/build.h"
#include "run/collect.h"
#include "run/git.h"
#include "run/interrupt.h"
#include "run/machine.h"
#include "run/measure.h"
#include "run/save.h"
#include "run/validate.h"

static int list_benchmarks(const session *work, GError **error)
{
    g_autoptr(GString) out = g_string_new(NULL);
    for (guint i = 0; i < work->benchmarks->len; i++) {
        g_autofree char *name = text_for_log(session_benchmark(work, i)->name);
        g_string_append_printf(out, "%s\n", name);
    }
    return write_stdout(out, error) ? EXIT_PASSED : EXIT_CANNOT_JUDGE;
}

static bool place_base(const arguments *given, session *work, checkout **tree, GError **error)
{
    if (argument(given, "base-dir"))
        work->roots[BASE] = arena_adopt(work->memory, g_canonicalize_filename(argument(given, "base-dir"), NULL));
    if (!argument(given, "base-ref"))
        return true;
    *tree =
        checkout_merge_base(argument(given, "base-ref"), arena_printf(work->memory, "%s/base", work->scratch), error);
    if (!*tree) {
        g_prefix_error(error, "--base-ref %s: ", argument(given, "base-ref"));
        return false;
    }
    work->roots[BASE] = (*tree)->root;
    return true;
}

static char *label_of(const arguments *given, const session *work, enum side side)
{
    const char *own = argument(given, side_name(side));
    const char *place = argument(given, argument(given, "base-ref") ? "base-ref" : "base-dir");
    if (own || place)
        return g_strdup(own ? own : side == BASE ? place : "the working tree");
    string_list variables = work->plan->side_variables[side];
    return variables && *variables ? g_strjoinv(" ", (char **)variables) : g_strdup(side_name(side));
}

static void describe_commits(const session *work, sides *both)
{
    if (g_str_equal(work->roots[BASE], work->roots[CANDIDATE])) {
        ci_describe_pull_request(both);
        return;
    }
    g_autofree char *base = git(work->roots[BASE], NULL, "rev-parse", "--verify", "HEAD", NULL);
    g_autofree char *head = git(work->roots[CANDIDATE], NULL, "rev-parse", "--verify", "HEAD", NULL);
    sides_set_ci(both, "head_sha", head);
    ci_describe_pull_request(both);
    sides_set_ci(both, "base_sha", base);
    results_describe(both->base, CONTEXT_COMMIT, base);
    results_describe(both->candidate, CONTEXT_COMMIT, g_tree_lookup(both->ci, "head_sha"));
}

static bool keeps_sides_apart(const char *command)
{
    return !command || strstr(command, "BIN") || strstr(command, "SIDE");
}

static void warn_if_builds_collide(const session *work, sides *both)
{
    bool apart = keeps_sides_apart(work->plan->setup);
    for (guint i = 0; i < work->benchmarks->len; i++)
        apart &= keeps_sides_apart(session_benchmark(work, i)->recipe->build);
    if (!apart && g_str_equal(work->roots[BASE], work->roots[CANDIDATE]))
        remark(both->warnings,
               "Both sides build in one tree, but a setup or build names neither $BIN nor $SIDE. If one "
               "overwrites the other's program, the same program was measured twice.");
}

static sides *measure(const arguments *given, const struct run_options *options, const policy *settings, session *work)
{
    bool validate_only = argument(given, "validate-only");
    build_all(work, options->jobs);
    validate_all(work, validate_only);
    bool within_budget = validate_only || measure_until_settled(work, &options->schedule, settings);

    g_autofree char *base_label = label_of(given, work, BASE), *candidate_label = label_of(given, work, CANDIDATE);
    sides *both = sides_new(base_label, candidate_label);
    session_collect(work, both, NULL);
    machine_describe(both->base);
    machine_describe(both->candidate);
    describe_commits(work, both);
    warn_if_builds_collide(work, both);
    if (argument(given, "shard")) {
        g_array_append_val(both->base->shards, options->selection.shard);
        g_array_append_val(both->candidate->shards, options->selection.shard);
    }
    /* These go with the results, so that a later `compare DIR` says them too. */
    if (interrupted())
        remark(both->candidate->problems, "the measuring was interrupted, so these results are incomplete");
    if (!within_budget)
        remark(both->candidate->notes,
               "the budget of %g s ended the measuring; a larger --budget may settle what is inconclusive",
               options->schedule.budget);
    return both;
}

static int measure_and_judge(const arguments *given, const struct run_options *options, setup *loaded, session *work,
                             outputs *destinations, GError **error)
{
    const char *save = argument(given, "save");
    g_autoptr(checkout) tree = NULL;
    if ((save && !save_check(save, error)) || !place_base(given, work, &tree, error))
        return EXIT_CANNOT_JUDGE;
    /* The shards are judged as one report later, so each settles its rows within its share of the false alarms. */
    loaded->settings->false_alarms /= options->selection.shard.count;
    g_autoptr(sides) both = measure(given, options, loaded->settings, work);
    both->may_be_empty = work->benchmarks->len == 0;
    both->is_partial =
        options->selection.filters || options->selection.shard.count > 1 || argument(given, "validate-only");

    g_autoptr(GError) unsaved = NULL;
    if (save && !save_sides(save, both, &unsaved))
        log_line("%s", unsaved->message);
    int status = deliver_verdict(both, loaded, destinations, error);
    return unsaved || (status == EXIT_PASSED && interrupted()) ? EXIT_CANNOT_JUDGE : status;
}

static int run(arguments *given, GError **error)
{
    struct run_options options;
    g_autoptr(setup) loaded = setup_load(given, error);
    if (!loaded || !setup_load_noise(loaded, given, error) || !run_options_read(given, &options, error))
        return EXIT_CANNOT_JUDGE;
    g_autoptr(suite) plan = suite_from_sections(loaded->suite_file ? loaded->suite_file : loaded->config, error);
    if (!plan || !run_options_shape_suite(given, plan, error))
        return EXIT_CANNOT_JUDGE;
    g_autoptr(outputs) destinations = setup_outputs(given, REPORT_COMPARISON, error);
    g_autoptr(session) work = destinations ? session_new(plan, &loaded->reading, error) : NULL;
    if (!work || !select_benchmarks(work, &options.selection, error))
        return EXIT_CANNOT_JUDGE;
    work->default_timeout = options.timeout;
    return argument(given, "list") ? list_benchmarks(work, error)
                                   : measure_and_judge(given, &options, loaded, work, destinations, error);
}

const struct command command_run = {
    .name = "run",
    .operands = "",
    .summary = "Measure a base and a candidate, taking turns, until the verdict is settled.",
    .details =
        "Examples:\n"
        "  benchgate run --base './old input.txt' --candidate './new input.txt'\n"
        "  benchgate run --base-ref origin/main --command 'go test -run ^$ -bench \"$BENCHGATE_OPEN\"' --read -\n"
        "  benchgate run --base-ref origin/main        # the suite in benchgate.ini\n",
    .flag_groups = FLAGS_RUN | FLAGS_POLICY | FLAGS_GATE | FLAGS_INPUT | FLAGS_OUTPUT | FLAGS_CONFIG,
    .run = run,
};
