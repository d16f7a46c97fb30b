/* tinybench: the rows of bench.table(), as JSON or as console.table prints them, and its tasks' results as JSON. */
#include "base/number.h"
#include "read/formats/javascript/javascript.h"
#include "read/formats/listing.h"

#define BAR "│"
#define HINT "write each task's name and result as JSON, with the option retainSamples"

static const json_t *first_of(const json_t *row, const char *const *keys)
{
    while (*keys && !json_object_get(row, *keys))
        keys++;
    return *keys ? json_object_get(row, *keys) : NULL;
}
#define COLUMN(row, ...) first_of(row, (const char *const[]){__VA_ARGS__, NULL})

static const char *table_name_of(const json_t *row)
{
    return json_string_value(COLUMN(row, "Task name", "Task Name"));
}

static const json_t *mean_cell_of(const json_t *row)
{
    return COLUMN(row, "Latency avg (ns)", "Latency average (ns)", "Average Time (ns)");
}

static const json_t *result_of(const json_t *task)
{
    return json_at(task, "result") ? json_at(task, "result") : task;
}

static bool is_row(const json_t *row)
{
    if (table_name_of(row))
        return mean_cell_of(row) || json_at(row, "Stack");
    const json_t *result = result_of(row);
    return json_at(result, "latency.rme") || json_at(result, "timestampProviderName") ||
           (json_at(result, "period") && json_at(result, "totalTime") && json_at(result, "rme"));
}

/* A document is a list of rows, an object with that list, or one row. */
static const json_t *rows_of(const json_t *document)
{
    return json_is_array(document) ? document : COLUMN(document, "tasks", "results", "table");
}

static bool claims_json(const json_t *document)
{
    const json_t *rows = rows_of(document);
    for (size_t i = 0; i < json_array_size(rows); i++)
        if (is_row(json_array_get(rows, i)))
            return true;
    return is_row(document);
}

/* A cell is a number, or text such as "1074.9 ± 0.32%". NAN if it is neither. */
static struct decimal value_in(const json_t *cell)
{
    struct decimal number;
    const char *end = json_is_string(cell) ? decimal_scan(json_string_value(cell), &number) : NULL;
    return end && (!*end || *end == ' ') ? number : (struct decimal){json_number_or_nan(cell), 0};
}

static double spread_in(const json_t *cell)
{
    const char *sign = json_is_string(cell) ? strstr(json_string_value(cell), "±") : NULL;
    struct decimal number;
    return sign && decimal_scan(sign + strspn(sign, "± "), &number) ? number.value : NAN;
}

static bool add_table_row(listing *list, const json_t *row, GError **error)
{
    struct series *time = listing_add(list, table_name_of(row), "s");
    const json_t *mean_cell = mean_cell_of(row), *median_cell = COLUMN(row, "Latency med (ns)", "Latency median (ns)");
    if (json_at(row, "Error") || g_strcmp0(json_string_value(mean_cell), "NaN") == 0)
        return mark_thrown(time, json_at(row, "Error"));
    if (g_strcmp0(json_string_value(mean_cell), "N/A") == 0) {
        series_mark(time, SERIES_FAILED, "it did not finish");
        return true;
    }
    struct decimal mean = value_in(mean_cell), median = value_in(median_cell);
    double margin = spread_in(json_at(row, "Margin") ? json_at(row, "Margin") : mean_cell);
    /* The spread beside the median is the median absolute deviation, which is half a normal sample's quartile range. */
    double deviation =
        deviation_from_quartile(median.value, median.value + spread_in(median_cell),
                                deviation_from_margin(mean.value, margin, value_in(json_at(row, "Samples")).value));
    bool has_median = median.value > 0; /* it is 0 for a call that is shorter than the clock's tick */
    series_see_tick(time, (has_median ? median : mean).tick * 1e-9);
    return add_summary(time, (struct summary){has_median ? median.value : NAN, mean.value, NAN, deviation}, 1e-9, HINT,
                       error);
}

