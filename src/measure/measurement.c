#include "measure/measurement.h"

#include "base/interrupt.h"
#include "measure/driver_rows.h"
#include "measure/overlap.h"

/* A candidate's first failure stands. The base is not on trial, so its good rounds are kept. */
enum { MOST_MISSES_OF_THE_BASE = 2 };

struct measurement *measurement_new(const struct batch *batch, struct wishes wishes, const struct timer *timer)
{
    struct plan plan = plan_for(batch, wishes, NULL);
    const struct benchmark *benchmark = batch->benchmark;
    struct measurement *measurement = g_new(struct measurement, 1);
    *measurement = (struct measurement){
        .task.is_open = plan.timing != TIMING_NONE,
        .batch = batch,
        .wishes = wishes,
        .plan = plan,
        .timer = timer,
        .sides = g_new(struct side_runs, batch->side_count),
        .side_count = batch->side_count,
        .design = {.benchmark = benchmark->name, .looks = 1, .times_the_command = plan.times_the_command},
        .rows = {.wanted = batch->wanted},
        .seconds = benchmark->harness->usual_seconds,
    };
    for (size_t i = 0; i < batch->side_count; i++)
        side_runs_init(&measurement->sides[i], batch, i);
    return measurement;
}

void measurement_free(struct measurement *measurement)
{
    for (size_t i = 0; i < measurement->side_count; i++)
        side_runs_clear(&measurement->sides[i]);
    g_free(measurement->sides);
    open_rows_clear(&measurement->rows);
    g_clear_pointer(&measurement->varied, g_ptr_array_unref);
    g_free(measurement);
}

bool measurement_has_a_candidate(const struct measurement *measurement)
{
    for (size_t i = CANDIDATE; i < measurement->side_count; i++)
        if (side_runs_has_work(&measurement->sides[i]))
            return true;
    return false;
}

/* A harness may reject the filter's syntax, or a side may have none of the open rows. A failure that comes back
 * without the filter is its own. */
static results *take_filtered(struct measurement *measurement, struct side_runs *side, struct run_order order)
{
    const struct timer *timer = measurement->timer;
    results *found = timer->take(timer, side, &order);
    if (!order.request.rows || interrupted() ||
        (found ? filter_worked(&measurement->rows, side, found) : side->knows_filter && !side->is_silent)) {
        side->knows_filter = order.request.rows != NULL;
        return found;
    }
    g_clear_pointer(&found, results_free);
    side_runs_clear_failure(side);
    measurement->rows.runs_whole = true;
    g_clear_pointer(&measurement->rows.filter, g_ptr_array_unref);
    order.request.rows = NULL;
    return timer->take(timer, side, &order);
}

static void note_broken_rows(struct side_runs *side, const results *found)
{
    for (guint i = 0; !side->batch->is_group && i < found->series->len; i++) {
        const struct series *series = results_at(found, i);
        const struct series *known = results_find(side->measured, series->name, series->qualifiers, series->metric);
        bool is_tolerated = side->index == BASE && known && series_run_count(known) > 0;
        if (series->status != SERIES_MEASURED && !is_tolerated)
            g_hash_table_add(side->broken_rows, g_strdup(series->name));
    }
}

results *measurement_take(struct measurement *measurement, struct side_runs *side, struct run_order order)
{
    g_autoptr(GPtrArray) rows = open_rows_to_ask(&measurement->rows, side);
    order.request.program = measurement->batch->sides[side->index].program;
    order.request.rows = rows;
    if (!order.request.program)
        return take_filtered(measurement, side, order);
    results *found = take_sparing_the_rest(measurement->timer, side, &order);
    if (found)
        note_broken_rows(side, found);
    return found;
}

static struct run_order timed_order(const struct measurement *measurement)
{
    return (struct run_order){
        .request = {PURPOSE_TIME, .seconds = measurement->seconds, .iterations = measurement->iterations}};
}

static void set_round(struct series *series, unsigned round, const struct design *design)
{
    series->rounds = g_array_new(FALSE, FALSE, sizeof(guint));
    g_array_append_vals(series->rounds, &round, (guint)series_run_count(series));
    series->design = design;
}

static void add_round(const struct measurement *measurement, struct side_runs *side, results *found, bool in_duet)
{
    const struct design *design = design_intern(measurement->design);
    g_autoptr(GPtrArray) taken = results_take_series(found);
    for (guint i = 0; i < taken->len; i++) {
        struct series *series = taken->pdata[i];
        struct series *known = results_find(side->measured, series->name, series->qualifiers, series->metric);
        if (side == &measurement->sides[BASE] && series->status == SERIES_FAILED && known &&
            series_run_count(known) > 0) {
            series_note(known, "some rounds lack the base, which failed: %s", series->cause);
            series_free(series);
            continue;
        }
        set_round(series, measurement->task.rounds, design);
        if (in_duet && series_run_count(series) > 0) {
            struct series *outer = series_like(series);
            set_round(outer, measurement->task.rounds, design);
            outer->duet = series;
            series = outer;
        }
        results_adopt(found, series, NULL);
    }
    g_autoptr(GError) error = NULL;
    if (!results_absorb(side->measured, found, &error))
        status_fail(&side->status, g_strdup_printf("its results changed between runs: %s", error->message));
}

