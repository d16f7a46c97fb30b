#include "measure/explain.h"

#include <math.h>

#include "base/error.h"
#include "base/interrupt.h"
#include "measure/open_rows.h"
#include "measure/profilers.h"
#include "measure/rounds.h"
#include "profile/difference.h"

/* Callgrind is about this many times slower than the program. */
#define CALLGRIND_SLOWDOWN 40
/* Sampling goes on until its causes cover this much of the growth. */
#define ENOUGH_EXPLAINED 0.7
/* For which a driver runs a row under a profiler. */
#define PROFILED_SECONDS 0.4
enum { EXACT_TAKES = 2, FEWEST_SAMPLED_TAKES = 3, MOST_PROFILERS = 2 };

#define SAME_WORK 0.01
#define REACH_OF_LAYOUT 0.35
#define OUT_OF_TIME "not explained: the time for explaining ran out; raise --explain-budget"

/* One row that is being explained. */
struct inquiry {
    struct task task;
    const struct finding *finding;
    const struct batch *batch;
    struct plan plan;
    size_t sides[2];
    GPtrArray *rows[2];
    enum profiler profilers[MOST_PROFILERS]; /* the second is tried if the first finds nothing */
    size_t profiler_count, tried;
    struct takes takes; /* of the present profiler */
    explanation *found;
    char *failure;
};

bool is_explainable(const struct finding *finding)
{
    const struct series *series = finding->match.candidate;
    return !finding->obstacle && finding->evidence.logarithmic && finding->evidence.shift > 0 &&
           (unit_is_timed(series->unit) || g_str_equal(series->metric, METRIC_INSTRUCTIONS));
}

