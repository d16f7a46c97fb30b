#include "measure/count.h"

#include <math.h>
#include <string.h>

#include "base/interrupt.h"
#include "base/progress.h"
#include "base/text.h"
#include "build/execute.h"
#include "build/inputs.h"
#include "measure/count_runs.h"

/* Counting goes on until a side's error is this small a part of the threshold. */
#define ERROR_PER_THRESHOLD 0.1
/* Counts that vary by less need no more than the fewest runs. */
#define STEADY 0.0005
/* Counts that vary by more are no more precise than times, and probably follow the clock. */
#define ERRATIC 0.05
/* Fixed work takes at least this many times longer under valgrind. */
#define LEAST_SLOWDOWN 1.5
#define BUDGET_SHARE 0.5
enum { FEWEST_RUNS = 3, MOST_RUNS = 30 };

/* One benchmark's builds that are being counted. */
struct tally {
    GPtrArray *builds;
    size_t environment_size;
    double native_seconds, counted_seconds; /* of CPU time, for the last build */
    bool is_open;
};

static struct series *count_of(const struct build *build)
{
    return results_find(build->counts, build->benchmark->name, NULL, METRIC_INSTRUCTIONS);
}

bool has_counts(built_side *const *all, size_t count, size_t benchmark)
{
    bool any = false;
    for (size_t i = 0; i < count; i++) {
        const struct build *build = side_build(all[i], benchmark);
        if (build_is_sound(build) && !count_of(build))
            return false;
        any |= build_is_sound(build);
    }
    return any;
}

static void give_up(struct tally *tally, const char *reason)
{
    tally->is_open = false;
    for (guint i = 0; i < tally->builds->len; i++) {
        struct build *build = tally->builds->pdata[i];
        struct series *series = count_of(build);
        if (series) {
            g_hash_table_remove(build->counts->index, series);
            g_ptr_array_remove(build->counts->series, series);
            series_free(series);
        }
        if (i + 1 == tally->builds->len && !interrupted())
            remark(build->counts->warnings, "%s was timed, not counted: %s.", build->benchmark->name, reason);
    }
}

/* The first run fills caches, such as Python's bytecode. A failure is left for the timing to report. */
static bool warm_up(struct tally *tally)
{
    for (guint i = 0; i < tally->builds->len; i++) {
        struct build *build = tally->builds->pdata[i];
        g_autoptr(execution) run = execute(build, &(struct run_order){.output = OUTPUT_DISCARD}, build->notes);
        if (run->failure)
            return false;
        tally->native_seconds = run->child->measured.cpu_seconds;
    }
    return true;
}

static struct tally open_tally(built_side *const *all, size_t count, size_t benchmark)
{
    struct tally tally = {.builds = g_ptr_array_new()};
    const struct recipe *recipe = side_build(all[0], benchmark)->benchmark->recipe;
    for (size_t i = 0; recipe->command && !inputs_are_same(all, count, benchmark) && i < count; i++) {
        struct build *build = side_build(all[i], benchmark);
        tally.environment_size = MAX(tally.environment_size, environment_size(build));
        if (build_is_sound(build) && !build->benchmark->is_left_out && !count_of(build))
            g_ptr_array_add(tally.builds, build);
    }
    if (recipe->read)
        give_up(&tally, "a harness runs for a fixed time, so its count would mean nothing");
    else if (recipe->service)
        give_up(&tally, "a count would leave out the work of its service");
    else
        tally.is_open = tally.builds->len > 0 && warm_up(&tally);
    return tally;
}

static void record(struct tally *tally, const struct count_run *run, struct build *build, const struct counter *tool)
{
    if (run->failure) {
        g_autofree char *reason = g_strdup_printf("it failed under the counter (%s)", run->failure);
        give_up(tally, reason);
        return;
    }
    build_add_count(build, METRIC_INSTRUCTIONS, "instructions", run->instructions);
    /* Counts of two tools are then incomparable, in files and histories too. */
    text_replace(&count_of(build)->workload, tool->is_hardware ? "counted by the CPU" : "counted by valgrind");
    tally->counted_seconds = run->cpu_seconds;
}