static bool has_rounds(const struct side_runs *side)
{
    for (guint i = 0; i < side->measured->series->len; i++)
        if (results_at(side->measured, i)->rounds)
            return true;
    return false;
}

void measurement_tolerate_the_base(struct measurement *measurement)
{
    struct side_runs *base = &measurement->sides[BASE];
    if (base->status.kind != SERIES_FAILED || !measurement_has_a_candidate(measurement) ||
        (++base->misses >= MOST_MISSES_OF_THE_BASE && !has_rounds(base)))
        return;
    g_free(base->tolerated_failure);
    base->tolerated_failure = g_steal_pointer(&base->status.cause);
    side_runs_clear_failure(base);
}

static void give_up_layouts(struct measurement *measurement, const char *reason)
{
    layouts_put(measurement->varied, 0);
    g_clear_pointer(&measurement->varied, g_ptr_array_unref);
    measurement->design.layouts = 0;
    remark(measurement->sides[CANDIDATE].notes, "measured as built from round %u on, since %s",
           measurement->task.rounds, reason);
}

void measurement_use_layout(struct measurement *measurement, unsigned layout)
{
    if (!measurement->varied) /* another batch may have varied its program */
        layouts_restore(measurement->layouts);
    if (!layouts_put(measurement->varied, layout))
        give_up_layouts(measurement, "another layout could not be put in place");
}

/* Only the program as built is on trial. */
static results *take_timed(struct measurement *measurement, struct side_runs *side)
{
    results *found = measurement_take(measurement, side, timed_order(measurement));
    if (found || interrupted() || design_layout_in(&measurement->design, measurement->task.rounds) == 0)
        return found;
    g_autofree char *reason =
        g_strdup_printf("the %s failed in another layout: %s", side->build->side->settings->name, side->status.cause);
    give_up_layouts(measurement, reason);
    side_runs_clear_failure(side);
    return measurement_take(measurement, side, timed_order(measurement));
}

static void play_in_turns(struct measurement *measurement)
{
    for (size_t turn = 0; turn < measurement->side_count; turn++) {
        struct side_runs *side = &measurement->sides[(measurement->first_side + turn) % measurement->side_count];
        if (!side_runs_has_work(side) || !measurement_has_a_candidate(measurement))
            continue;
        g_autoptr(results) found = take_timed(measurement, side);
        if (found) {
            side->misses = 0;
            keep_open_rows(&measurement->rows, side, found, measurement->task.rounds);
            add_round(measurement, side, found, false);
        } else if (side->index == BASE) {
            measurement_tolerate_the_base(measurement);
        }
    }
}

void measurement_take_turns(struct measurement *measurement, const char *reason)
{
    measurement->plan.timing = TIMING_TURNS;
    measurement->design.suits_a_duet = false;
    for (size_t i = 0; i < measurement->side_count; i++) {
        overlap_discard(measurement->sides[i].measured);
        remark(measurement->sides[i].notes, "measured in turns: %s", reason);
    }
}

/* Its arrays are freed by keep_overlapped_run. */
static struct overlapped_run order_overlapped_run(struct measurement *measurement)
{
    size_t most = measurement->side_count;
    struct overlapped_run run = {g_new(struct side_runs *, most), g_new(struct run_order, most),
                                 .is_relay = measurement->design.is_relay, .found = g_new0(results *, most)};
    for (size_t turn = 0; turn < most; turn++) {
        struct side_runs *side = run.sides[run.count] = &measurement->sides[(measurement->first_side + turn) % most];
        if (!side_runs_has_work(side))
            continue;
        struct run_order *order = &run.orders[run.count++];
        *order = timed_order(measurement);
        order->request.program = measurement->batch->sides[side->index].program;
        order->request.rows = open_rows_to_ask(&measurement->rows, side);
    }
    return run;
}

/* One that failed is made again in turns. */
static void keep_overlapped_run(struct measurement *measurement, struct overlapped_run *run)
{
    for (size_t i = 0; !run->failure && i < run->count; i++)
        if (!overlap_identify_rows(run->found[i],
                                   run->sides[i]->listed_rows ? run->sides[i]->listed_rows : run->sides[i]->measured))
            run->failure = g_strdup("on one CPU it reports other rows");
    for (size_t i = 0; i < run->count; i++) {
        if (!run->failure) {
            keep_open_rows(&measurement->rows, run->sides[i], run->found[i], measurement->task.rounds);
            add_round(measurement, run->sides[i], run->found[i], true);
        }
        g_clear_pointer(&run->found[i], results_free);
        if (run->orders[i].request.rows)
            g_ptr_array_unref((GPtrArray *)run->orders[i].request.rows);
    }
    if (run->failure && !interrupted()) {
        play_in_turns(measurement);
        measurement_take_turns(measurement, run->failure);
    }
    g_free(run->sides);
    g_free(run->orders);
    g_free(run->found);
    g_free(run->failure);
}

