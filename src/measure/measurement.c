#include "measure/measurement.h"

#include "base/interrupt.h"
#include "build/inputs.h"
#include "measure/duet.h"

/* A candidate's first failure stands. The base is not on trial, so its good rounds are kept. */
enum { MOST_MISSES_OF_THE_BASE = 2 };
/* Of the latest round, in the estimate of how long one takes. */
#define LATEST_WEIGHT 0.25

struct measurement *measurement_new(built_side *const *all, size_t count, size_t benchmark,
                                    const struct instrument *instrument)
{
    struct measurement *measurement = g_new(struct measurement, 1);
    *measurement = (struct measurement){side_build(all[BASE], benchmark)->benchmark, instrument,
                                        g_new(struct side_runs, count), .side_count = count};
    for (size_t i = 0; i < count; i++)
        side_runs_init(&measurement->sides[i], side_build(all[i], benchmark));
    measurement->rows.wanted = measurement->benchmark->wanted_rows;
    measurement->rows.unnamed = measurement->benchmark->recipe->read ? measurement->benchmark->name : NULL;
    measurement->design = (struct design){.benchmark = measurement->benchmark->name,
                                          .times_the_command = !measurement->benchmark->recipe->read};
    bool is_same = instrument && inputs_are_same(all, count, benchmark);
    for (size_t i = 0; is_same && i < count; i++)
        inputs_add_row(measurement->sides[i].build, measurement->sides[i].measured);
    measurement->is_open =
        instrument && measurement->benchmark->recipe->command && !is_same && !measurement->benchmark->is_left_out;
    return measurement;
}

void measurement_free(struct measurement *measurement)
{
    for (size_t i = 0; i < measurement->side_count; i++)
        side_runs_clear(&measurement->sides[i]);
    g_free(measurement->sides);
    open_rows_clear(&measurement->rows);
    g_free(measurement);
}

static bool has_a_sound_candidate(const struct measurement *measurement)
{
    for (size_t i = CANDIDATE; i < measurement->side_count; i++)
        if (side_runs_is_sound(&measurement->sides[i]))
            return true;
    return false;
}

static void clear_failure(struct side_runs *side)
{
    g_free(side->status.cause);
    side->status = (struct status){SERIES_MEASURED, NULL};
}

/* A harness may reject the filter's syntax, or a side may have none of the open rows. A failure that comes back
 * without the filter is its own. */
