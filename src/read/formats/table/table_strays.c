/* A column that is not understood may be what tells two benchmarks apart. Pooling their rows would hide a change. */
#include <math.h>

#include "read/cell.h"
#include "read/formats/table/table.h"
#include "read/formats/table/table_titles.h"

/* How far apart two labels' values must lie: less if each has enough rows to rule out chance. */
#define APART_IF_MANY 1.25
#define APART_IF_FEW 2.0
enum { MANY_ROWS = 3, MOST_LABELS = 50, MOST_COLUMNS_CHECKED = 30 };

struct range {
    const char *label;
    double least, most;
    guint rows;
};

static bool is_read(const layout *columns, guint column)
{
    for (guint i = 0; i < columns->values->len; i++)
        if (g_array_index(columns->values, struct value_column, i).index == column)
            return true;
    for (guint i = 0; i < columns->parameters->len; i++)
        if (g_array_index(columns->parameters, guint, i) == column)
            return true;
    return column == columns->name || column == columns->unit || column == columns->metric || column == columns->run ||
           column == columns->index || column == columns->deviation;
}

/* Labels recur, unlike remarks and further measurements. Two or three rows cannot show that, so words count there. */
static bool holds_labels(const grid *table, guint column)
{
    g_autoptr(GHashTable) labels = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < table->rows->len && g_hash_table_size(labels) <= MOST_LABELS; i++)
        g_hash_table_add(labels, (char *)grid_cell(table, grid_row_at(table, i), column));
    guint count = g_hash_table_size(labels);
    bool are_few_words =
        table->rows->len <= MANY_ROWS && !cell_is_number(grid_cell(table, grid_row_at(table, 0), column));
    return count > 1 && count <= MOST_LABELS && (2 * count <= table->rows->len || are_few_words);
}

static char *benchmark_of(const grid *table, const layout *columns, const struct grid_row *row)
{
    GString *key = g_string_new(NULL);
    const char *unit = grid_cell(table, row, columns->unit);
    g_string_printf(key, "%s\t%s\t%s", grid_cell(table, row, columns->name), grid_cell(table, row, columns->metric),
                    unit_parse(unit).name);
    for (guint i = 0; i < columns->parameters->len; i++)
        g_string_append_printf(key, "\t%s", grid_cell(table, row, g_array_index(columns->parameters, guint, i)));
    return g_string_free(key, FALSE);
}

static void widen(GArray *ranges, const char *label, double value)
{
    for (guint i = 0; i < ranges->len; i++) {
        struct range *range = &g_array_index(ranges, struct range, i);
        if (g_str_equal(range->label, label)) {
            *range = (struct range){label, fmin(range->least, value), fmax(range->most, value), range->rows + 1};
            return;
        }
    }
    g_array_append_vals(ranges, &(struct range){label, value, value, 1}, 1);
}

/* A label on one row among many is a remark on an outlier. */
static bool find_apart(const GArray *ranges, const char **low_label, const char **high_label)
{
    for (guint i = 0; i < ranges->len; i++)
        for (guint j = 0; j < ranges->len; j++) {
            struct range low = g_array_index(ranges, struct range, i), high = g_array_index(ranges, struct range, j);
            guint fewer = MIN(low.rows, high.rows);
            if ((fewer > 1 || MAX(low.rows, high.rows) == 1) && low.most > 0 &&
                high.least > low.most * (fewer >= MANY_ROWS ? APART_IF_MANY : APART_IF_FEW)) {
                *low_label = low.label;
                *high_label = high.label;
                return true;
            }
        }
    return false;
}

static bool separates(const grid *table, const layout *columns, guint column, char mark, const char **low,
                      const char **high)
{
    g_autoptr(GHashTable) benchmarks =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_array_unref);
    guint values = g_array_index(columns->values, struct value_column, 0).index;
    for (guint i = 0; i < table->rows->len; i++) {
        const struct grid_row *row = grid_row_at(table, i);
        struct decimal number;
        const char *unit;
        if (!cell_parse(grid_cell(table, row, values), mark, &number, &unit))
            continue;
        g_autofree char *key = benchmark_of(table, columns, row);
        GArray *ranges = g_hash_table_lookup(benchmarks, key);
        if (!ranges)
            g_hash_table_insert(benchmarks, g_steal_pointer(&key),
                                ranges = g_array_new(FALSE, FALSE, sizeof(struct range)));
        double scale = unit_parse(*unit ? unit : grid_cell(table, row, columns->unit)).scale;
        widen(ranges, grid_cell(table, row, column), number.value * scale);
    }
    GHashTableIter each;
    g_hash_table_iter_init(&each, benchmarks);
    for (void *ranges; g_hash_table_iter_next(&each, NULL, &ranges);)
        if (find_apart(ranges, low, high))
            return true;
    return false;
}

bool check_strays(const grid *table, const layout *columns, char mark, const struct input *in, GError **error)
{
    for (guint column = 0; column < MIN(table->header.cell_count, MOST_COLUMNS_CHECKED); column++) {
        const char *title = grid_cell(table, &table->header, column), *low, *high;
        if (!is_read(columns, column) && !is_titled(title, EFFORT_TITLES " " INDEX_TITLES) &&
            holds_labels(table, column) && separates(table, columns, column, mark, &low, &high))
            return refuse_line(
                in, table->header.line, error,
                "the column \"%s\" sets the rows with \"%.40s\" apart from those with \"%.40s\"; title it "
                "\"Param: %s\" to compare each on its own, or remove it",
                title, low, high, title);
    }
    return true;
}
