#include "run/measure.h"

#include <math.h>
#include <string.h>

#include "judge/judge.h"
#include "run/collect.h"
#include "run/execute.h"
#include "run/interrupt.h"
#include "run/progress.h"

enum { WARM_UP = 0 };
/* One environment variable can hold 128 KiB. */
#define LONGEST_OPEN_PATTERN (100 * KIB)

static bool is_contested(const struct benchmark *benchmark)
{
    return stage_is_sound(&benchmark->stages[BASE]) && stage_is_sound(&benchmark->stages[CANDIDATE]);
}

static bool holds_only_known_rows(const results *found, const results *known)
{
    for (guint i = 0; i < found->series->len; i++) {
        const struct series *series = results_at(found, i);
        if (!results_find(known, series->name, series->qualifiers, series->metric))
            return false;
    }
    return found->series->len > 0;
}

/* The next gated row, from `*index` on, that is still open and is not in `found`; or NULL. */
static const struct series *next_absent_row(const struct stage *stage, const results *found, guint *index)
{
    GHashTable *open_names = stage->benchmark->open_names;
    while (*index < stage->measured->series->len) {
        const struct series *series = results_at(stage->measured, (*index)++);
        bool is_due = series->rounds && !series->secondary && series->status == SERIES_MEASURED &&
                      (!open_names || g_hash_table_contains(open_names, series->name));
        if (is_due && !results_find(found, series->name, series->qualifiers, series->metric))
            return series;
    }
    return NULL;
}

static void fail_absent_rows(const struct stage *stage, results *found, unsigned round)
{
    g_autofree char *cause = g_strdup_printf("the command stopped reporting it in round %u", round);
    guint index = 0;
    for (const struct series *absent; (absent = next_absent_row(stage, found, &index));) {
        const struct series *time = results_find(found, absent->name, absent->qualifiers, METRIC_TIME);
        if (!time || time->status == SERIES_MEASURED) /* else the harness has said why */
            series_mark(results_get(found, absent->name, absent->qualifiers, absent->metric, series_unit(absent)),
                        SERIES_FAILED, cause);
    }
}

/* A name can depend on its neighbours: on one CPU, Go's Size-5 alone looks like Size on five. */
static results *measure_open_rows(struct stage *stage)
{
    struct benchmark *benchmark = stage->benchmark;
    results *found = measure_once(stage);
    if (!found || !benchmark->open_pattern ||
        (holds_only_known_rows(found, stage->measured) && !next_absent_row(stage, found, &(guint){0})))
        return found;
    results_free(found);
    benchmark->runs_whole = true;
    g_clear_pointer(&benchmark->open_pattern, g_free);
    return measure_once(stage);
}

/* A look's verdict is paid for, so further runs that a harness makes anyway must not take it back. A failure counts. */
static void drop_settled_rows(const struct stage *stage, results *found)
{
    GHashTable *open_names = stage->benchmark->open_names;
    g_autoptr(GPtrArray) taken = results_take_series(found);
    for (guint i = 0; i < taken->len; i++) {
        struct series *series = taken->pdata[i];
        bool is_settled = open_names && !g_hash_table_contains(open_names, series->name) &&
                          series->status == SERIES_MEASURED &&
                          results_find(stage->measured, series->name, series->qualifiers, series->metric);
        if (is_settled)
            series_free(series);
        else
            results_adopt(found, series, NULL);
    }
}

static void play_round(struct benchmark *benchmark, enum side first, unsigned round, unsigned looks)
{
    double start = seconds_now();
    for (unsigned turn = 0; turn < SIDE_COUNT; turn++) {
        struct stage *stage = &benchmark->stages[(first + turn) % SIDE_COUNT];
        /* The warm-up tries both sides whatever happens, so that the report can say which of them is broken. */
        bool is_due = stage_is_sound(stage) && (round == WARM_UP || stage_is_sound(&benchmark->stages[CANDIDATE]));
        results *found = is_due ? measure_open_rows(stage) : NULL;
        if (found && round == WARM_UP) {
            results_free(found);
        } else if (found) {
            fail_absent_rows(stage, found, round);
            drop_settled_rows(stage, found);
            stage_add_round(stage, found, round, looks);
        }
    }
    benchmark->seconds_per_round = seconds_now() - start;
    /* With no base to compare with, one round shows the candidate's figures. */
    benchmark->is_open = round == WARM_UP ? stage_is_sound(&benchmark->stages[CANDIDATE]) : is_contested(benchmark);
}

