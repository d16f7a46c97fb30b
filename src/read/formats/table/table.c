/* CSV and TSV, long or wide. Rows with one value in the run column are one run; without it, each value is a run. */
#include "read/formats/table/table.h"

#include <math.h>

#include "base/limits.h"
#include "base/text.h"
#include "read/cell.h"
#include "read/formats/table/table_titles.h"

struct reader {
    const struct input *in;
    const grid *table;
    const layout *columns;
    char mark;
    GHashTable *open_runs; /* a series to the run that it was last added to */
    results *out;
};

static bool claims(const char *text)
{
    g_autoptr(grid) start = grid_parse(text, true);
    return start != NULL;
}

static bool check_rows(struct reader *reader, GError **error)
{
    const grid *table = reader->table;
    struct decimal_marks marks = {0};
    for (guint i = 0; i < table->rows->len; i++) {
        const struct grid_row *row = grid_row_at(table, i);
        if (row->cell_count > table->header.cell_count)
            return refuse_line(
                reader->in, row->line, error, "%u cells under a header of %u%s", row->cell_count,
                table->header.cell_count,
                table->delimiter == ',' ? "; a decimal comma, or a comma in a name, needs quotes around its cell" : "");
        for (guint j = 0; j < reader->columns->values->len; j++)
            marks_see(&marks,
                      grid_cell(table, row, g_array_index(reader->columns->values, struct value_column, j).index),
                      row->line);
    }
    if (table->delimiter == ';' && marks.doubtful && !marks.needs_point && !marks.needs_comma)
        remark(reader->out->notes, "the table's \"%s\" was read as a decimal, not as thousands", marks.doubtful);
    return marks_decide(&marks, table->delimiter == ';', reader->in, &reader->mark, error);
}

static int compare_runs(const void *left, const void *right, void *state)
{
    const struct reader *reader = state;
    const char *a = grid_cell(reader->table, left, reader->columns->run),
               *b = grid_cell(reader->table, right, reader->columns->run);
    return text_compare_naturally(&a, &b);
}

static const char *name_in(const struct reader *reader, const struct grid_row *row, const struct value_column *column)
{
    if (reader->columns->name != NO_COLUMN)
        return grid_cell(reader->table, row, reader->columns->name);
    if (reader->columns->meaning == TITLES_ARE_NAMES && *column->title)
        return column->title;
    return reader->in->stem ? reader->in->stem : UNNAMED_ROW;
}

static char *full_name_in(const struct reader *reader, const struct grid_row *row, const struct value_column *column)
{
    const GArray *columns = reader->columns->parameters;
    if (columns->len == 0)
        return g_strdup(name_in(reader, row, column));
    g_autoptr(json_t) parameters = json_object();
    for (guint i = 0; i < columns->len; i++) {
        guint index = g_array_index(columns, guint, i);
        if (*grid_cell(reader->table, row, index))
            json_object_set_new(parameters, parameter_in_title(grid_cell(reader->table, &reader->table->header, index)),
                                json_from_text(grid_cell(reader->table, row, index)));
    }
    return name_with_parameters(name_in(reader, row, column), parameters);
}

static struct series *series_for(const struct reader *reader, const struct grid_row *row,
                                 const struct value_column *column, struct unit unit)
{
    const char *stated = grid_cell(reader->table, row, reader->columns->metric);
    g_autofree char *metric = *stated ? g_ascii_strdown(stated, -1) : g_strdup(unit.metric);
    if (unit.better == BETTER_UNKNOWN && !g_str_equal(metric, METRIC_VALUE) &&
        (metric_is_primary(metric) || is_titled(metric, QUANTITY_TITLES)))
        unit.better = g_str_equal(metric, METRIC_THROUGHPUT) ? BETTER_HIGHER : BETTER_LOWER;
    const char *side = reader->columns->meaning == TITLES_ARE_SIDES ? column->title : NULL;
    g_autofree char *name = full_name_in(reader, row, column);
    struct series *series = results_get(reader->out, name, side, metric, unit);
    /* The user chose to record it, so a metric such as "latency" gates if its unit tells the direction. */
    series->secondary &= unit.better == BETTER_UNKNOWN || text_is_one_of(metric, "cpu-time cpu_time cpu");
    series->role = column->role;
    return series;
}

static bool add_stated_summary(const struct reader *reader, const struct grid_row *row, struct series *series,
                               double value, double scale, GError **error)
{
    struct decimal deviation;
    const char *unit;
    struct summary stated = summary_of_value(value);
    if (cell_parse(grid_cell(reader->table, row, reader->columns->deviation), reader->mark, &deviation, &unit))
        stated.deviation = deviation.value * (*unit ? unit_parse(unit).scale / scale : 1);
    return add_summary(series, stated, scale, "write one row for each sample", error);
}