static char *why_no_cause(const struct inquiry *inquiry, enum profiler which)
{
    const struct takes *takes = &inquiry->takes;
    double growth = takes_mean_total(takes, 1) / takes_mean_total(takes, 0) - 1;
    const struct evidence *evidence = &inquiry->finding->evidence;
    if (which == PROFILER_CALLGRIND && takes->is_fixed_work && fabs(growth) < SAME_WORK && !evidence->readings.layout &&
        evidence->shift < log1p(REACH_OF_LAYOUT))
        return g_strdup_printf("the instructions changed by only %+.1f%%, and it was measured only as built, so the "
                               "layout of its code in memory is a likely cause; else look for waiting or cache misses",
                               100 * growth);
    if (which == PROFILER_CALLGRIND && takes->is_fixed_work)
        return g_strdup_printf(
            "the profile does not account for the slowdown: the instructions changed by %+.1f%%, and "
            "no function stands out, so look for waiting, cache misses or lost parallelism",
            100 * growth);
    if (takes->count < MOST_TAKES) /* unless a further take replaces this */
        return g_strdup(OUT_OF_TIME);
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

static const struct harness *harness_of(const struct inquiry *inquiry)
{
    return inquiry->batch->benchmark->harness;
}

static void drop_takes(struct takes *takes)
{
    for (; takes->count > 0; takes->count--)
        for (size_t side = 0; side < 2; side++)
            profile_free(takes->of[side][takes->count - 1]);
}

static void try_the_next_profiler(struct inquiry *inquiry)
{
    drop_takes(&inquiry->takes);
    /* A harness picks its own iteration counts, so callgrind cannot see in it what perf did not. */
    if (++inquiry->tried == inquiry->profiler_count || (inquiry->found && inquiry->profilers[0] == PROFILER_PERF))
        task_close(&inquiry->task, STOP_UNKNOWN);
}

static void compare_takes(struct inquiry *inquiry)
{
    enum profiler which = inquiry->profilers[inquiry->tried];
    const struct takes *takes = &inquiry->takes;
    g_autoptr(explanation) found =
        explanation_new(profiler_name(which, harness_of(inquiry)), profiler_unit(which, harness_of(inquiry)));
    draw_flame(takes, find_causes(takes, exp(inquiry->finding->evidence.shift), found), found);
    g_autofree char *remark = found->causes->len ? NULL : why_no_cause(inquiry, which);
    found->remark = explanation_keep(found, remark);
    if (found->causes->len > 0 || !inquiry->found || (inquiry->tried == 0 && inquiry->found->causes->len == 0)) {
        explanation_unref(inquiry->found);
        inquiry->found = explanation_ref(found);
    }
    bool is_exact = which == PROFILER_CALLGRIND && takes->is_fixed_work;
    bool is_last = takes->count == (is_exact ? EXACT_TAKES + 1 : MOST_TAKES);
    bool suffices =
        is_exact || is_last || (takes->count >= FEWEST_SAMPLED_TAKES && share_explained(found) >= ENOUGH_EXPLAINED);
    if (suffices && inquiry->found->causes->len > 0)
        task_close(&inquiry->task, STOP_UNKNOWN);
    else if (is_last)
        try_the_next_profiler(inquiry);
}

static void take_both(const struct rounds *loop, struct inquiry *inquiry)
{
    enum profiler which = inquiry->profilers[inquiry->tried];
    struct profile_run runs[2];
    g_autoptr(GPtrArray) jobs = g_ptr_array_new();
    for (size_t turn = 0; turn < 2; turn++) {
        size_t side = (turn + inquiry->takes.count) % 2;
        const struct batch_side *listed = &inquiry->batch->sides[inquiry->sides[side]];
        runs[side] = (struct profile_run){
            .job.resource = inquiry->plan.may_overlap ? NULL : inquiry,
            .which = which,
            .build = listed->build,
            .request = {PURPOSE_PROFILE, listed->program, inquiry->rows[side], .seconds = PROFILED_SECONDS},
            .time_limit = fmax(rounds_seconds_left(loop), 1)};
        g_ptr_array_add(jobs, &runs[side]);
    }
    profile_runs(jobs, runs[0].build->side->workspace->jobs);
    const GError *error = runs[0].error ? runs[0].error : runs[1].error;
    if (error && !inquiry->failure && rounds_seconds_left(loop) > 0)
        inquiry->failure =
            g_strdup_printf("not explained: %s: %s", profiler_name(which, harness_of(inquiry)), error->message);
    bool failed = error != NULL;
    for (size_t side = 0; side < 2; side++) {
        if (failed)
            g_clear_pointer(&runs[side].taken, profile_free);
        inquiry->takes.of[side][inquiry->takes.count] = runs[side].taken;
        g_clear_error(&runs[side].error);
    }
    if (failed)
        try_the_next_profiler(inquiry);
    else if (++inquiry->takes.count >= EXACT_TAKES)
        compare_takes(inquiry);
}

static void play(struct rounds *loop, const GPtrArray *due)
{
    struct inquiry *inquiry = due->pdata[0];
    inquiry->task.rounds++;
    take_both(loop, inquiry);
}

static void add_if_installed(struct inquiry *inquiry, enum profiler which)
{
    g_autofree char *path = g_find_program_in_path(which == PROFILER_PERF ? "perf" : "valgrind");
    if (path)
        inquiry->profilers[inquiry->profiler_count++] = which;
}

/* A harness picks its own iteration counts, and under callgrind would mostly show its start. */
static bool suits_callgrind(const struct inquiry *inquiry, double seconds_left)
{
    const struct evidence *evidence = &inquiry->finding->evidence;
    double seconds = g_str_equal(inquiry->finding->match.candidate->unit, "s")
                         ? CALLGRIND_SLOWDOWN * EXACT_TAKES * (evidence->base_value + evidence->candidate_value)
                         : 0;
    return inquiry->plan.times_the_command && seconds < seconds_left;
}

/* The first take shows how long one is. */
static void begin(struct rounds *loop, struct task *task)
{
    struct inquiry *inquiry = (struct inquiry *)task;
    if (inquiry->plan.profiling == PROFILING_NATIVE) {
        bool callgrind_first = suits_callgrind(inquiry, rounds_seconds_left(loop));
        add_if_installed(inquiry, callgrind_first ? PROFILER_CALLGRIND : PROFILER_PERF);
        add_if_installed(inquiry, callgrind_first ? PROFILER_PERF : PROFILER_CALLGRIND);
    } else if (inquiry->plan.profiling != PROFILING_NONE) {
        inquiry->profilers[inquiry->profiler_count++] =
            inquiry->plan.profiling == PROFILING_OWN ? PROFILER_OWN : PROFILER_RUNTIME;
    }
    if (inquiry->profiler_count == 0) {
        inquiry->failure = g_strconcat("not explained: ",
                                       inquiry->plan.why_not_profiled
                                           ? inquiry->plan.why_not_profiled
                                           : "install valgrind or linux-perf, or give the benchmark a profile command",
                                       NULL);
        task_close(task, STOP_UNKNOWN);
        return;
    }
    double start = seconds_now();
    task->rounds++;
    take_both(loop, inquiry);
    task->seconds_per_round = task->fair_seconds = seconds_now() - start;
}

/* Each take was judged as it came. */
static void go_on(struct rounds *loop)
{
    for (guint i = 0; i < loop->tasks->len; i++) {
        struct task *task = loop->tasks->pdata[i];
        task->target = task->rounds + 1;
    }
}

static GPtrArray *rows_to_profile(const struct batch *batch, size_t side, const struct series *series,
                                  const results *known)
{
    const struct row *listed = batch_find_row(batch, side, series->name);
    if (listed) {
        GPtrArray *rows = g_ptr_array_new();
        g_ptr_array_add(rows, (void *)listed);
        return rows;
    }
    GHashTable *names = g_hash_table_new(g_str_hash, g_str_equal);
    g_hash_table_add(names, series->name);
    struct open_rows open = {0};
    open_rows_narrow(&open, names, known, batch->benchmark->recipe->read);
    GPtrArray *rows = g_steal_pointer(&open.filter);
    open_rows_clear(&open);
    return rows;
}

static struct inquiry *inquiry_for(const GPtrArray *batches, const struct finding *finding, const sides *both)
{
    struct inquiry *inquiry = g_new(struct inquiry, 1);
    *inquiry = (struct inquiry){.finding = finding, .sides = {BASE, CANDIDATE + finding->candidate_index}};
    for (guint i = 0; is_explainable(finding) && i < batches->len && !inquiry->batch; i++)
        if (batch_owns(batches->pdata[i], inquiry->sides[1], finding->match.candidate))
            inquiry->batch = batches->pdata[i];
    if (!inquiry->batch)
        return inquiry;
    inquiry->task.is_open = true;
    inquiry->plan = plan_for(inquiry->batch, (struct wishes){0}, NULL);
    inquiry->plan.may_overlap = finding->match.candidate->duet != NULL;
    inquiry->takes.is_fixed_work = inquiry->plan.times_the_command;
    inquiry->rows[0] = rows_to_profile(inquiry->batch, BASE, finding->match.base, both->base);
    inquiry->rows[1] = rows_to_profile(inquiry->batch, inquiry->sides[1], finding->match.candidate,
                                       sides_candidate(both, finding->candidate_index));
    return inquiry;
}

/* Frees the inquiry. */
static explanation *conclude(struct inquiry *inquiry)
{
    explanation *found = inquiry->found;
    if (!found && inquiry->batch && !interrupted()) {
        found = explanation_new(NULL, NULL);
        found->remark = explanation_keep(found, inquiry->failure ? inquiry->failure : OUT_OF_TIME);
    }
    drop_takes(&inquiry->takes);
    for (size_t side = 0; side < 2; side++)
        g_clear_pointer(&inquiry->rows[side], g_ptr_array_unref);
    g_free(inquiry->failure);
    g_free(inquiry);
    return found;
}

GPtrArray *explain_findings(built_side *const *all, const judgement *judged, const GPtrArray *findings, double seconds)
{
    g_autoptr(GPtrArray) batches = batches_of(all, 1 + sides_candidate_count(judged->both), judged->settings->renames),
                         inquiries = g_ptr_array_new();
    for (guint i = 0; i < findings->len; i++)
        g_ptr_array_add(inquiries, inquiry_for(batches, findings->pdata[i], judged->both));
    rounds_play(&(struct rounds){"explaining", inquiries, EXACT_TAKES, EXACT_TAKES, MOST_PROFILERS * MOST_TAKES,
                                 MOST_TAKES, 1, seconds_now() + seconds, .warm_up = begin, .play = play,
                                 .look = go_on});
    GPtrArray *found = g_ptr_array_new_with_free_func((GDestroyNotify)explanation_unref);
    for (guint i = 0; i < inquiries->len; i++)
        g_ptr_array_add(found, conclude(inquiries->pdata[i]));
    return found;
}

static int compare_findings(const void *left, const void *right)
{
    const struct finding *a = *(const struct finding *const *)left, *b = *(const struct finding *const *)right;
    if (a->suspect != b->suspect)
        return a->suspect - b->suspect;
    return (a->evidence.shift < b->evidence.shift) - (a->evidence.shift > b->evidence.shift);
}

void explain_sides(built_side *const *all, sides *both, const policy *settings, bool suspects, double seconds)
{
    g_autoptr(judgement) judged = judge(both, settings, NULL);
    g_autoptr(GPtrArray) slower = g_ptr_array_new(), subjects = g_ptr_array_new();
    for (size_t i = 0; i < judged->count; i++) {
        struct finding *finding = judgement_at(judged, i);
        if (finding->gated && (finding->verdict == BENCHGATE_REGRESSION || (suspects && finding->suspect)) &&
            is_explainable(finding))
            g_ptr_array_add(slower, finding);
    }
    if (slower->len == 0)
        return;
    g_ptr_array_sort(slower, compare_findings);
    g_autoptr(GPtrArray) found = explain_findings(all, judged, slower, seconds);
    for (guint i = 0; i < slower->len; i++) {
        const struct finding *finding = slower->pdata[i];
        g_ptr_array_add(subjects,
                        results_find_like(sides_candidate(both, finding->candidate_index), finding->match.candidate));
    }
    g_clear_pointer(&judged, judgement_free); /* it borrows the sides, which now change */
    for (guint i = 0; i < subjects->len; i++) {
        struct series *series = subjects->pdata[i];
        explanation_unref(series->explanation);
        series->explanation = explanation_ref(found->pdata[i]);
    }
}