static bool add_row(listing *list, const json_t *row, GError **error)
{
    if (json_is_null(row)) /* version 2's row for a task that was not run */
        return true;
    if (table_name_of(row))
        return add_table_row(list, row, error);
    if (!json_text_at(row, "name"))
        return refuse(error, "a result has no name; write bench.tasks.map(({name, result}) => ({name, result}))");
    struct series *time = listing_add(list, json_text_at(row, "name"), "s");
    const json_t *result = result_of(row), *thrown = json_at(result, "error");
    const char *state = json_text_at(result, "state");
    if (thrown && !json_is_null(thrown))
        return mark_thrown(time, thrown);
    if (state && !g_str_equal(state, "completed")) {
        series_mark(time, SERIES_FAILED, "it did not finish");
        return true;
    }
    return add_tinybench_result(time, result, HINT, error);
}

static bool add_document(listing *list, const json_t *document, GError **error)
{
    const json_t *rows = rows_of(document);
    if (!json_is_array(rows))
        return add_row(list, document, error);
    if (json_text_at(document, "name"))
        listing_see_heading(list, json_text_at(document, "name"));
    for (size_t i = 0; i < json_array_size(rows); i++)
        if (!add_row(list, json_array_get(rows, i), error))
            return false;
    return true;
}

static bool is_header(const char *line)
{
    size_t length = strcspn(line, "\n");
    return text_after(line, BAR) && memmem(line, length, " Task ", strlen(" Task ")) &&
           memmem(line, length, " (ns) ", strlen(" (ns) "));
}

static bool claims_text(const char *text)
{
    return strstr(text, " (ns) ") && any_line(text, is_header);
}

/* Node quotes a string in whichever way needs no escape; Bun does not quote it. */
static char *unquote(char *cell)
{
    size_t length = strlen(g_strstrip(cell));
    if (length < 2 || !strchr("'\"`", *cell) || cell[length - 1] != *cell)
        return cell;
    cell[length - 1] = '\0';
    return cell + 1;
}

static bool add_printed_row(listing *list, char **titles, const char *line, GError **error)
{
    g_auto(GStrv) cells = g_strsplit(line, BAR, (int)g_strv_length(titles) + 1);
    if (g_strv_length(cells) != g_strv_length(titles))
        return refuse(error, "this row of the table is damaged or cut short");
    g_autoptr(json_t) row = json_object();
    for (size_t i = 0; cells[i]; i++)
        if (!text_is_blank(cells[i]))
            json_object_set_new(row, g_strstrip(titles[i]), json_from_text(unquote(cells[i])));
    return table_name_of(row) ? add_table_row(list, row, error) : refuse(error, "this row has no task name");
}

static bool read_tables(listing *list, const struct input *in, GError **error)
{
    g_auto(GStrv) titles = NULL; /* of the table that is open */
    char *cursor = with_plain_spaces(in->content->text->str);
    size_t number = 0;
    for (char *line; (line = text_next_line(&cursor));) {
        number++;
        if (!*g_strstrip(line) || text_after(line, "├"))
            continue;
        if (!titles && is_header(line)) {
            titles = g_strsplit(line, BAR, 64);
        } else if (!titles) {
            listing_see_heading(list, line);
        } else if (text_after(line, "└")) {
            g_strfreev(g_steal_pointer(&titles));
        } else if (!add_printed_row(list, titles, line, error)) {
            g_prefix_error(error, "%s:%zu: ", in->path, number);
            return false;
        }
    }
    return !titles || refuse_line(in, number, error, "the table is cut short: it has no bottom edge");
}

static bool read_tinybench(const struct input *in, results *out, GError **error)
{
    g_autoptr(listing) list = listing_new();
    return listing_read_json(list, in, claims_json, add_document, error) &&
           (list->rows->len > 0 || read_tables(list, in, error)) && listing_deliver(list, out, error);
}

const struct format format_tinybench = {"tinybench", .claims_json = claims_json, .claims_text = claims_text,
                                        .read_text = read_tinybench};
