#include <string.h>

#include "base/number.h"
#include "base/text.h"
#include "read/cell.h"
#include "read/formats/table/table.h"
#include "read/formats/table/table_titles.h"

enum { FEWEST_ROWS_TO_SPOT_AN_INDEX = 3, MOST_COLUMNS = 20000 };

static bool holds_numbers(const grid *table, guint column)
{
    for (guint i = 0; i < table->rows->len; i++)
        if (cell_is_number(grid_cell(table, grid_row_at(table, i), column)))
            return true;
    return false;
}

static bool varies(const grid *table, guint column)
{
    for (guint i = 1; i < table->rows->len; i++)
        if (!g_str_equal(grid_cell(table, grid_row_at(table, i), column),
                         grid_cell(table, grid_row_at(table, 0), column)))
            return true;
    return false;
}

static bool counts_the_rows(const grid *table, guint column)
{
    double first = g_str_equal(grid_cell(table, grid_row_at(table, 0), column), "0") ? 0 : 1;
    for (guint i = 0; i < table->rows->len; i++) {
        struct decimal number;
        if (!decimal_parse(grid_cell(table, grid_row_at(table, i), column), &number) || number.tick != 1 ||
            number.value != first + i)
            return false;
    }
    return table->rows->len >= FEWEST_ROWS_TO_SPOT_AN_INDEX;
}

static void value_column_clear(void *pointer)
{
    struct value_column *column = pointer;
    g_free(column->title);
    g_free(column->unit);
}

static guint *slot_for(layout *columns, const grid *table, guint index)
{
    const char *title = grid_cell(table, &table->header, index);
    bool is_first_of_several = index == 0 && table->header.cell_count > 1;
    bool is_side = is_titled(title, BASE_TITLES " " CANDIDATE_TITLES);
    if (is_titled(title, NAME_TITLES))
        return &columns->name;
    if (is_titled(title, UNIT_TITLES))
        return &columns->unit;
    if (is_titled(title, METRIC_TITLES))
        return &columns->metric;
    if (is_titled(title, RUN_TITLES))
        return &columns->run;
    if (is_titled(title, "id") && !holds_numbers(table, index))
        return NULL;
    if (is_titled(title, INDEX_TITLES) || g_str_equal(title, "#") ||
        (is_first_of_several && !is_side && !parameter_in_title(title) &&
         (*title ? counts_the_rows(table, index) : holds_numbers(table, index))))
        return &columns->index;
    return NULL;
}

static struct value_column *value_at(const layout *columns, guint index)
{
    return &g_array_index(columns->values, struct value_column, index);
}

static struct value_column *find_titled(const layout *columns, const char *words)
{
    for (guint i = 0; i < columns->values->len; i++)
        if (is_titled(value_at(columns, i)->title, words))
            return value_at(columns, i);
    return NULL;
}

static void keep_only(layout *columns, guint first, guint second, GPtrArray *unread)
{
    for (guint i = columns->values->len; i-- > 0;)
        if (value_at(columns, i)->index != first && value_at(columns, i)->index != second) {
            if (unread)
                remark(unread, "%s", value_at(columns, i)->title);
            g_array_remove_index(columns->values, i);
        }
}

static bool are_different_metrics(const layout *columns)
{
    for (guint i = 0; i < columns->values->len; i++)
        for (guint j = 0; j <= i; j++) {
            const char *a = value_at(columns, i)->unit, *b = value_at(columns, j)->unit;
            if (!a || (j < i && g_str_equal(unit_parse(a).metric, unit_parse(b).metric)))
                return false;
        }
    return true;
}

/* Unlike "time" and "memory", "time (ms)" and "time (s)" can be two sides. */
static bool are_quantities(const layout *columns)
{
    return find_titled(columns, QUANTITY_TITLES) &&
           !g_str_equal(value_at(columns, 0)->title, value_at(columns, 1)->title);
}

/* Pooling the rows of "function,time" would make runs of different benchmarks. */
static void find_untitled_names(layout *columns, const grid *table, GPtrArray *unread)
{
    bool titles_are_names =
        !find_titled(columns, VALUE_TITLES " " QUANTITY_TITLES " " BASE_TITLES " " MEAN_TITLES " median") &&
        *value_at(columns, 0)->title;
    guint position;
    if (columns->name != NO_COLUMN || titles_are_names || holds_numbers(table, 0) || !varies(table, 0) ||
        !g_ptr_array_find_with_equal_func(unread, grid_cell(table, &table->header, 0), g_str_equal, &position))
        return;
    g_ptr_array_remove_index(unread, position);
    columns->name = 0;
}

/* Returns false if it holds the only values. */
static bool drop_values(layout *columns, guint index)
{
    for (guint i = 0; i < columns->values->len; i++)
        if (value_at(columns, i)->index == index) {
            if (columns->values->len == 1)
                return false;
            g_array_remove_index(columns->values, i);
        }
    return true;
}