static results *take_open_rows(struct measurement *measurement, struct side_runs *side)
{
    results *found = measurement->instrument->take(measurement->instrument, side, measurement->rows.pattern);
    if (!measurement->rows.pattern || interrupted() ||
        (found ? filter_worked(&measurement->rows, side, found) : side->knows_filter)) {
        side->knows_filter = measurement->rows.pattern != NULL;
        return found;
    }
    g_clear_pointer(&found, results_free);
    clear_failure(side);
    measurement->rows.runs_whole = true;
    g_clear_pointer(&measurement->rows.pattern, g_free);
    return measurement->instrument->take(measurement->instrument, side, NULL);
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
        set_round(series, measurement->rounds, design);
        if (in_duet && series_run_count(series) > 0) {
            struct series *outer = series_like(series);
            set_round(outer, measurement->rounds, design);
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

static void tolerate_the_base(struct side_runs *base)
{
    if (++base->misses >= MOST_MISSES_OF_THE_BASE && !has_rounds(base))
        return;
    g_free(base->tolerated_failure);
    base->tolerated_failure = g_steal_pointer(&base->status.cause);
    clear_failure(base);
}

static void play_in_turns(struct measurement *measurement, size_t first)
{
    for (size_t turn = 0; turn < measurement->side_count; turn++) {
        struct side_runs *side = &measurement->sides[(first + turn) % measurement->side_count];
        /* The warm-up tries all sides whatever happens, so that the report can say which of them is broken. */
        if (!side_runs_is_sound(side) || (measurement->is_warm && !has_a_sound_candidate(measurement)))
            continue;
        g_autoptr(results) found = take_open_rows(measurement, side);
        if (!found) {
            if (side == &measurement->sides[BASE] && !side_runs_is_sound(side) && has_a_sound_candidate(measurement))
                tolerate_the_base(side);
            continue;
        }
        side->misses = 0;
        if (measurement->is_warm) {
            keep_open_rows(&measurement->rows, side, found, measurement->rounds);
            add_round(measurement, side, found, false);
        } else {
            side->listed_rows = g_steal_pointer(&found);
        }
    }
}

static void give_up_the_duet(struct measurement *measurement, const char *reason)
{
    measurement->in_duet = false;
    measurement->design.suits_a_duet = false;
    for (size_t i = 0; i < measurement->side_count; i++) {
        duet_discard(measurement->sides[i].measured);
        remark(measurement->sides[i].notes, "measured in turns, not in a duet: %s", reason);
    }
}

/* Returns why the duet cannot go on, for the caller to g_free; or NULL. */
static char *play_together(struct measurement *measurement, size_t first)
{
    g_autofree struct side_runs **sides = g_new(struct side_runs *, measurement->side_count);
    g_autofree results **found = g_new0(results *, measurement->side_count);
    size_t count = 0;
    for (size_t turn = 0; turn < measurement->side_count; turn++)
        if (side_runs_is_sound(&measurement->sides[(first + turn) % measurement->side_count]))
            sides[count++] = &measurement->sides[(first + turn) % measurement->side_count];
    char *reason = measurement->instrument->take_together(measurement->instrument, sides, count,
                                                          measurement->rows.pattern, measurement->rounds, found);
    for (size_t i = 0; !reason && i < count; i++)
        if (!duet_identify_rows(found[i], sides[i]->listed_rows ? sides[i]->listed_rows : sides[i]->measured))
            reason = g_strdup("on one CPU it reports other rows");
    for (size_t i = 0; i < count; i++) {
        if (!reason) {
            keep_open_rows(&measurement->rows, sides[i], found[i], measurement->rounds);
            add_round(measurement, sides[i], found[i], true);
        }
        g_clear_pointer(&found[i], results_free);
    }
    return reason;
}

/* Only a run in turns can go back to running unfiltered. */
static bool has_untried_filter(const struct measurement *measurement)
{
    for (size_t i = 0; measurement->rows.pattern && i < measurement->side_count; i++)
        if (side_runs_is_sound(&measurement->sides[i]) && !measurement->sides[i].knows_filter)
            return true;
    return false;
}

static void play(struct measurement *measurement, size_t first)
{
    bool together = measurement->in_duet && measurement->is_warm && !duet_takes_turns_in(measurement->rounds) &&
                    measurement->sides[BASE].misses == 0 && !has_untried_filter(measurement);
    const char *objection = together ? duet_objection(measurement->sides, measurement->side_count) : NULL;
    g_autofree char *failure = together && !objection ? play_together(measurement, first) : NULL;
    if (interrupted() || (together && !objection && !failure))
        return;
    play_in_turns(measurement, first);
    if (together)
        give_up_the_duet(measurement, objection ? objection : failure);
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

static void keep_to_wanted_rows(struct measurement *measurement)
{
    g_autoptr(results) known = rows_of(measurement);
    measurement->is_open &= open_rows_narrow(&measurement->rows, NULL, known, true);
}

void measurement_play(struct measurement *measurement, size_t first)
{
    double start = seconds_now();
    measurement->rounds += measurement->is_warm;
    play(measurement, first);
    double weight = measurement->rounds <= 1 || !measurement->is_warm ? 1 : LATEST_WEIGHT;
    measurement->seconds_per_round += weight * (seconds_now() - start - measurement->seconds_per_round);
    const struct side_runs *base = &measurement->sides[BASE];
    /* With no base to compare with, one round shows the candidate's figures. */
    bool has_base = side_runs_is_sound(base) && base->misses < MOST_MISSES_OF_THE_BASE;
    measurement->is_open =
        has_a_sound_candidate(measurement) && (!measurement->is_warm || has_base || measurement->may_have_limit);
    measurement->in_duet &= has_base || !measurement->is_warm;
    if (!measurement->is_warm && measurement->rows.wanted && !measurement->rows.names)
        keep_to_wanted_rows(measurement);
    measurement->is_warm = true;
}

void measurement_keep_open(struct measurement *measurement, GHashTable *names)
{
    g_autoptr(results) known = rows_of(measurement);
    measurement->is_open = open_rows_narrow(&measurement->rows, names, known, measurement->benchmark->recipe->read);
    for (size_t i = 0; i < measurement->side_count; i++)
        measurement->sides[i].knows_filter = false;
}
