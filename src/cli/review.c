#include "cli/review.h"

#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "base/files.h"
#include "base/limits.h"
#include "base/text.h"
#include "cli/run_options.h"
#include "config/ini.h"
#include "environment/git.h"
#include "report/loosening.h"
#include "report/narrowing.h"

enum { MOST_CHANGES_NAMED = 8 };

/* NULL where the base is a directory of other commits, or of none. */
static char *commit_of_base(const arguments *given)
{
    if (argument(given, "base-ref"))
        return (argument(given, "base-commit") ? git_resolve : git_merge_base)(argument(given, "base-ref"), NULL);
    g_autofree char *head = git(argument(given, "base-dir"), NULL, "rev-parse", "--verify", "HEAD", NULL);
    return head ? git_resolve(head, NULL) : NULL;
}

static bool read_trailers(const char *base, GPtrArray *acceptances, GError **error)
{
    g_autofree char *range = g_strconcat(base, "..HEAD", NULL);
    g_autofree char *list =
        git(NULL, error, "rev-list", "--reverse", "-i", "--grep=^[[:blank:]]*" ACCEPTANCE_TRAILER, range, "--", NULL);
    g_auto(GStrv) commits = g_strsplit(list ? list : "", "\n", -1);
    for (char **commit = commits; *commit; commit++) {
        g_autofree char *message = git(NULL, error, "rev-list", "-1", "--format=%B", *commit, "--", NULL);
        if (!message || !acceptances_add_trailers(acceptances, message, error)) {
            g_prefix_error(error, "commit %.7s, " ACCEPTANCE_TRAILER ": ", *commit);
            return false;
        }
    }
    return list != NULL;
}

/* The base's version of a file. One outside the checkout is the same for both sides. */
static GString *bytes_in_base(const arguments *given, const char *commit, const char *path, GError **error)
{
    const char *directory = argument(given, "base-dir");
    g_autofree char *here = realpath(".", NULL), *parent = g_path_get_dirname(path), *name = g_path_get_basename(path);
    g_autofree char *real_parent = realpath(parent, NULL);
    g_autofree char *whole =
        real_parent ? g_build_filename(real_parent, name, NULL) : g_canonicalize_filename(path, here);
    g_autofree char *top = directory ? g_strdup(here) : git(NULL, NULL, "rev-parse", "--show-toplevel", NULL);
    const char *inside = top ? text_after(whole, top) : NULL;
    if (!inside || *inside != '/')
        return file_read(path, MAX_CONFIG_BYTES, false, error);
    g_autofree char *place = directory ? g_strconcat(directory, inside, NULL) : NULL;
    return place ? file_read(place, MAX_CONFIG_BYTES, false, error) : git_read_file(commit, inside, error);
}

struct version {
    GPtrArray *sections;
    char *text;
    bool exists, differs;
};

static bool load_version(const arguments *given, const char *commit, const char *path, struct version *out,
                         GError **error)
{
    g_autoptr(GError) cause = NULL;
    GString *bytes = bytes_in_base(given, commit, path, &cause);
    if (cause && !error_is(cause, ERROR_ABSENT))
        return refuse(error, "%s", cause->message);
    g_autoptr(GString) now = file_read(path, MAX_CONFIG_BYTES, false, NULL);
    *out = (struct version){.text = bytes ? g_utf8_make_valid(bytes->str, -1) : NULL,
                            .exists = bytes,
                            .differs = bytes && now ? !g_string_equal(bytes, now) : bytes || now};
    out->sections = !bytes ? g_ptr_array_new() : ini_parse(bytes, text_intern(path), error);
    return out->sections != NULL;
}

static const char *config_path(const arguments *given)
{
    return argument(given, "config") ? argument(given, "config") : DEFAULT_CONFIG;
}

static const GPtrArray *suite_sections(const setup *loaded)
{
    return loaded->suite_file ? loaded->suite_file : loaded->config;
}

