#include "cli/run_options.h"

#include <math.h>

#include "base/error.h"
#include "base/files.h"
#include "base/limits.h"
#include "base/log.h"
#include "base/text.h"
#include "config/values.h"
#include "environment/ci_base.h"
#include "environment/default_base.h"
#include "environment/git.h"
#include "measure/budget.h"

enum { DEFAULT_MIN_ROUNDS = 5, MOST_JOBS = 256 };
#define DEFAULT_TIMEOUT 600.0
/* Of the budget, for naming causes when nobody asked. */
#define SHARE_FOR_CAUSES 0.2
#define DEFAULT_EXPLAIN_BUDGET 120.0

static bool read_count(const arguments *given, const char *name, unsigned least, unsigned most, unsigned *out,
                       GError **error)
{
    const char *text = argument(given, name);
    return !text || parse_count(text, least, most, out, error) || argument_blame(given, name, error);
}

static bool read_duration(const arguments *given, const char *name, double *out, GError **error)
{
    const char *text = argument(given, name);
    return !text || parse_duration(text, out, error) || argument_blame(given, name, error);
}

static bool read_shard(const arguments *given, struct shard *out, GError **error)
{
    const char *text = argument(given, "shard");
    g_auto(GStrv) parts = g_strsplit(text ? text : "1/1", "/", -1);
    if (g_strv_length(parts) == 2 && parse_count(parts[1], 1, MAX_SHARDS, &out->count, NULL) &&
        parse_count(parts[0], 1, out->count, &out->index, NULL))
        return true;
    return refuse(error, "--shard: \"%s\" is not I/N, with I from 1 to N and N at most %d", text, MAX_SHARDS);
}

static bool read_wishes(const arguments *given, struct run_options *out, GError **error)
{
    const char *clock = argument(given, "clock");
    if (clock && !text_is_one_of(clock, "auto wall"))
        return refuse(error, "\"%s\" is neither auto nor wall", clock) || argument_blame(given, "clock", error);
    out->wishes.plain_wall = clock && text_is_one_of(clock, "wall");
    out->wishes.skips_nothing = argument(given, "no-skip");
    if (argument(given, "duet") && !parse_choice(argument(given, "duet"), &out->wishes.duet, error))
        return argument_blame(given, "duet", error);
    if (argument(given, "no-duet") && argument_is_flag(given, "duet"))
        return refuse(error, "give --duet or --no-duet, not both");
    if (argument(given, "no-duet"))
        out->wishes.duet = CHOICE_NO;
    return !(out->wishes.plain_wall && argument_is_flag(given, "duet")) ||
           refuse(error, "a duet has no plain wall time; give --duet or --clock wall, not both");
}

static bool read_instruments(const arguments *given, struct run_options *out, GError **error)
{
    const char *text = argument(given, "measure");
    g_auto(GStrv) names = split_list(text ? text : "time", ", ;");
    for (char **name = names; *name; name++) {
        if (!text_is_one_of(*name, "time instructions"))
            return refuse(error, "\"%s\" is neither time nor instructions", *name) ||
                   argument_blame(given, "measure", error);
        *(text_is_one_of(*name, "time") ? &out->times : &out->counts) = true;
    }
    return *names || refuse(error, "the list is empty") || argument_blame(given, "measure", error);
}

static bool read_explaining(const arguments *given, struct run_options *out, GError **error)
{
    struct explaining *explaining = &out->explaining;
    if (!argument_switch(given, "explain", &explaining->suspects, error))
        return false;
    const char *limit = argument(given, "explain-budget");
    explaining->is_in_budget = !explaining->suspects && !limit;
    explaining->seconds = limit                  ? 0
                          : explaining->suspects ? DEFAULT_EXPLAIN_BUDGET
                                                 : SHARE_FOR_CAUSES * out->schedule.budget;
    return (limit && text_is_one_of(limit, "0 0s")) ||
           read_duration(given, "explain-budget", &explaining->seconds, error);
}

static bool check_resume(const arguments *given, GError **error)
{
    if (!argument(given, "resume"))
        return true;
    if (!argument(given, "save"))
        return refuse(error, "--resume needs --save DIR, which names the session to add to");
    return !(argument(given, "shard") || argument(given, "validate-only")) ||
           refuse(error, "--resume cannot go with --shard or --validate-only");
}

