#include "cli/commands.h"
#include "cli/idle_flags.h"
#include "cli/review.h"
#include "cli/verdict.h"
#include "environment/default_base.h"
#include "environment/git.h"
#include "history/ancestry.h"
#include "history/baseline.h"
#include "read/directory.h"

/* Without a default branch to fork from, all but the candidate's own commit will do. */
static timeline *history_before_the_fork(const char *directory, GError **error)
{
    g_autoptr(timeline) history = timeline_load(directory, error);
    g_autofree char *branch = history ? default_base_ref() : NULL, *fork = branch ? git_merge_base(branch, NULL) : NULL;
    if (history)
        ancestry_keep_up_to(history, fork ? fork : "HEAD~");
    if (!history || history->tracks->len > 0)
        return g_steal_pointer(&history);
    error_set(error, ERROR_ABSENT, "%s: holds no entry of a commit that this one descends from", directory);
    return NULL;
}

static sides *read_against_history(const arguments *given, setup *loaded, const policy *settings, GError **error)
{
    const char *directory = argument(given, "history"), *path = arguments_operands(given)[0];
    g_autoptr(sides) both = sides_new(directory, path);
    g_autoptr(GError) cause = NULL;
    if (!read_into(&both->candidate, path, &loaded->reading, error))
        return NULL;
    apply_cpu_flag(given, both->candidate);
    g_autoptr(timeline) history = history_before_the_fork(directory, &cause);
    if (!history)
        return sides_do_without_base(both, cause, loaded->allow_missing_baseline, error) ? g_steal_pointer(&both)
                                                                                         : NULL;
    g_clear_pointer(&loaded->noise, noise_book_free);
    loaded->noise = baseline_from_history(history, settings, both);
    return g_steal_pointer(&both);
}

static sides *read_operands(const arguments *given, setup *loaded, const policy *settings, GError **error)
{
    if (argument(given, "history"))
        return read_against_history(given, loaded, settings, error);
    const char *const *paths = arguments_operands(given);
    if (arguments_operand_count(given) >= 2)
        return read_paths(paths, arguments_operand_count(given), &loaded->reading, loaded->allow_missing_baseline,
                          error);
    if (is_results_directory(paths[0]))
        return read_results_directory(paths[0], &loaded->reading, loaded->allow_missing_baseline);
    return read_one_path(paths[0], &loaded->reading, error);
}

static int compare(arguments *given, GError **error)
{
    size_t count = arguments_operand_count(given);
    if (argument(given, "history") && count != 1)
        return refuse(error, "compare --history takes one path, the candidate");
    if (count == 0)
        return refuse(error, "compare takes a base and a candidate, but got 0 paths");
    g_autoptr(setup) loaded = setup_load(given, error);
    g_autoptr(outputs) destinations =
        loaded && setup_load_noise(loaded, given, error) ? setup_outputs(given, REPORT_COMPARISON, error) : NULL;
    if (!destinations)
        return EXIT_CANNOT_JUDGE;
    policy settings = *loaded->settings;
    settings.medians_only = argument(given, "history");
    g_autoptr(sides) both = read_operands(given, loaded, &settings, error);
    g_autoptr(review) reviewed = both ? review_saved(given, loaded, both, error) : NULL;
    if (!reviewed)
        return EXIT_CANNOT_JUDGE;
    if (reviewed->base)
        settings = reviewed->settings;
    for (guint i = 0; i < both->acceptances->len; i++)
        if (!acceptances_add_stored(settings.acceptances, both->acceptances->pdata[i], error)) {
            g_prefix_error(error, "%s/" METADATA_FILE ": ", arguments_operands(given)[0]);
            return EXIT_CANNOT_JUDGE;
        }
    sides_check_shards(both);
    return deliver_verdict(g_steal_pointer(&both), &settings, loaded->noise, destinations, error);
}

const struct command command_compare = {
    .name = "compare",
    .operands = "BASE CANDIDATE... | DIR | FILE | --history DIR CANDIDATE",
    .summary = "Judge a candidate's benchmark results against a base's.",
    .details = "A side is a file, a directory tree, a quoted glob, or - for stdin. Each candidate is judged against "
               "the base.\n"
               "DIR holds baseline/ and candidate/. FILE holds hyperfine's commands, or two columns of a table.\n\n"
               "Example:\n  benchgate compare before.txt after.txt -o markdown=comment.md -o junit=benchmarks.xml\n",
    .flag_groups = FLAGS_COMPARE | FLAGS_POLICY | FLAGS_GATE | FLAGS_INPUT | FLAGS_OUTPUT | FLAGS_CONFIG,
    .run = compare,
};