static bool play_round(GArray *tallies, const struct counter *tool, unsigned round)
{
    g_autoptr(GArray) runs = g_array_new(FALSE, FALSE, sizeof(struct count_run));
    g_autoptr(GPtrArray) owners = g_ptr_array_new(), builds = g_ptr_array_new();
    for (guint i = 0; i < tallies->len; i++) {
        struct tally *tally = &g_array_index(tallies, struct tally, i);
        for (guint j = 0; tally->is_open && j < tally->builds->len; j++) {
            g_array_append_vals(
                runs, &(struct count_run){tally->builds->pdata[j], .environment_size = tally->environment_size}, 1);
            g_ptr_array_add(owners, tally);
            g_ptr_array_add(builds, tally->builds->pdata[j]);
        }
    }
    count_runs((void *)runs->data, runs->len, tool, round);
    for (guint i = 0; i < runs->len; i++) {
        struct tally *tally = owners->pdata[i];
        if (tally->is_open)
            record(tally, &g_array_index(runs, struct count_run, i), builds->pdata[i], tool);
        g_free(g_array_index(runs, struct count_run, i).failure);
    }
    return runs->len > 0;
}

static void review(struct tally *tally, const struct counter *tool, const struct schedule *schedule,
                   const policy *settings, unsigned runs)
{
    double spread = 0, threshold = INFINITY;
    for (guint i = 0; i < tally->builds->len; i++) {
        const struct series *series = count_of(tally->builds->pdata[i]);
        spread = fmax(spread, deviation(series_samples(series).values, runs) / series_median(series));
        threshold = fmin(threshold, policy_for(settings, series).threshold);
    }
    bool kept_its_time = !tool->is_hardware && tally->native_seconds > tool->seconds_to_start / 4 &&
                         tally->counted_seconds - 2 * tool->seconds_to_start < LEAST_SLOWDOWN * tally->native_seconds;
    if (spread > ERRATIC || (spread > STEADY && kept_its_time))
        give_up(tally, "its count varies as if it ran for a fixed time, and so would mean nothing");
    else if (spread / sqrt(runs) <= ERROR_PER_THRESHOLD * threshold &&
             (spread <= STEADY || runs >= schedule->min_rounds))
        tally->is_open = false;
}

static void note_unlike_paths(built_side *const *all, size_t count, size_t benchmark)
{
    for (size_t i = CANDIDATE; i < count; i++) {
        struct series *series = count_of(side_build(all[i], benchmark));
        if (series && strlen(all[i]->root) != strlen(all[BASE]->root))
            series_note(series, "the sides' paths differ in length, which can move a count a little");
    }
}

void count_sides(built_side *const *all, size_t count, const struct counter *tool, const struct schedule *schedule,
                 const policy *settings)
{
    double deadline = seconds_now() + BUDGET_SHARE * schedule->budget;
    g_autoptr(GArray) tallies = g_array_new(FALSE, FALSE, sizeof(struct tally));
    for (guint i = 0; i < all[0]->builds->len; i++) {
        struct tally tally = open_tally(all, count, i);
        g_array_append_val(tallies, tally);
    }
    for (unsigned runs = 0; runs < MIN(schedule->max_rounds, MOST_RUNS) && !interrupted(); runs++) {
        if ((runs >= FEWEST_RUNS && seconds_now() > deadline) || !play_round(tallies, tool, runs))
            break;
        for (guint i = 0; runs + 1 >= FEWEST_RUNS && i < tallies->len; i++)
            if (g_array_index(tallies, struct tally, i).is_open)
                review(&g_array_index(tallies, struct tally, i), tool, schedule, settings, runs + 1);
    }
    for (guint i = 0; i < tallies->len; i++) {
        note_unlike_paths(all, count, i);
        g_ptr_array_unref(g_array_index(tallies, struct tally, i).builds);
    }
    progress_end();
}
