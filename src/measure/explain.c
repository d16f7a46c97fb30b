#include "measure/explain.h"

#include <math.h>

#include "base/error.h"
#include "base/interrupt.h"
#include "base/progress.h"
#include "base/text.h"
#include "measure/open_rows.h"
#include "measure/profilers.h"
#include "profile/difference.h"

/* Callgrind is about this many times slower than the program. */
#define CALLGRIND_SLOWDOWN 40
/* Sampling goes on until its causes cover this much of the growth. */
#define ENOUGH_EXPLAINED 0.7
enum { EXACT_TAKES = 2, FEWEST_SAMPLED_TAKES = 3 };

struct inquiry {
    const struct build *builds[2];
    const struct finding *finding;
    const char *open_names;
    double deadline;
};

bool is_explainable(const struct finding *finding)
{
    const struct series *series = finding->match.candidate;
    return !finding->obstacle && finding->evidence.logarithmic && finding->evidence.shift > 0 &&
           (unit_is_timed(series->unit) || g_str_equal(series->metric, METRIC_INSTRUCTIONS));
}

static bool take_both(const struct inquiry *inquiry, enum profiler which, struct takes *takes, GPtrArray *owned,
                      GError **error)
{
    for (size_t turn = 0; turn < 2; turn++) {
        size_t side = (turn + takes->count) % 2;
        double left = inquiry->deadline - seconds_now();
        progress_update(0, left, "explaining %.40s with %s", inquiry->finding->match.candidate->name,
                        profiler_name(which));
        if (left <= 0)
            return refuse(error, "the time for explaining ran out; raise --explain-budget");
        if (!(takes->of[side][takes->count] =
                  profile_once(which, inquiry->builds[side], inquiry->open_names, left, error)))
            return false;
        g_ptr_array_add(owned, takes->of[side][takes->count]);
    }
    takes->count++;
    return true;
}

static char *why_no_cause(const struct takes *takes, enum profiler which)
{
    double growth = takes_mean_total(takes, 1) / takes_mean_total(takes, 0) - 1;
    if (which == PROFILER_CALLGRIND && takes->is_fixed_work)
        return g_strdup_printf(
            "the profile does not account for the slowdown: the instructions changed by %+.1f%%, and "
            "no function stands out, so look for waiting, cache misses or lost parallelism",
            100 * growth);
    return g_strdup("the profile does not account for the slowdown: no function grew by more than the profile's noise, "
                    "so look for waiting, or for a small change in many places");
}

static double share_explained(const explanation *found)
{
    double sum = 0;
    for (guint i = 0; i < found->causes->len; i++)
        sum += g_array_index(found->causes, struct cause, i).share;
    return sum;
}

static explanation *compare_takes(const struct inquiry *inquiry, enum profiler which, const struct takes *takes)
{
    explanation *found = explanation_new(profiler_name(which), profiler_unit(which));
    draw_flame(takes, find_causes(takes, exp(inquiry->finding->evidence.shift), found), found);
    g_autofree char *remark = found->causes->len ? NULL : why_no_cause(takes, which);
    found->remark = explanation_keep(found, remark);
    return found;
}

/* NULL if there were too few takes to know the profile's noise. */
static explanation *ask(const struct inquiry *inquiry, enum profiler which, GError **error)
{
    g_autoptr(GPtrArray) owned = g_ptr_array_new_with_free_func((GDestroyNotify)profile_free);
    struct takes takes = {.is_fixed_work = !inquiry->builds[0]->benchmark->recipe->read};
    bool is_exact = which == PROFILER_CALLGRIND && takes.is_fixed_work;
    explanation *found = NULL;
    while (takes.count < MOST_TAKES && take_both(inquiry, which, &takes, owned, found ? NULL : error)) {
        if (takes.count < EXACT_TAKES)
            continue;
        explanation_unref(found);
        found = compare_takes(inquiry, which, &takes);
        if (is_exact ? found->causes->len > 0 || takes.count > EXACT_TAKES
                     : takes.count >= FEWEST_SAMPLED_TAKES && share_explained(found) >= ENOUGH_EXPLAINED)
            break;
    }
    return found;
}

/* A harness picks its own iteration counts, and under callgrind would mostly show its start. */
static bool suits_callgrind(const struct inquiry *inquiry)
{
    const struct evidence *evidence = &inquiry->finding->evidence;
    double seconds = g_str_equal(inquiry->finding->match.candidate->unit, "s")
                         ? CALLGRIND_SLOWDOWN * EXACT_TAKES * (evidence->base_value + evidence->candidate_value)
                         : 0;
    return !inquiry->builds[0]->benchmark->recipe->read && seconds < inquiry->deadline - seconds_now();
}