/* What a driver measures, it finds with no file at all. */
static bool has_only_commands(const GPtrArray *sections)
{
    bool has_a_command = false;
    for (guint i = 0; i < sections->len; i++) {
        const struct ini_section *section = sections->pdata[i];
        if (ini_value(section, "harness"))
            return false;
        has_a_command |= g_str_equal(section->kind, "benchmark");
    }
    return has_a_command;
}

static bool load_base(review *found, const char *commit, GError **error)
{
    const arguments *given = found->candidate_given;
    const char *suite_path = argument(given, "suite");
    struct version config = {0}, suite_file = {0};
    bool is_read = load_version(given, commit, config_path(given), &config, error) &&
                   (!suite_path || load_version(given, commit, suite_path, &suite_file, error));
    g_autoptr(GPtrArray) config_sections = config.sections, of_the_suite = suite_file.sections;
    found->base_config = config.text;
    found->base_suite = suite_file.text;
    bool had_a_gate = config.exists || suite_file.exists || argument(given, "command") || argument(given, "base") ||
                      !has_only_commands(suite_sections(found->candidate));
    found->is_new_gate = !had_a_gate;
    if (!is_read || !had_a_gate || !(config.differs || suite_file.differs))
        return is_read;
    found->base_given = arguments_copy_flags(given);
    found->base = setup_of_base(config_sections, of_the_suite, found->base_given, error);
    return found->base != NULL;
}

/* The candidate's rules alone could pass anything. */
static bool assume_the_default_rules(review *found, GError **error)
{
    g_clear_pointer(&found->base_config, g_free);
    g_clear_pointer(&found->base_suite, g_free);
    g_clear_pointer(&found->base_given, arguments_free);
    g_autoptr(GPtrArray) no_sections = g_ptr_array_new();
    found->base_given = arguments_copy_flags(found->candidate_given);
    found->base = setup_of_base(no_sections, NULL, found->base_given, error);
    return found->base != NULL;
}

static review *review_new(const arguments *given, const setup *loaded)
{
    review *found = g_new(review, 1);
    *found = (review){
        .candidate_given = given, .candidate = loaded, .former_names = g_hash_table_new(g_str_hash, g_str_equal)};
    return found;
}

static bool reads_higher_as_better(const struct read_options *reading)
{
    return (reading->better != BETTER_UNKNOWN ? reading->better : unit_parse(reading->unit).better) == BETTER_HIGHER;
}

static void choose_the_rules(review *found, bool goes_by_base)
{
    const setup *base = found->base, *candidate = found->candidate;
    found->goes_by_base = goes_by_base && base;
    found->settings = !base          ? *candidate->settings
                      : goes_by_base ? *base->settings
                                     : policy_stricter_of(candidate->settings, base->settings);
    bool turns_it_round = base && reads_higher_as_better(&base->reading) != reads_higher_as_better(&candidate->reading);
    found->reading = found->goes_by_base || turns_it_round ? base->reading : candidate->reading;
    if (!base)
        return;
    find_former_names(suite_sections(base), suite_sections(candidate), found->former_names);
    GHashTableIter renames;
    void *old_name, *new_name;
    for (g_hash_table_iter_init(&renames, candidate->settings->renames);
         g_hash_table_iter_next(&renames, &old_name, &new_name);)
        g_hash_table_insert(found->former_names, new_name, old_name);
    found->settings.former_names = found->former_names;
}

/* A commit whose parents were not fetched may hide others, and their trailers. */
static bool is_cut_off(const char *base)
{
    g_autofree char *range = g_strconcat(base, "..HEAD", NULL),
                    *shallow = git(NULL, NULL, "rev-parse", "--is-shallow-repository", NULL);
    g_autofree char *roots = git(NULL, NULL, "rev-list", "--max-parents=0", range, "--", NULL);
    return g_strcmp0(shallow, "true") == 0 && text_is_set(roots);
}