/* Beside a name, "size" tells benchmarks apart and "iterations" is bookkeeping: neither was measured. */
static void find_parameters(layout *columns, const grid *table, GPtrArray *unread)
{
    bool is_long = columns->name != NO_COLUMN || find_titled(columns, VALUE_TITLES " " QUANTITY_TITLES);
    for (guint i = 0, position; is_long && i < table->header.cell_count; i++) {
        const char *title = grid_cell(table, &table->header, i);
        if (!(parameter_in_title(title) || is_titled(title, EFFORT_TITLES)) || !drop_values(columns, i))
            continue;
        if (parameter_in_title(title) && varies(table, i))
            g_array_append_val(columns->parameters, i);
        if (g_ptr_array_find_with_equal_func(unread, title, g_str_equal, &position))
            g_ptr_array_remove_index(unread, position);
    }
}

static bool decide_meaning(layout *columns, GPtrArray *unread)
{
    struct value_column *base = find_titled(columns, BASE_TITLES), *candidate = find_titled(columns, CANDIDATE_TITLES);
    const struct value_column *value = find_titled(columns, VALUE_TITLES),
                              *spread = find_titled(columns, "stddev sd stdev std");
    const struct value_column *centre =
        find_titled(columns, "median") ? find_titled(columns, "median") : find_titled(columns, MEAN_TITLES);
    bool has_names = columns->name != NO_COLUMN;
    columns->meaning = has_names || value ? TITLES_ARE_METRICS : TITLES_ARE_NAMES;
    if (base && candidate) {
        columns->meaning = TITLES_ARE_SIDES;
        base->role = ROLE_BASE;
        candidate->role = ROLE_CANDIDATE;
        keep_only(columns, base->index, candidate->index, unread);
    } else if (value) {
        keep_only(columns, value->index, NO_COLUMN, unread);
    } else if (has_names && centre) {
        columns->meaning = TITLES_ARE_SUMMARIES;
        columns->deviation = spread ? spread->index : NO_COLUMN;
        keep_only(columns, centre->index, NO_COLUMN, NULL);
    } else if (columns->values->len == 2 && !are_different_metrics(columns) && !are_quantities(columns)) {
        columns->meaning = has_names ? TITLES_ARE_SIDES : TITLES_ARE_NAMES;
        value_at(columns, 0)->role = ROLE_BASE;
        value_at(columns, 1)->role = ROLE_CANDIDATE;
    }
    return columns->meaning != TITLES_ARE_METRICS || columns->values->len == 1 || are_different_metrics(columns);
}

static bool classify(layout *columns, const grid *table, const struct input *in, GPtrArray *unread, GError **error)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    if (table->header.cell_count > MOST_COLUMNS)
        return refuse_line(in, table->header.line, error, "more than the limit of %d columns", MOST_COLUMNS);
    for (guint i = 0; i < table->header.cell_count; i++) {
        const char *title = grid_cell(table, &table->header, i);
        if (*title && !g_hash_table_add(seen, (char *)title))
            return refuse_line(in, table->header.line, error, "two columns are titled \"%s\"; rename one", title);
        if (is_titled(title, REQUEST_TITLES))
            return refuse_line(in, table->header.line, error,
                               "with its column \"%s\", this is a log of requests, not a table of benchmarks; write "
                               "name,value,unit rows from it",
                               title);
        guint *slot = slot_for(columns, table, i);
        if (slot && (*slot == NO_COLUMN || slot == &columns->index)) {
            *slot = MIN(*slot, i);
        } else if (!slot && holds_numbers(table, i)) {
            struct value_column column = {.index = i};
            column.title = split_title(title, &column.unit);
            g_array_append_val(columns->values, column);
        } else if (i == 0 && *grid_cell(table, grid_row_at(table, 0), 0) && !*title) {
            columns->name = 0;
        } else if (*title) {
            remark(unread, "%s", title);
        }
    }
    return columns->values->len > 0 ||
           refuse_line(in, table->header.line, error, "no column holds values; title one \"value\"");
}

layout *layout_of(const grid *table, const struct input *in, results *out, GError **error)
{
    g_autoptr(layout) columns = g_new(layout, 1);
    *columns = (layout){NO_COLUMN,
                        NO_COLUMN,
                        NO_COLUMN,
                        NO_COLUMN,
                        NO_COLUMN,
                        NO_COLUMN,
                        .values = g_array_new(FALSE, FALSE, sizeof(struct value_column)),
                        .parameters = g_array_new(FALSE, FALSE, sizeof(guint))};
    g_array_set_clear_func(columns->values, value_column_clear);
    g_autoptr(GPtrArray) unread = g_ptr_array_new_with_free_func(g_free);
    if (!classify(columns, table, in, unread, error))
        return NULL;
    find_untitled_names(columns, table, unread);
    find_parameters(columns, table, unread);
    if (!decide_meaning(columns, unread)) {
        error_set_at_line(
            in, table->header.line, error,
            "several columns could hold the values; title one \"value\", or two \"before\" and \"after\"");
        return NULL;
    }
    for (guint i = 0; i < unread->len; i++)
        remark(out->notes, "the table's column \"%s\" was not read", (const char *)unread->pdata[i]);
    return g_steal_pointer(&columns);
}

void layout_free(layout *columns)
{
    g_array_unref(columns->values);
    g_array_unref(columns->parameters);
    g_free(columns);
}