static bool read_value(const struct reader *reader, const struct grid_row *row, const struct value_column *column,
                       GError **error)
{
    const char *cell = grid_cell(reader->table, row, column->index), *spelled;
    struct decimal number;
    if (!*cell && (reader->columns->name == NO_COLUMN || reader->columns->values->len > 1))
        return true;
    if (!cell_parse(cell, reader->mark, &number, &spelled))
        return refuse_line(reader->in, row->line, error, "\"%.60s\" in the column \"%s\" is not a number", cell,
                           column->title);
    if (!*name_in(reader, row, column))
        return refuse_line(reader->in, row->line, error, "the name is empty; repeat it in every row");
    if (!*spelled)
        spelled = grid_cell(reader->table, row, reader->columns->unit);
    g_autofree char *in_metric = NULL;
    if (!*spelled && !column->unit && reader->columns->metric != NO_COLUMN)
        g_free(split_title(grid_cell(reader->table, row, reader->columns->metric), &in_metric));
    struct unit unit = unit_with_options(reader->in, *spelled ? spelled : in_metric ? in_metric : column->unit);
    struct series *series = series_for(reader, row, column, unit);
    if (reader->columns->meaning == TITLES_ARE_SUMMARIES && g_str_equal(series->unit, unit.name))
        return add_stated_summary(reader, row, series, number.value, unit.scale, error);

    const char *run = grid_cell(reader->table, row, reader->columns->run);
    if (reader->columns->run == NO_COLUMN || g_strcmp0(run, g_hash_table_lookup(reader->open_runs, series)) != 0)
        series_end_run(series);
    g_hash_table_insert(reader->open_runs, series, (char *)run);
    return add_cell(series, number, unit, reader->in, row->line, error);
}

/* A spreadsheet's closing row of averages is no further run. A benchmark may be named "sum", but then it has a unit. */
static bool is_total(const struct reader *reader, const struct grid_row *row)
{
    static const char words[] = MEAN_TITLES " median total sum min max stddev stdev sd";
    const layout *columns = reader->columns;
    const struct grid_row *first = grid_row_at(reader->table, 0);
    bool lacks_unit = *grid_cell(reader->table, first, columns->unit) && !*grid_cell(reader->table, row, columns->unit);
    return text_is_one_of(grid_cell(reader->table, row, MIN(columns->index, columns->run)), words) ||
           (lacks_unit && text_is_one_of(grid_cell(reader->table, row, columns->name), words));
}

static double first_value_in(const struct reader *reader, guint index)
{
    struct decimal number;
    const char *unit, *cell = grid_cell(reader->table, grid_row_at(reader->table, index),
                                        g_array_index(reader->columns->values, struct value_column, 0).index);
    return cell_parse(cell, reader->mark, &number, &unit) ? number.value : 0;
}

/* A benchmark may be named "total", but then it is not the sum of all the others. */
static bool ends_in_its_sum(const struct reader *reader)
{
    guint last = reader->table->rows->len - 1;
    if (last < 2 || !text_is_one_of(grid_cell(reader->table, grid_row_at(reader->table, last), reader->columns->name),
                                    "total totals sum"))
        return false;
    double sum = 0;
    for (guint i = 0; i < last; i++)
        sum += first_value_in(reader, i);
    return fabs(first_value_in(reader, last) - sum) <= 0.01 * fabs(sum);
}

static bool read_rows(const struct reader *reader, GError **error)
{
    for (guint i = 0; i < reader->table->rows->len; i++) {
        const struct grid_row *row = grid_row_at(reader->table, i);
        for (guint j = 0; j < reader->columns->values->len && !is_total(reader, row); j++)
            if (!read_value(reader, row, &g_array_index(reader->columns->values, struct value_column, j), error))
                return false;
        if (reader->out->series->len > MAX_SERIES)
            return refuse_line(reader->in, row->line, error, "more than the limit of %zu benchmarks and metrics",
                               MAX_SERIES);
    }
    return true;
}

/* "ms." among rows of "ms" would otherwise leave its benchmark without a word. */
static void note_odd_units(results *out)
{
    for (guint i = 0; i < out->series->len; i++) {
        const struct series *series = results_at(out, i);
        if (g_str_equal(series->metric, METRIC_VALUE) &&
            results_find(out, series->name, series->qualifiers, METRIC_TIME))
            remark(out->notes, "the unit \"%s\" is not known, so those rows of \"%s\" were kept apart from its times",
                   series->unit, series->name);
    }
}

bool table_read(const struct input *in, grid *table, results *out, GError **error)
{
    if (!decoded_check_utf8(in->content, in->path, error))
        return false;
    const GString *text = in->content->text;
    if (text->len > 0 && g_ascii_isdigit(text->str[text->len - 1]))
        remark(out->notes, "the table ends without a line break, so its last number may be cut short");
    if (table->broken_line && table->cells->len > MAX_SAMPLES)
        return refuse_line(in, table->broken_line, error, "more than the limit of %zu cells", MAX_SAMPLES);
    if (table->broken_line || table->rows->len == 0)
        return refuse_line(in, table->broken_line, error, "a quote is never closed");
    if (table->cut_line)
        return refuse_line(in, table->cut_line, error, "the last row is cut short");
    g_autoptr(layout) columns = layout_of(table, in, out, error);
    g_autoptr(GHashTable) open_runs = g_hash_table_new(NULL, NULL);
    struct reader reader = {in, table, columns, .open_runs = open_runs, out};
    if (!columns || !check_rows(&reader, error) || !check_strays(table, columns, reader.mark, in, error))
        return false;
    if (ends_in_its_sum(&reader))
        g_array_set_size(table->rows, table->rows->len - 1);
    if (columns->run != NO_COLUMN)
        g_array_sort_with_data(table->rows, compare_runs, &reader);
    if (!read_rows(&reader, error))
        return false;
    note_odd_units(out);
    return true;
}

static bool read_table(const struct input *in, results *out, GError **error)
{
    g_autoptr(grid) table = grid_parse(in->content->text->str, false);
    return table_read(in, table, out, error);
}

const struct format format_table = {"csv", .claims_text = claims, .read_text = read_table, .is_loose = true};