review *review_change(const arguments *given, const setup *loaded, GError **error)
{
    g_autoptr(review) found = review_new(given, loaded);
    bool goes_by_base = argument(given, "rules-from-base"), has_directory = argument(given, "base-dir");
    if (goes_by_base && !has_directory && !argument(given, "base-ref")) {
        error_set(error, ERROR_INVALID, "--rules-from-base needs --base-ref or --base-dir");
        return NULL;
    }
    g_autofree char *commit = has_directory || argument(given, "base-ref") ? commit_of_base(given) : NULL;
    g_autoptr(GError) cause = NULL;
    if ((commit || has_directory) && !load_base(found, commit, &cause) && cause) {
        found->unreadable = g_strdup(cause->message);
        if (goes_by_base) {
            error_set(error, ERROR_INVALID, "--rules-from-base: in the base, %s", cause->message);
            return NULL;
        }
        if (!assume_the_default_rules(found, error))
            return NULL;
    }
    choose_the_rules(found, goes_by_base);
    found->may_lack_trailers = commit && is_cut_off(commit);
    found->heeds_trailers = commit;
    return !commit || read_trailers(commit, found->settings.acceptances, error) ? g_steal_pointer(&found) : NULL;
}

void review_free(review *found)
{
    g_clear_pointer(&found->base, setup_free);
    g_clear_pointer(&found->base_given, arguments_free);
    g_free(found->unreadable);
    g_free(found->base_config);
    g_free(found->base_suite);
    g_hash_table_unref(found->former_names);
    g_free(found);
}

static void name_change(const review *found, const char *key, bool is_looser, GPtrArray *changes)
{
    const char *before = argument(found->base_given, key), *after = argument(found->candidate_given, key);
    if (is_looser)
        remark(changes, "%s %s → %s", key, before ? before : "its default", after ? after : "its default");
}

/* Less measuring turns a regression into an inconclusive row, which passes. */
static void find_less_measuring(const review *found, GPtrArray *changes)
{
    struct run_options before, after;
    if (!run_options_read(found->base_given, &before, NULL) || !run_options_read(found->candidate_given, &after, NULL))
        return;
    name_change(found, "max-runs", after.schedule.max_rounds < before.schedule.max_rounds, changes);
    name_change(found, "budget", after.schedule.budget < before.schedule.budget, changes);
    name_change(found, "measure", (before.times && !after.times) || (before.counts && !after.counts), changes);
    name_change(found, "better", found->base->reading.better != found->candidate->reading.better, changes);
    name_change(found, "unit",
                reads_higher_as_better(&found->base->reading) != reads_higher_as_better(&found->candidate->reading) &&
                    found->base->reading.better == found->candidate->reading.better,
                changes);
    name_change(found, "layouts", after.wishes.layouts == 1 && before.wishes.layouts != 1, changes);
}

static void warn_of_loosening(const review *found, const char *file, sides *both)
{
    g_autoptr(GPtrArray) changes = g_ptr_array_new_with_free_func(g_free);
    find_less_measuring(found, changes);
    find_loosenings(found->base->settings, found->candidate->settings, both, changes);
    g_autoptr(GString) list = g_string_new(NULL);
    for (guint i = 0; i < MIN(changes->len, MOST_CHANGES_NAMED); i++)
        g_string_append_printf(list, "%s%s", i ? "; " : "", (const char *)changes->pdata[i]);
    if (changes->len > MOST_CHANGES_NAMED)
        g_string_append_printf(list, "; and %u more", changes->len - MOST_CHANGES_NAMED);
    if (changes->len > 0)
        remark(both->candidate->warnings, "The candidate's %s loosens the gate: %s. %s", file, list->str,
               "That takes effect once it is merged.");
}

static GPtrArray *sections_in(const char *text, GError **error)
{
    return text ? ini_parse(g_string_new(text), "the base's " DEFAULT_CONFIG, error) : g_ptr_array_new();
}

