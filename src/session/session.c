#include "session/session.h"

#include "base/files.h"
#include "base/interrupt.h"
#include "base/log.h"
#include "base/text.h"
#include "build/building.h"
#include "checkout/overlay.h"
#include "checkout/submodules.h"
#include "environment/ci.h"
#include "environment/git.h"
#include "environment/machine.h"
#include "measure/collect.h"
#include "measure/explain.h"
#include "rehearse/sameness.h"
#include "rehearse/validate.h"
#include "session/novelty.h"
#include "session/own_builds.h"
#include "session/resume.h"
#include <math.h>

/* Naming a cause unasked may take this long, or as long as the measuring did. */
#define LEAST_SECONDS_FOR_CAUSES 10.0

/* A program can hold its checkout's path, and the length of that moves a count. A driver keeps the path out of what it
 * builds, and gains more from files that keep their times. */
static bool needs_a_twin(const struct session *session)
{
    guint plain = 0, count = session->workspace->benchmarks->len;
    for (guint i = 0; i < count; i++)
        plain += !workspace_benchmark(session->workspace, i)->recipe->harness;
    return plain == count || (plain > 0 && session->counter);
}

static built_side *place_base(const struct session *session, GError **error)
{
    const struct side_settings *settings = suite_side(session->workspace->suite, BASE);
    if (!session->base_ref)
        return side_in_directory(session->workspace, settings, session->base_directory ? session->base_directory : ".");
    g_autofree char *commit = (session->is_exact ? git_resolve : git_merge_base)(session->base_ref, error);

    built_side *base = commit ? (needs_a_twin(session) ? side_at_commit_as_twin : side_at_commit_lastingly)(
                                    session->workspace, settings, commit, error)
                              : NULL;
    if (!base)
        g_prefix_error(error, "--base-%s %s: ", session->is_exact ? "commit" : "ref", session->base_ref);
    return base;
}

static char *label_of(const struct session *session, const built_side *side)
{
    const char *place = session->base_ref ? session->base_ref : session->base_directory;
    const suite *stated = session->workspace->suite;
    string_list variables = side->settings->variables;
    if (suite_side(stated, BASE)->command)
        return g_strdup(side->settings->command);
    g_autofree char *named = session->base_ref && side_is_base(side) ? git_resolve(session->base_ref, NULL) : NULL;
    g_autofree char *used = named ? git(side->root, NULL, "rev-parse", "HEAD", NULL) : NULL;
    if (g_strcmp0(named, used) != 0)
        return g_strconcat("the merge base with ", place, NULL);
    if (place && (side_is_base(side) || stated->sides->len == 2))
        return g_strdup(side_is_base(side) ? place : "the working tree");
    return variables && *variables && stated->sides->len == 2 ? g_strjoinv(" ", (char **)variables)
                                                              : g_strdup(side->settings->name);
}

static void describe_commits(built_side *const *all, sides *both)
{
    if (g_str_equal(all[BASE]->root, all[CANDIDATE]->root)) {
        ci_describe_pull_request(both);
        return;
    }
    g_autofree char *base = git(all[BASE]->root, NULL, "rev-parse", "--verify", "HEAD", NULL);
    g_autofree char *head = git(all[CANDIDATE]->root, NULL, "rev-parse", "--verify", "HEAD", NULL);
    sides_set_ci(both, "head_sha", head);
    ci_describe_pull_request(both);
    sides_set_ci(both, "base_sha", base);
    results_describe(both->base, CONTEXT_COMMIT, base);
    results_describe(both->candidate, CONTEXT_COMMIT, g_tree_lookup(both->ci, "head_sha"));
}

static void describe_overlay(const built_side *base, results *side)
{
    string_list paths = base->workspace->suite->from_candidate;
    g_autofree char *list = paths ? g_strjoinv("; ", (char **)paths) : NULL;
    if (list && base->tree)
        remark(side->notes, "the base ran with these paths from the candidate: %s", list);
    else if (list && !same_file(base->root, base->workspace->home))
        remark(side->warnings,
               "from-candidate was not applied, since benchgate copies nothing into a --base-dir. Copy %s there "
               "yourself, or use --base-ref.",
               list);
}

/* A harness spells the machine in its own way, and a side on which it did not run must not seem to differ. */
static void describe_machine(sides *both, size_t index)
{
    for (string_list key = (const char *[]){CONTEXT_CPU, CONTEXT_CPU_COUNT, CONTEXT_PLATFORM, NULL}; *key; key++)
        results_describe(results_of_side(both, index), *key,
                         results_context(index == BASE ? both->candidate : both->base, *key));
    machine_describe(results_of_side(both, index));
}

static void describe(const struct session *session, built_side *const *all, size_t count, sides *both)
{
    for (size_t i = 0; i < count; i++) {
        g_autofree char *label = label_of(session, all[i]);
        if (i == BASE)
            text_replace(&both->base_label, label);
        else
            sides_label_candidate(both, i - CANDIDATE, label);
        if (i != BASE && !session->validate_only)
            warn_if_sides_are_one(all[BASE], all[i], results_of_side(both, i)->warnings);
        describe_machine(both, i);
        if (session->is_shard)
            g_array_append_vals(results_of_side(both, i)->shards, &session->selection->shard, 1);
    }
    describe_overlay(all[BASE], both->candidate);
    describe_commits(all, both);
    both->may_be_empty = session->is_shard && both->candidate->series->len == 0;
}