static void play_overlapped(struct measurement *const *all, size_t count)
{
    g_autofree struct overlapped_run *runs = g_new(struct overlapped_run, count);
    for (size_t i = 0; i < count; i++)
        runs[i] = order_overlapped_run(all[i]);
    all[0]->timer->take_together(all[0]->timer, runs, count, all[0]->task.rounds / 2);
    for (size_t i = 0; i < count; i++)
        keep_overlapped_run(all[i], &runs[i]);
}

/* Only a run in turns can go back to running unfiltered. */
static bool has_untried_filter(const struct measurement *measurement)
{
    for (size_t i = 0; measurement->rows.filter && i < measurement->side_count; i++)
        if (side_runs_is_sound(&measurement->sides[i]) && !measurement->sides[i].knows_filter)
            return true;
    return false;
}

/* Rounds of a duet and of a relay do not mix. Returns false if this round must take turns to tell which suits. */
static bool choose_the_overlap(struct measurement *measurement)
{
    const char *reason = NULL;
    if (measurement->design.is_relay) /* as a resumed session's rounds may be */
        measurement->plan.timing = TIMING_RELAY;
    enum timing suited = overlap_that_suits(measurement->sides, measurement->side_count, &measurement->plan, &reason);
    if (suited != measurement->plan.timing && overlap_needs_more_turns(measurement->sides, &measurement->plan))
        return false;
    measurement->plan.timing = suited;
    if (measurement->plan.timing == TIMING_TURNS)
        measurement_take_turns(measurement, reason);
    for (size_t i = 0;
         measurement->plan.timing == TIMING_RELAY && !measurement->design.is_relay && i < measurement->side_count; i++)
        overlap_discard(measurement->sides[i].measured);
    measurement->design.is_relay = measurement->plan.timing == TIMING_RELAY;
    return suited > TIMING_TURNS;
}

/* Returns whether the sides overlap in it. */
static bool begin_round(struct measurement *measurement)
{
    measurement->task.rounds++;
    measurement->rounds_here++;
    measurement_use_layout(measurement, design_layout_in(&measurement->design, measurement->task.rounds));
    bool may_overlap = measurement->plan.timing > TIMING_TURNS && !takes_turns_in(measurement->rounds_here) &&
                       !measurement->doubts_the_overlap && measurement->sides[BASE].misses == 0 &&
                       !has_untried_filter(measurement);
    return may_overlap && choose_the_overlap(measurement);
}

static void add_empty_rows(results *rows, const results *more)
{
    for (guint i = 0; i < more->series->len; i++)
        results_adopt(rows, series_like(results_at(more, i)), NULL);
    results_absorb_remarks(rows, more);
}

static results *rows_of(const struct measurement *measurement)
{
    results *rows = results_new();
    for (size_t i = 0; i < measurement->side_count; i++) {
        if (measurement->sides[i].listed_rows)
            add_empty_rows(rows, measurement->sides[i].listed_rows);
        add_empty_rows(rows, measurement->sides[i].measured);
    }
    return rows;
}

static void end_round(struct measurement *measurement)
{
    const struct side_runs *base = &measurement->sides[BASE];
    /* With no base to compare with, one round shows the candidate's figures. */
    bool has_base = side_runs_has_work(base) && base->misses < MOST_MISSES_OF_THE_BASE;
    measurement->task.is_open = measurement_has_a_candidate(measurement) && (has_base || measurement->may_have_limit);
    if (!has_base)
        measurement->plan.timing = TIMING_TURNS;
}

unsigned measurement_company(const struct measurement *measurement)
{
    if (measurement->plan.timing != TIMING_DUET || !measurement->plan.is_self_contained ||
        measurement->doubts_the_overlap)
        return PLAYS_ALONE;
    return 1 + design_layout_in(&measurement->design, measurement->task.rounds + 1);
}

void measurements_play(const GPtrArray *due)
{
    g_autoptr(GPtrArray) company = g_ptr_array_new();
    for (guint i = 0; i < due->len; i++) {
        struct measurement *measurement = due->pdata[i];
        if (!begin_round(measurement))
            play_in_turns(measurement);
        else if (measurement_company(measurement) != PLAYS_ALONE)
            g_ptr_array_add(company, measurement);
        else
            play_overlapped(&measurement, 1);
    }
    if (company->len > 0)
        play_overlapped((struct measurement *const *)company->pdata, company->len);
    for (guint i = 0; i < due->len; i++)
        end_round(due->pdata[i]);
}

void measurement_keep_open(struct measurement *measurement, GHashTable *names)
{
    g_autoptr(results) known = rows_of(measurement);
    guint before = measurement->rows.filter ? measurement->rows.filter->len : 0;
    measurement->task.is_open &=
        open_rows_narrow(&measurement->rows, names, known, measurement->batch->benchmark->recipe->read);
    for (size_t i = 0; i < measurement->side_count; i++)
        measurement->sides[i].knows_filter &= measurement->rows.filter && measurement->rows.filter->len == before;
}