/* The harnesses' filters search within a name, which may have a prefix such as Go's Benchmark. Go reads a / inside
 * parentheses differently, so there are none. JMH's filter does not see parameters. */
static void add_open_name(GString *pattern, const char *name, bool without_parameters)
{
    g_string_append(pattern, pattern->len ? "|" : "");
    for (; *name && !(without_parameters && *name == '/'); name++)
        g_string_append_printf(pattern, "%s%c", strchr(".[]{}()*+?^$|\\", *name) ? "\\" : "", *name);
    g_string_append_c(pattern, '$');
}

static void keep_open(struct benchmark *benchmark, const GPtrArray *open_series, GHashTable *owners)
{
    g_autoptr(GString) pattern = g_string_new(NULL);
    g_clear_pointer(&benchmark->open_names, g_hash_table_unref);
    benchmark->open_names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    bool is_jmh =
        g_ptr_array_find_with_equal_func(benchmark->stages[CANDIDATE].measured->formats, "jmh", g_str_equal, NULL);
    for (guint i = 0; i < open_series->len; i++) {
        const struct series *series = open_series->pdata[i];
        if (g_hash_table_lookup(owners, series) == benchmark &&
            g_hash_table_add(benchmark->open_names, g_strdup(series->name)))
            add_open_name(pattern, series->name, is_jmh);
    }
    benchmark->is_open = pattern->len > 0;
    g_free(benchmark->open_pattern);
    bool can_filter = benchmark->recipe->read && !benchmark->runs_whole && pattern->len <= LONGEST_OPEN_PATTERN;
    benchmark->open_pattern = can_filter ? g_strdup(pattern->str) : NULL;
}

static void look(session *work, const policy *settings)
{
    g_autoptr(sides) both = sides_new("", "");
    g_autoptr(GHashTable) owners = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) open_series = g_ptr_array_new();
    g_autoptr(arena) memory = arena_new();
    session_collect(work, both, owners);
    judge(memory, &(struct contest){both->base, both->candidate, "", "", settings, .open_series = open_series}, NULL);
    for (guint i = 0; i < work->benchmarks->len; i++)
        if (session_benchmark(work, i)->is_open)
            keep_open(session_benchmark(work, i), open_series, owners);
}

static void show_progress(const session *work, const struct schedule *schedule, unsigned round, size_t next,
                          double spent)
{
    size_t open = 0;
    double per_round = 0, this_round = 0;
    for (guint i = 0; i < work->benchmarks->len; i++) {
        const struct benchmark *benchmark = session_benchmark(work, i);
        open += benchmark->is_open;
        per_round += benchmark->is_open ? benchmark->seconds_per_round : 0;
        this_round += benchmark->is_open && i >= next ? benchmark->seconds_per_round : 0;
    }
    double owed = round <= schedule->min_rounds ? this_round + per_round * (schedule->min_rounds - round) : 0;
    double left = fmin(this_round + per_round * (schedule->max_rounds - round), fmax(owed, schedule->budget - spent));
    if (round == WARM_UP)
        progress_update(0, NAN, "measuring: warming up %zu of %u", next + 1, work->benchmarks->len);
    else
        progress_update(spent / (spent + left), left, "measuring: round %u of at most %u, %zu of %u open", round,
                        schedule->max_rounds, open, work->benchmarks->len);
}

bool measure_until_settled(session *work, const struct schedule *schedule, const policy *settings)
{
    for (guint i = 0; i < work->benchmarks->len; i++)
        session_benchmark(work, i)->is_open = session_benchmark(work, i)->recipe->command != NULL;
    double start = seconds_now();
    unsigned looks = schedule_look_count(schedule), next_look = schedule_next_look(schedule, 0);
    bool within_budget = true, any_open = true;
    for (unsigned round = WARM_UP; next_look && any_open && within_budget && !interrupted(); round++) {
        any_open = false;
        for (guint i = 0; i < work->benchmarks->len && within_budget && !interrupted(); i++) {
            struct benchmark *benchmark = session_benchmark(work, i);
            if (!benchmark->is_open)
                continue;
            any_open = true;
            show_progress(work, schedule, round, i, seconds_now() - start);
            within_budget = round <= schedule->min_rounds ||
                            seconds_now() - start + benchmark->seconds_per_round <= schedule->budget;
            if (within_budget)
                play_round(benchmark, schedule_first_side(schedule, i, round), round, looks);
        }
        if (round == next_look && (next_look = schedule_next_look(schedule, round)) && within_budget)
            look(work, settings);
    }
    progress_end();
    return within_budget;
}