static bool load_saved(const struct session *session, sides **saved, GError **error)
{
    if (!session->resume)
        return true;
    *saved = resume_load(session->save, session->workspace->suite->sides->len, error);
    if (!*saved && !*error)
        log_line("%s holds no session yet, so this one starts it", session->save);
    return !*error;
}

static GPtrArray *place_sides(const struct session *session, GError **error)
{
    struct workspace *workspace = session->workspace;
    built_side *base = place_base(session, error);
    if (!base)
        return NULL;
    g_autoptr(GPtrArray) placed = g_ptr_array_new_with_free_func((GDestroyNotify)side_free);
    g_ptr_array_add(placed, base);
    select_deleted(workspace, session->selection, base->root);
    side_catch_up(base);
    use_own_builds(base);
    find_new_benchmarks(base);
    if (!overlay_from_candidate(workspace, base->tree, error) ||
        (base->tree && !submodules_check_updated(base->users_top, base->top, error)))
        return NULL;
    for (guint i = CANDIDATE; i < workspace->suite->sides->len; i++)
        g_ptr_array_add(placed, side_in_directory(workspace, suite_side(workspace->suite, i), "."));
    for (guint i = 0; i < placed->len; i++) {
        built_side *side = placed->pdata[i];
        side->is_lasting = true;
        if (i != BASE && base->tree)
            text_replace(&side->top, base->users_top);
    }
    return g_steal_pointer(&placed);
}

static sides *measure_sides(const struct session *session, built_side *const *all, size_t count, const sides *saved,
                            GError **error)
{
    struct timer timer = timer_of_processes(session->reading, session->wishes.plain_wall);
    struct measuring request = {all,
                                count,
                                &timer,
                                session->schedule,
                                session->settings,
                                session->wishes,
                                session->counter,
                                session->prefers_counts,
                                session->validate_only,
                                session->explaining.is_in_budget ? session->explaining.seconds : 0};
    g_autoptr(lineup) lined_up = lineup_new(&request);
    if (session->save && !resume_prepare(lined_up, all, count, saved, error))
        return NULL;
    g_autoptr(sides) both = measure_lineup(&request, lined_up, error);
    if (both && saved)
        resume_carry_over(lined_up, saved, both);
    if (both && session->selection->filters && !session->is_shard && both->candidate->series->len == 0 &&
        !interrupted()) {
        error_set(error, ERROR_INVALID, "--filter matches no benchmark, and no row that a harness reports");
        return NULL;
    }
    return g_steal_pointer(&both);
}

sides *session_run(const struct session *session, GError **error)
{
    g_autoptr(sides) saved = NULL;
    g_autoptr(GPtrArray) placed = load_saved(session, &saved, error) ? place_sides(session, error) : NULL;
    built_side *const *all = placed ? (built_side *const *)placed->pdata : NULL;
    if (!all || !build_sides(all, placed->len, error))
        return NULL;
    validate_sides(all, placed->len, session->validate_only);
    double start = seconds_now();
    sides *both = measure_sides(session, all, placed->len, saved, error);
    if (!both)
        return NULL;
    describe(session, all, placed->len, both);
    struct explaining explaining = session->explaining;
    double spent = seconds_now() - start;
    if (explaining.is_in_budget)
        explaining.seconds =
            fmin(fmax(explaining.seconds, session->schedule.budget - spent), fmax(LEAST_SECONDS_FOR_CAUSES, spent));
    if (explaining.seconds > 0)
        explain_sides(all, both, session->settings, explaining.suspects, explaining.seconds);
    return both;
}

static bool add_listed_rows(struct workspace *workspace, GPtrArray *names, GError **error)
{
    g_autoptr(built_side) side = side_in_directory(workspace, suite_side(workspace->suite, CANDIDATE), ".");
    side->is_lasting = true;
    if (!build_sides(&side, 1, error))
        return false;
    g_autoptr(GPtrArray) batches = batches_of(&side, 1, NULL);
    for (guint i = 0; i < batches->len; i++) {
        const struct batch *batch = batches->pdata[i];
        const struct batch_side *listed = &batch->sides[0];
        if (listed->status.kind == SERIES_FAILED)
            return refuse(error, "%s: %s", batch->benchmark->name, listed->status.cause);
        for (guint j = 0; listed->rows && j < listed->rows->len; j++)
            g_ptr_array_add(names, g_strdup(((const struct row *)listed->rows->pdata[j])->name));
    }
    return true;
}

GPtrArray *session_list(struct workspace *workspace, GError **error)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    bool has_drivers = false;
    for (guint i = 0; i < workspace->benchmarks->len; i++) {
        struct benchmark *benchmark = workspace_benchmark(workspace, i);
        benchmark->is_left_out = !benchmark->recipe->harness;
        has_drivers |= !benchmark->is_left_out;
        if (benchmark->is_left_out)
            g_ptr_array_add(names, g_strdup(benchmark->name));
    }
    return !has_drivers || add_listed_rows(workspace, names, error) ? g_steal_pointer(&names) : NULL;
}
