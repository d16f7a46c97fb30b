#include "model/series.h"

#include <math.h>
#include <string.h>

#include "base/text.h"
#include "model/explanation.h"

enum { LONGEST_CAUSE = 2000 };

struct series *series_new(const char *name, const char *qualifiers, const char *metric, struct unit unit)
{
    struct series *series = g_new0(struct series, 1);
    series->name = g_strdup(name);
    series_set_qualifiers(series, qualifiers);
    series->metric = text_intern(metric);
    series->unit = unit.name;
    series->better = unit.better;
    series->secondary = !metric_is_primary(metric);
    return series;
}

void series_free(struct series *series)
{
    series_forget_rounds(series);
    g_free(series->samples);
    g_free(series->later_starts);
    g_clear_pointer(&series->weights, g_array_unref);
    g_clear_pointer(&series->summaries, g_array_unref);
    g_clear_pointer(&series->notes, g_ptr_array_unref);
    explanation_unref(series->explanation);
    g_free(series->name);
    g_free(series->cause);
    g_free(series->workload);
    g_free(series->same_inputs);
    g_free(series);
}

struct summary summary_of_value(double median)
{
    return (struct summary){.median = median, .mean = NAN, .min = NAN, .deviation = NAN};
}

static bool is_stated(const struct summary *summary)
{
    return !isnan(summary->median) || !isnan(summary->mean);
}

void series_add_sample(struct series *series, double value)
{
    series_add_weighted(series, value, 1);
}

/* Room for one more after `count` items. The sizes go 3, 6, 12 and so on, as malloc's least block holds three doubles.
 */
static void *with_room(void *items, size_t count, size_t size)
{
    bool is_full = count % 3 == 0 && (count / 3 & (count / 3 - 1)) == 0;
    return is_full ? g_realloc_n(items, MAX(3, 2 * count), size) : items;
}

static void open_run(struct series *series, guint start)
{
    series->has_open_run = true;
    if (series->run_count == 0)
        return;
    series->later_starts = with_room(series->later_starts, series->run_count - 1, sizeof start);
    series->later_starts[series->run_count - 1] = start;
}

void series_add_weighted(struct series *series, double value, double weight)
{
    if (weight != 1 && !series->weights) {
        const double one = 1;
        series->weights = g_array_new(FALSE, FALSE, sizeof(double));
        while (series->weights->len < series->length)
            g_array_append_val(series->weights, one);
    }
    if (!series->has_open_run)
        open_run(series, series->length);
    series->samples = with_room(series->samples, series->length, sizeof value);
    series->samples[series->length++] = value;
    if (series->weights)
        g_array_append_val(series->weights, weight);
}

static guint run_start(const struct series *series, size_t index)
{
    if (index == series->run_count + series->has_open_run)
        return series->length;
    return index ? series->later_starts[index - 1] : 0;
}

static void pad_summaries(struct series *series)
{
    struct summary none = summary_of_value(NAN);
    while (series->summaries && series->summaries->len < series->run_count)
        g_array_append_val(series->summaries, none);
}

void series_end_run(struct series *series)
{
    series->run_count += series->has_open_run;
    series->has_open_run = false;
    pad_summaries(series);
}

void series_add_summary(struct series *series, struct summary summary)
{
    series_end_run(series);
    if (!series->summaries)
        series->summaries = g_array_new(FALSE, FALSE, sizeof(struct summary));
    pad_summaries(series);
    g_array_append_val(series->summaries, summary);
    series_add_sample(series, isnan(summary.median) ? summary.mean : summary.median);
    series_end_run(series);
}

void series_set_qualifiers(struct series *series, const char *qualifiers)
{
    series->qualifiers = text_intern(qualifiers ? qualifiers : "");
}

void series_add_qualifier(struct series *series, const char *qualifier)
{
    g_autofree char *all = g_strconcat(series->qualifiers, *series->qualifiers ? "\t" : "", qualifier, NULL);
    series_set_qualifiers(series, all);
}

const char *series_other_name(const struct series *series)
{
    if (!*series->qualifiers || strchr(series->qualifiers, '\t'))
        return NULL;
    if (g_str_equal(series->name, UNNAMED_ROW))
        return series->qualifiers;
    return g_str_equal(series->name, series->qualifiers) ? UNNAMED_ROW : NULL;
}

void series_see_tick(struct series *series, double tick)
{
    if (tick > 0 && (series->tick == 0 || tick < series->tick))
        series->tick = tick;
}

void series_mark(struct series *series, enum series_status status, const char *cause)
{
    if (status <= series->status)
        return;
    series->status = status;
    text_replace(&series->cause, text_is_set(cause) ? cause : "no cause was given");
    text_shorten(series->cause, LONGEST_CAUSE);
}

void series_note(struct series *series, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *note = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    if (!series->notes)
        series->notes = g_ptr_array_new_with_free_func(g_free);
    if (!g_ptr_array_find_with_equal_func(series->notes, text_shorten(note, LONGEST_CAUSE), g_str_equal, NULL))
        g_ptr_array_add(series->notes, g_steal_pointer(&note));
}

static void append_run(struct series *series, struct run run)
{
    if (run.summary) {
        series_add_summary(series, *run.summary);
        return;
    }
    for (size_t i = 0; i < run.count; i++)
        series_add_weighted(series, run.samples[i], run.weights ? run.weights[i] : 1);
    series_end_run(series);
}

