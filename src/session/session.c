#include "session/session.h"

#include "base/files.h"
#include "base/interrupt.h"
#include "base/log.h"
#include "base/text.h"
#include "build/building.h"
#include "checkout/overlay.h"
#include "environment/ci.h"
#include "environment/git.h"
#include "environment/machine.h"
#include "measure/collect.h"
#include "measure/explain.h"
#include "rehearse/sameness.h"
#include "rehearse/validate.h"
#include "session/novelty.h"
#include "session/resume.h"

static built_side *place_base(const struct session *session, GError **error)
{
    const struct side_settings *settings = suite_side(session->workspace->suite, BASE);
    if (!session->base_ref)
        return side_in_directory(session->workspace, settings, session->base_directory ? session->base_directory : ".");
    g_autofree char *commit = git_merge_base(session->base_ref, error);
    built_side *base = commit ? (session->counter ? side_at_commit_as_twin : side_at_commit)(session->workspace,
                                                                                             settings, commit, error)
                              : NULL;
    if (!base)
        g_prefix_error(error, "--base-ref %s: ", session->base_ref);
    return base;
}

static char *label_of(const struct session *session, const built_side *side)
{
    const char *place = session->base_ref ? session->base_ref : session->base_directory;
    const suite *stated = session->workspace->suite;
    string_list variables = side->settings->variables;
    if (suite_side(stated, BASE)->command)
        return g_strdup(side->settings->command);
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
    both->may_be_empty = session->workspace->benchmarks->len == 0;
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

sides *session_run(const struct session *session, GError **error)
{
    g_autoptr(sides) saved = NULL;
    built_side *base = load_saved(session, &saved, error) ? place_base(session, error) : NULL;
    if (!base)
        return NULL;
    g_autoptr(GPtrArray) placed = g_ptr_array_new_with_free_func((GDestroyNotify)side_free);
    g_ptr_array_add(placed, base);
    select_deleted(session->workspace, session->selection, base->root);
    side_catch_up(base);
    find_new_benchmarks(base);
    if (!overlay_from_candidate(base, error))
        return NULL;
    for (guint i = CANDIDATE; i < session->workspace->suite->sides->len; i++)
        g_ptr_array_add(placed, side_in_directory(session->workspace, suite_side(session->workspace->suite, i), "."));
    built_side *const *all = (built_side *const *)placed->pdata;

    build_sides(all, placed->len);
    validate_sides(all, placed->len, session->validate_only);
    struct instrument timer = timer_instrument(session->reading, session->plain_wall);
    struct measuring request = {all,
                                placed->len,
                                session->validate_only ? NULL : &timer,
                                session->schedule,
                                session->settings,
                                .duet = session->duet,
                                .is_resumable = session->save,
                                .counter = session->counter,
                                .prefers_counts = session->prefers_counts,
                                .resumed = saved};
    g_autoptr(sides) both = measure(&request, error);
    if (!both)
        return NULL;
    if (session->workspace->benchmarks->len > 0 && workspace_benchmark(session->workspace, 0)->wanted_rows &&
        both->candidate->series->len == 0 && !interrupted()) {
        error_set(error, ERROR_INVALID, "--filter matches no benchmark, and no row that a harness reports");
        return NULL;
    }
    describe(session, all, placed->len, both);
    if (session->seconds_to_explain > 0)
        explain_sides(all, both, session->settings, session->seconds_to_explain);
    return g_steal_pointer(&both);
}
