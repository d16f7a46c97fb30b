/* Rows of name,value or name,value,unit without a header. They are read as a long table, so each row is a run. */
#include "base/text.h"
#include "read/cell.h"
#include "read/formats/table/table.h"
#include "read/formats/table/table_titles.h"

static const char *const titles[] = {"name", "value", "unit"};

static bool is_pair(const grid *table, const struct grid_row *row)
{
    const char *name = grid_cell(table, row, 0), *value = grid_cell(table, row, 1);
    return *name && !g_str_has_suffix(name, ":") && (cell_is_number(value) || text_is_one_of(value, MISSING_VALUES)) &&
           (row->cell_count == 2 || (row->cell_count == 3 && unit_is_known(unit_parse(grid_cell(table, row, 2)))));
}

/* Settings such as "threads,8" may stand above a table that has a header. */
static bool is_header(const grid *table, const struct grid_row *row)
{
    const char *second = grid_cell(table, row, 1);
    if (!*second || cell_is_number(second) || text_is_one_of(second, MISSING_VALUES))
        return false;
    g_autofree char *unit = NULL, *title = split_title(second, &unit);
    return unit || is_titled(grid_cell(table, row, 0), NAME_TITLES) ||
           is_titled(title, VALUE_TITLES " " QUANTITY_TITLES " " MEAN_TITLES " " BASE_TITLES " median");
}

/* A first row with a bad value must not pass for a header. Its name or its unit comes again below it. */
static bool starts_with_data(const grid *table)
{
    const struct grid_row *first = grid_row_at(table, 0);
    const char *name = grid_cell(table, first, 0), *unit = grid_cell(table, first, 2);
    for (guint i = 0; i < table->rows->len; i++) {
        const struct grid_row *row = grid_row_at(table, i);
        if (is_pair(table, row) &&
            (g_str_equal(name, grid_cell(table, row, 0)) || (*unit && g_str_equal(unit, grid_cell(table, row, 2)))))
            return true;
    }
    return false;
}

static bool holds_pairs(const grid *table)
{
    if (table->rows->len == 0 || !starts_with_data(table))
        return false;
    guint pairs = 0;
    for (guint i = 0; i < table->rows->len; i++) {
        const struct grid_row *row = grid_row_at(table, i);
        if (cell_is_number(grid_cell(table, row, 0)) || is_header(table, row))
            return false;
        pairs += is_pair(table, row) && cell_is_number(grid_cell(table, row, 1));
    }
    return 2 * pairs >= table->rows->len;
}

static char delimiter_of(const char *text)
{
    for (const char *delimiter = "\t;,"; *delimiter; delimiter++) {
        g_autoptr(grid) start = grid_parse_rows(text, *delimiter, true);
        if (holds_pairs(start))
            return *delimiter;
    }
    return '\0';
}

static bool claims(const char *text)
{
    return delimiter_of(text) != '\0';
}

static bool read_pairs(const struct input *in, results *out, GError **error)
{
    const char *text = in->content->text->str;
    g_autoptr(grid) table = grid_parse_rows(text, delimiter_of(text), false);
    guint width = table->rows->len > 0 && grid_row_at(table, 0)->cell_count > 2 ? 3 : 2;
    for (guint i = 0; i < table->rows->len && !table->broken_line; i++) {
        const struct grid_row *row = grid_row_at(table, i);
        if (row->cell_count > width || cell_is_number(grid_cell(table, row, 2)))
            return refuse_line(in, row->line, error, "this row is not %s like the first; a wider table needs a header",
                               width == 2 ? "name,value" : "name,value,unit");
    }
    grid_set_header(table, titles, width, text);
    return table_read(in, table, out, error);
}

const struct format format_pairs = {"pairs", .claims_text = claims, .read_text = read_pairs, .is_loose = true};