bool run_options_read(const arguments *given, struct run_options *out, GError **error)
{
    *out = (struct run_options){.schedule = {.budget = USUAL_BUDGET, .seed = 1},
                                .selection.filters = argument_list(given, "filter"),
                                .jobs = g_get_num_processors()};
    struct schedule *schedule = &out->schedule;
    if (!read_count(given, "min-runs", 1, MOST_ROUNDS, &schedule->min_rounds, error) ||
        !read_count(given, "max-runs", 1, MOST_ROUNDS, &schedule->max_rounds, error) ||
        !read_count(given, "layouts", 1, MOST_LAYOUTS, &out->wishes.layouts, error) ||
        !read_count(given, "seed", 0, G_MAXUINT, &schedule->seed, error) ||
        !read_count(given, "jobs", 1, MOST_JOBS, &out->jobs, error) ||
        !read_duration(given, "budget", &schedule->budget, error) ||
        !read_duration(given, "timeout", &out->timeout, error) || !read_shard(given, &out->selection.shard, error) ||
        !read_wishes(given, out, error) || !read_instruments(given, out, error) ||
        !read_explaining(given, out, error) || !check_resume(given, error))
        return false;
    schedule->is_elastic = schedule->admits_all = !argument(given, "budget");

    if (!schedule->max_rounds)
        schedule->max_rounds = MOST_ROUNDS;
    if (!schedule->min_rounds)
        schedule->min_rounds = MIN(DEFAULT_MIN_ROUNDS, schedule->max_rounds);
    /* The first rounds take turns anyway, and the few that are left would be worth less alone. */
    if (schedule->max_rounds < FIRST_LOOK && out->wishes.duet != CHOICE_YES)
        out->wishes.duet = CHOICE_NO;
    if (schedule->max_rounds < FIRST_LOOK && !out->wishes.layouts && !out->counts)
        out->wishes.layouts = 1;
    if (out->timeout == 0)
        out->timeout = fmax(schedule->budget, DEFAULT_TIMEOUT);
    return schedule->min_rounds <= schedule->max_rounds ||
           refuse(error, "min-runs (%u) is more than max-runs (%u)", schedule->min_rounds, schedule->max_rounds);
}

static bool needs_no_base_ref(const arguments *given, const suite *stated)
{
    return argument(given, "base-dir") || argument(given, "good") || argument(given, "base") ||
           suite_side(stated, BASE)->variables || suite_side(stated, CANDIDATE)->variables || argument(given, "list") ||
           argument(given, "validate-only");
}

bool run_options_resolve_base(arguments *given, GError **error)
{
    if (g_strcmp0(argument(given, "base-ref"), "auto") != 0 || argument(given, "list"))
        return true;
    g_autofree char *found = ci_base_ref(error);
    if (!found)
        return argument_blame(given, "base-ref", error);
    log_line("the base for this CI job is %s", found);
    arguments_replace(given, "base-ref", found);
    return true;
}

static bool check_sides(const arguments *given, const suite *stated, GError **error)
{
    const char *directory = argument(given, "base-dir");
    if (directory && argument(given, "base-ref"))
        return refuse(error, "give --base-dir or --base-ref, not both");
    if (directory && !is_directory(directory))
        return refuse(error, "--base-dir: %s is not a directory", directory);
    return argument(given, "base-ref") || needs_no_base_ref(given, stated) ||
           refuse(error, "there is no base: give --base-ref REF or --base-dir DIR, or a [side base] in the suite");
}

static bool check_commands(const arguments *given, GError **error)
{
    for (string_list flag = (const char *[]){"base", "candidate", "command", NULL}; *flag; flag++) {
        string_list commands = argument_list(given, *flag);
        for (size_t i = 0; commands && commands[i]; i++) {
            if (text_is_blank(commands[i]))
                return refuse(error, "a command is empty");
            if (i == MAX_CANDIDATES)
                return refuse(error, "more than the limit of %d candidates", MAX_CANDIDATES);
            if (i > 0 && !g_str_equal(*flag, "candidate"))
                return refuse(error, "--%s is given twice; for several benchmarks, write a suite", *flag);
        }
    }
    return true;
}

static void choose_base(arguments *given)
{
    g_autofree char *ref = ci_can_name_base() ? g_strdup("auto") : default_base_ref();
    if (ref)
        arguments_replace(given, "base-ref", ref);
}

bool run_options_shape_suite(arguments *given, suite *stated, GError **error)
{
    const char *base = argument(given, "base"), *candidate = argument(given, "candidate"),
               *command = argument(given, "command");
    if (arguments_operand_count(given) > 0)
        return refuse(error, "\"%s\": run takes no operand; put quotes around each command",
                      arguments_operands(given)[0]);
    if (!base != !candidate || (base && command))
        return refuse(error, "give both --base and --candidate, or --command alone");
    if (!check_commands(given, error))
        return false;
    if (argument(given, "base-commit") && (argument(given, "base-ref") || argument(given, "base-dir")))
        return refuse(error, "give only one of --base-commit, --base-ref and --base-dir");
    if (argument(given, "base-commit"))
        arguments_replace(given, "base-ref", argument(given, "base-commit"));
    if (base)
        suite_use_commands(stated, base, argument_list(given, "candidate"), argument(given, "read"));
    else if (command)
        suite_use_command(stated, command, argument(given, "read"));
    else if (argument(given, "read"))
        return refuse(error,
                      "--read goes with --command, or with --base and --candidate; in a suite, use the key read");
    if (stated->recipes->len == 0 && !argument(given, "suite") && !select_found_benchmarks(stated, error))
        return false;
    if (stated->recipes->len == 0)
        return refuse(error,
                      "nothing to run: no benchmarks of a known harness are here; give --base and --candidate, or "
                      "--command, or a [benchmark NAME] in %s",
                      argument(given, "suite") ? argument(given, "suite") : "benchgate.ini");
    if (!argument(given, "base-ref") && !needs_no_base_ref(given, stated))
        choose_base(given);
    return run_options_resolve_base(given, error) && check_sides(given, stated, error);
}