/* Whoever made the results may have written these rules, but they can only make the gate stricter. */
static bool load_saved_base(review *found, const sides *both, GError **error)
{
    g_autoptr(GPtrArray) config = sections_in(both->base_config, error);
    g_autoptr(GPtrArray) suite_file = config && both->base_suite ? sections_in(both->base_suite, error) : NULL;
    found->base_given = arguments_copy_flags(found->candidate_given);
    found->base = *error ? NULL : setup_of_base(config, suite_file, found->base_given, error);
    return found->base != NULL;
}

review *review_saved(const arguments *given, const setup *loaded, sides *both, GError **error)
{
    g_autoptr(review) found = review_new(given, loaded);
    const char *saved = g_tree_lookup(both->ci, "base_sha");
    g_autofree char *commit = both->goes_by_base ? git_resolve(saved ? saved : "", error) : NULL;
    if (both->goes_by_base && !(commit && load_base(found, commit, error))) {
        g_prefix_error(
            error, "these results were measured with --rules-from-base, so judging them needs the base's commit %.7s: ",
            saved ? saved : "");
        return NULL;
    }
    if (!both->goes_by_base && both->base_config && !load_saved_base(found, both, error))
        return NULL;
    choose_the_rules(found, both->goes_by_base);
    if (found->base && found->base->settings->fail_on & ~loaded->settings->fail_on) /* a shard's --fail-on hid that */
        warn_of_loosening(found, config_path(given), both);
    return g_steal_pointer(&found);
}

bool review_run_options(const review *found, struct run_options *out, GError **error)
{
    struct run_options old;
    if (!run_options_read(found->goes_by_base ? found->base_given : found->candidate_given, out, error))
        return false;
    if (!found->base || !run_options_read(found->base_given, &old, NULL))
        return true;
    struct schedule *schedule = &out->schedule;
    schedule->max_rounds = MAX(schedule->max_rounds, old.schedule.max_rounds);
    if (old.schedule.budget > schedule->budget) {
        schedule->budget = old.schedule.budget;
        schedule->is_elastic = schedule->admits_all = old.schedule.is_elastic;
    }
    out->wishes.layouts = out->wishes.layouts == 1 ? old.wishes.layouts : out->wishes.layouts;
    out->times |= old.times;
    out->counts |= old.counts;
    return true;
}

bool review_changes_limits(const review *found)
{
    return policy_has_limits(found->candidate->settings) && !found->goes_by_base && (found->base || found->is_new_gate);
}

void review_record(const review *found, bool has_whole_suite, sides *both)
{
    const GPtrArray *acceptances = found->settings.acceptances;
    for (guint i = 0; i < acceptances->len; i++)
        g_ptr_array_add(both->acceptances, g_strdup(((const struct acceptance *)acceptances->pdata[i])->text));
    both->heeds_trailers = found->heeds_trailers;
    both->goes_by_base = found->heeds_trailers && found->goes_by_base;
    both->may_lack_trailers = found->may_lack_trailers;
    const char *suite_path = argument(found->candidate_given, "suite");
    g_autofree char *file = suite_path ? g_strconcat(suite_path, " or ", config_path(found->candidate_given), NULL)
                                       : g_strdup(config_path(found->candidate_given));
    if (found->unreadable)
        remark(both->candidate->warnings,
               "The default rules stand in for the base's, which are not known: in the base, %s", found->unreadable);
    if (!found->base)
        return;
    text_replace(&both->base_config, found->base_config ? found->base_config : "");
    text_replace(&both->base_suite, found->base_suite);
    warn_of_loosening(found, file, both);
    const GPtrArray *before = suite_sections(found->base), *after = suite_sections(found->candidate);
    warn_of_narrowing(before, after, file, both->candidate->warnings);
    if (has_whole_suite && !argument(found->candidate_given, "command") && !argument(found->candidate_given, "base"))
        mark_dropped_benchmarks(before, after, both);
}