static bool is_installed(enum profiler which)
{
    g_autofree char *path = g_find_program_in_path(which == PROFILER_PERF ? "perf" : "valgrind");
    return which == PROFILER_OWN || path;
}

static explanation *unexplained(const char *reason)
{
    explanation *none = explanation_new(NULL, NULL);
    none->remark = explanation_keep(none, reason);
    return none;
}

static explanation *inquire(const struct inquiry *inquiry)
{
    bool has_own = inquiry->builds[0]->benchmark->recipe->profile, callgrind_first = suits_callgrind(inquiry);
    if (!has_own && inquiry->builds[0]->benchmark->recipe->service)
        return unexplained(
            "not explained: the built-in profilers do not see the service; give the benchmark a profile command");
    enum profiler order[] = {has_own           ? PROFILER_OWN
                             : callgrind_first ? PROFILER_CALLGRIND
                                               : PROFILER_PERF,
                             callgrind_first ? PROFILER_PERF : PROFILER_CALLGRIND};
    g_autoptr(explanation) without_causes = NULL;
    g_autofree char *failure = NULL;
    for (size_t i = 0; i < (has_own ? 1 : G_N_ELEMENTS(order)) && (callgrind_first || !without_causes); i++) {
        g_autoptr(GError) error = NULL;
        g_autoptr(explanation) found = is_installed(order[i]) ? ask(inquiry, order[i], &error) : NULL;
        if (found && found->causes->len > 0)
            return g_steal_pointer(&found);
        if (found && !without_causes)
            without_causes = g_steal_pointer(&found);
        if (error && !failure)
            failure = g_strdup_printf("not explained: %s: %s", profiler_name(order[i]), error->message);
    }
    if (without_causes)
        return g_steal_pointer(&without_causes);
    return unexplained(
        failure ? failure : "not explained: install valgrind or linux-perf, or give the benchmark a profile command");
}

static bool find_builds(const built_side *base, const built_side *changed, struct inquiry *inquiry)
{
    const struct series *series = inquiry->finding->match.candidate;
    const char *name = series->design && series->design->benchmark ? series->design->benchmark : series->name;
    for (guint i = 0; i < base->builds->len; i++) {
        inquiry->builds[0] = side_build(base, i);
        inquiry->builds[1] = side_build(changed, i);
        if (g_str_equal(inquiry->builds[0]->benchmark->name, name))
            return true;
    }
    return false;
}

void explain_finding(const built_side *base, const built_side *changed, const struct finding *finding,
                     results *candidate, double deadline)
{
    struct inquiry inquiry = {.finding = finding, .deadline = deadline};
    if (!is_explainable(finding) || interrupted() || !find_builds(base, changed, &inquiry))
        return;
    const struct series *subject = finding->match.candidate;
    GHashTable *names = g_hash_table_new(g_str_hash, g_str_equal);
    g_hash_table_add(names, subject->name);
    struct open_rows rows = {0};
    open_rows_narrow(&rows, names, candidate, inquiry.builds[0]->benchmark->recipe->read);
    inquiry.open_names = rows.pattern;
    struct series *series = results_find(candidate, subject->name, subject->qualifiers, subject->metric);
    explanation_unref(series->explanation);
    series->explanation = inquire(&inquiry);
    open_rows_clear(&rows);
    progress_end();
}

static int compare_findings(const void *left, const void *right)
{
    const struct finding *a = *(const struct finding *const *)left, *b = *(const struct finding *const *)right;
    if (a->suspect != b->suspect)
        return a->suspect - b->suspect;
    return (a->evidence.shift < b->evidence.shift) - (a->evidence.shift > b->evidence.shift);
}

void explain_sides(built_side *const *all, sides *both, const policy *settings, double seconds)
{
    g_autoptr(judgement) judged = judge(both, settings, NULL);
    g_autoptr(GPtrArray) slower = g_ptr_array_new();
    for (guint i = 0; i < judged->findings->len; i++) {
        struct finding *finding = judgement_at(judged, i);
        if (finding->gated && (finding->verdict == BENCHGATE_REGRESSION || finding->suspect) && is_explainable(finding))
            g_ptr_array_add(slower, finding);
    }
    g_ptr_array_sort(slower, compare_findings);
    double end = seconds_now() + seconds;
    for (guint i = 0; i < slower->len; i++) {
        const struct finding *finding = slower->pdata[i];
        /* No row but the last may take more than half of what is left. */
        double deadline = i + 1 < slower->len ? (seconds_now() + end) / 2 : end;
        explain_finding(all[BASE], all[CANDIDATE + finding->candidate_index], finding,
                        sides_candidate(both, finding->candidate_index), deadline);
    }
}