/* One session's finding of equal inputs gives way to whatever another measured, or found broken. */
static void join_status(struct series *series, const struct series *more)
{
    bool is_blank = series->status == SERIES_MEASURED && series_run_count(series) == 0;
    if (more->same_inputs && !is_blank)
        return;
    if (series->same_inputs)
        series->status = SERIES_MEASURED;
    text_replace(&series->same_inputs, more->same_inputs);
    series_mark(series, more->status, more->cause);
}

void series_append(struct series *series, const struct series *more)
{
    for (size_t i = 0; i < series_run_count(more); i++)
        append_run(series, series_run(more, i));
    if (series->role != more->role)
        series->role = ROLE_NONE;
    series->at_most |= more->at_most;
    series_see_tick(series, more->tick);
    join_status(series, more);
    for (guint i = 0; more->notes && i < more->notes->len; i++)
        series_note(series, "%s", (const char *)more->notes->pdata[i]);
    if (!series->explanation)
        series->explanation = explanation_ref(more->explanation);
    if (!series->sample_hint)
        series->sample_hint = more->sample_hint;
}

void series_forget_rounds(struct series *series)
{
    g_clear_pointer(&series->rounds, g_array_unref);
    g_clear_pointer(&series->paces, g_array_unref);
    g_clear_pointer(&series->duet, series_free);
}

/* Only the later rounds of the same session still line up with the other side's. */
void series_continue(struct series *series, const struct series *more)
{
    series_append(series, more);
    GArray *earlier = series->rounds, *later = more->rounds;
    bool continues = series_share_rounds(series, more) &&
                     (!earlier->len || !later->len ||
                      g_array_index(earlier, guint, earlier->len - 1) < g_array_index(later, guint, 0));
    series->design = design_joined(series->design, more->design);
    if (!continues) {
        series_forget_rounds(series);
        return;
    }
    g_array_append_vals(earlier, later->data, later->len);
    if (series->paces && more->paces)
        g_array_append_vals(series->paces, more->paces->data, more->paces->len);
    else if (later->len > 0)
        g_clear_pointer(&series->paces, g_array_unref);
    if (more->duet && series->duet)
        series_continue(series->duet, more->duet);
    else if (more->duet)
        series->duet = series_copy(more->duet);
}

struct series *series_like(const struct series *series)
{
    struct series *empty = series_new(series->name, series->qualifiers, series->metric, series_unit(series));
    empty->secondary = series->secondary;
    empty->counted = series->counted;
    empty->at_most = series->at_most;
    empty->tick = series->tick;
    empty->floor = series->floor;
    empty->workload = g_strdup(series->workload);
    return empty;
}

struct series *series_copy(const struct series *series)
{
    struct series *copy = series_like(series);
    series_append(copy, series);
    copy->rounds = series->rounds ? g_array_copy(series->rounds) : NULL;
    copy->paces = series->paces ? g_array_copy(series->paces) : NULL;
    copy->duet = series->duet ? series_copy(series->duet) : NULL;
    copy->design = series->design;
    return copy;
}

void series_split_into_one_run_per_sample(struct series *series)
{
    if (series->weights || series->summaries || series->length == series->run_count)
        return;
    series_forget_rounds(series);
    series->run_count = 0;
    for (guint i = 0; i < series->length; i++) {
        open_run(series, i);
        series_end_run(series);
    }
}

void series_join_into_one_run(struct series *series)
{
    if (series->run_count < 2)
        return;
    g_clear_pointer(&series->summaries, g_array_unref);
    series->run_count = 1;
    series->has_open_run = false;
}

bool series_is_main_figure(const struct series *series)
{
    return !series->secondary && metric_named(series->metric)->kind != KIND_FOOTPRINT;
}

static const char *session_of(const struct series *series)
{
    return series->design ? series->design->session : NULL;
}

bool series_share_rounds(const struct series *left, const struct series *right)
{
    return left->rounds && right->rounds && session_of(left) == session_of(right);
}

size_t series_round_count(const struct series *series)
{
    return series_run_count(series) + (series->duet ? series_run_count(series->duet) : 0);
}

unsigned series_looks(const struct series *series)
{
    return series->design ? series->design->looks : 0;
}

struct unit series_unit(const struct series *series)
{
    return (struct unit){series->unit, 1, series->metric, series->better};
}

size_t series_run_count(const struct series *series)
{
    return series->run_count;
}

struct run series_run(const struct series *series, size_t index)
{
    guint start = run_start(series, index);
    const struct summary *summary = series->summaries ? &g_array_index(series->summaries, struct summary, index) : NULL;
    return (struct run){
        .samples = series->samples + start,
        .weights = series->weights ? &g_array_index(series->weights, double, start) : NULL,
        .count = run_start(series, index + 1) - start,
        .summary = summary && is_stated(summary) ? summary : NULL,
    };
}

double series_sample_count(const struct series *series)
{
    double count = series->length;
    for (guint i = 0; series->weights && i < series->weights->len; i++)
        count += g_array_index(series->weights, double, i) - 1;
    for (guint i = 0; series->summaries && i < series->summaries->len; i++)
        count -= is_stated(&g_array_index(series->summaries, struct summary, i));
    return count;
}
