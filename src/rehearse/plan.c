#include "rehearse/plan.h"

#include "base/text.h"
#include "build/execute.h"
#include "environment/variables.h"

static bool has_a_sound_candidate(const struct batch *batch)
{
    for (size_t i = CANDIDATE; i < batch->side_count; i++)
        if (batch->sides[i].status.kind == SERIES_MEASURED)
            return true;
    return false;
}

/* Each would read whichever results were written last, and the sides would look alike. */
static bool write_one_file(const struct batch *batch)
{
    const struct recipe *recipe = batch->benchmark->recipe;
    if (!recipe->read || is_stream_name(recipe->read))
        return false;
    g_autoptr(GHashTable) paths = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (size_t i = 0; i < batch->side_count; i++) {
        const struct build *build = batch->sides[i].build;
        g_hash_table_add(paths, variables_path(recipe->read, build->environment,
                                               recipe->isolate ? build->scratch : build_root(build)));
    }
    return g_hash_table_size(paths) < batch->side_count;
}

/* The key `inputs` adds to the footprint, and vouches for what a trace cannot show. */
static bool can_be_skipped(const struct batch *batch, const struct rehearsal *seen)
{
    const char *digest = batch->sides[BASE].build->inputs_digest;
    for (size_t i = CANDIDATE; i < batch->side_count; i++)
        if (g_strcmp0(batch->sides[i].build->inputs_digest, digest) != 0)
            return false;
    return seen->is_same && (batch->benchmark->recipe->inputs ? digest != NULL : !seen->incomplete);
}

static void plan_overlap(const struct batch *batch, struct wishes wishes, const struct rehearsal *seen,
                         struct plan *plan)
{
    const struct recipe *recipe = batch->benchmark->recipe;
    if (wishes.duet == CHOICE_NO || recipe->duet == CHOICE_NO)
        return;
    const char *clash = recipe->service ? "its service runs for one side at a time"
                        : write_one_file(batch)
                            ? "the sides write their results to one file; put $BIN or $SIDE in its name"
                            : text_intern(seen->clash);
    bool is_vouched_for = wishes.duet == CHOICE_YES || recipe->duet == CHOICE_YES;
    plan->may_overlap = !clash && (!seen->incomplete || is_vouched_for);
    plan->is_self_contained = seen->is_self_contained && !seen->incomplete;
    if (wishes.plain_wall)
        return;
    /* A JVM that finds one CPU picks another garbage collector. */
    plan->timing = !plan->may_overlap ? TIMING_TURNS : seen->runs_a_jvm ? TIMING_RELAY : TIMING_DUET;
    plan->suits_a_duet = !plan->may_overlap && !clash;
    plan->why_in_turns = plan->suits_a_duet && !seen->was_refused ? text_intern(seen->incomplete) : clash;
}

static void plan_timing(const struct batch *batch, struct wishes wishes, const struct rehearsal *seen,
                        struct plan *plan)
{
    const struct recipe *recipe = batch->benchmark->recipe;
    if (!recipe_has_runs(recipe) || batch->benchmark->is_left_out || (recipe->harness && !has_a_sound_candidate(batch)))
        return;
    plan->timing = seen && !wishes.skips_nothing && can_be_skipped(batch, seen) ? TIMING_SKIP : TIMING_TURNS;
    if (seen && plan->timing != TIMING_SKIP)
        plan_overlap(batch, wishes, seen, plan);
}

static void plan_counting(const struct batch *batch, bool takes_iterations, struct plan *plan)
{
    if (batch->benchmark->recipe->service)
        plan->why_not_counted = "a count would leave out the work of its service";
    else if (plan->times_the_command)
        plan->counting = COUNTING_PROCESS;
    else if (takes_iterations && !batch->is_group)
        plan->counting = COUNTING_ITERATIONS;
    else if (batch->benchmark->harness->loop)
        plan->counting = COUNTING_LOOP;
    else
        plan->why_not_counted = "a harness runs for a fixed time, so its count would mean nothing";
}

static void plan_profiling(const struct benchmark *benchmark, struct plan *plan)
{
    if (benchmark->recipe->profile)
        plan->profiling = PROFILING_OWN;
    else if (benchmark->recipe->service)
        plan->why_not_profiled = "the built-in profilers do not see the service; give the benchmark a profile command";
    else
        plan->profiling = benchmark->harness->profiler ? PROFILING_RUNTIME : PROFILING_NATIVE;
}

struct plan plan_for(const struct batch *batch, struct wishes wishes, const struct rehearsal *seen)
{
    struct plan plan = {.times_the_command = !recipe_reports_rows(batch->benchmark->recipe)};
    bool takes_iterations = batch->benchmark->recipe->harness, starts_slowly = false;
    for (size_t i = 0; i < batch->side_count; i++) {
        const struct program *program = batch->sides[i].program;
        takes_iterations &= !program || program->takes_iterations;
        starts_slowly |= program && program->slow_to_start;
    }
    unsigned stated = batch->benchmark->recipe->layouts;
    plan.layouts = wishes.layouts == 1 || !stated ? (wishes.layouts ? wishes.layouts : USUAL_LAYOUTS) : stated;
    plan.has_helper_threads = batch->benchmark->harness->profiler;
    plan.is_sized = takes_iterations && !starts_slowly && !batch->is_group;
    plan_timing(batch, wishes, seen, &plan);
    plan_counting(batch, takes_iterations, &plan);
    plan_profiling(batch->benchmark, &plan);
    return plan;
}
