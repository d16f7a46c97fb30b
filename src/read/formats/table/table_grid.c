#include <csv.h>
#include <string.h>

#include "base/limits.h"
#include "base/text.h"
#include "read/cell.h"
#include "read/formats/table/table.h"
#include "read/formats/table/table_titles.h"

enum { SNIFFED_LINES = 60, SNIFFED_LINE_BYTES = 1 << 20, SNIFFED_ROWS = 20 };

#define NO_BREAK_SPACE "\u00a0"

struct parse {
    grid *table;
    struct grid_row row;
};

static void add_cell_text(void *bytes, size_t length, void *state)
{
    struct parse *parse = state;
    char *cell = g_string_chunk_insert_len(parse->table->strings, bytes ? bytes : "", (gssize)length);
    for (char *space; (space = strstr(cell, NO_BREAK_SPACE)); *space = ' ')
        memmove(space, space + 1, strlen(space));
    g_strstrip(cell);
    g_ptr_array_add(parse->table->cells, cell);
    if (*cell)
        parse->row.cell_count = parse->table->cells->len - parse->row.first_cell;
}

/* A row of dashes, or the fence around a table that was copied from Markdown. */
static bool is_decoration(const grid *table, const struct grid_row *row)
{
    guint column = 0;
    while (column < row->cell_count && !grid_cell(table, row, column)[strspn(grid_cell(table, row, column), "-=:")])
        column++;
    return column == row->cell_count || (row->cell_count == 1 && g_str_has_prefix(grid_cell(table, row, 0), "```"));
}

static void end_row(G_GNUC_UNUSED int terminator, void *state)
{
    struct parse *parse = state;
    if (!is_decoration(parse->table, &parse->row))
        g_array_append_val(parse->table->rows, parse->row);
    parse->row = (struct grid_row){parse->row.line, parse->table->cells->len, 0};
}

static int is_space(unsigned char c)
{
    return c == ' ';
}

static grid *split(const char *text, char delimiter, bool first_lines_only)
{
    grid *table = g_new(grid, 1);
    *table = (grid){delimiter, .rows = g_array_new(FALSE, FALSE, sizeof(struct grid_row)), g_ptr_array_new(),
                    g_string_chunk_new(4096)};
    struct parse parse = {.table = table};
    struct csv_parser parser;
    csv_init(&parser, 0);
    csv_set_delim(&parser, (unsigned char)delimiter);
    csv_set_space_func(&parser, is_space);
    csv_set_realloc_func(&parser, g_realloc);
    csv_set_free_func(&parser, g_free);
    csv_set_blk_size(&parser, 64 * KIB);
    while (*text && !(first_lines_only && parse.row.line == SNIFFED_LINES) && table->cells->len <= MAX_SAMPLES) {
        size_t length = MIN(strcspn(text, "\n"), SNIFFED_LINE_BYTES);
        length += text[length] == '\n';
        parse.row.line += first_lines_only || parse.row.line == 0 || text[-1] == '\n';
        csv_parse(&parser, text, length, add_cell_text, end_row, &parse);
        text += length;
    }
    csv_set_opts(&parser, CSV_STRICT | CSV_STRICT_FINI);
    if (csv_fini(&parser, add_cell_text, end_row, &parse) != 0 || *text)
        table->broken_line = parse.row.line;
    csv_free(&parser);
    return table;
}

const char *grid_cell(const grid *table, const struct grid_row *row, guint column)
{
    return column < row->cell_count ? table->cells->pdata[row->first_cell + column] : "";
}

struct grid_row *grid_row_at(const grid *table, guint index)
{
    return &g_array_index(table->rows, struct grid_row, index);
}

static bool has_number(const grid *table, guint index)
{
    for (guint column = 0; column < grid_row_at(table, index)->cell_count; column++)
        if (cell_is_number(grid_cell(table, grid_row_at(table, index), column)))
            return true;
    return false;
}

/* A header has no number, and numbers below it: right below, and in most of the rows that follow. */
static bool is_header(const grid *table, guint index)
{
    if ((table->delimiter && grid_row_at(table, index)->cell_count < 2) || has_number(table, index))
        return false;
    guint below = MIN(table->rows->len - index - 1, SNIFFED_ROWS), numeric = 0;
    for (guint i = 1; i <= below; i++)
        numeric += has_number(table, index + i);
    return 2 * numeric >= below && below > 0 && has_number(table, index + 1);
}

static guint count_titles(const grid *table, guint index)
{
    guint count = 0;
    for (guint column = 0; column < grid_row_at(table, index)->cell_count; column++) {
        const char *cell = grid_cell(table, grid_row_at(table, index), column);
        count += is_titled(cell, NAME_TITLES " " UNIT_TITLES " " RUN_TITLES " " VALUE_TITLES " " QUANTITY_TITLES
                                             " " BASE_TITLES " " CANDIDATE_TITLES);
    }
    return count;
}

static bool holds_only_units(const grid *table, guint index)
{
    for (guint column = 0; column < grid_row_at(table, index)->cell_count; column++) {
        const char *cell = grid_cell(table, grid_row_at(table, index), column);
        if (*cell && !g_str_equal(cell, "-") && !unit_is_known(unit_parse(cell)))
            return false;
    }
    return true;
}

static bool has_missing_value(const grid *table, guint index)
{
    for (guint column = 0; column < grid_row_at(table, index)->cell_count; column++)
        if (text_is_one_of(grid_cell(table, grid_row_at(table, index), column), MISSING_VALUES))
            return true;
    return false;
}

/* A row of units, or a first row such as "parse,n/a", also has no number. It must not pass for the header. */
static guint true_header(const grid *table, guint candidate)
{
    guint width = grid_row_at(table, candidate)->cell_count;
    while (candidate > 0 && has_missing_value(table, candidate) && !has_number(table, candidate - 1) &&
           grid_row_at(table, candidate - 1)->cell_count >= width)
        candidate--;
    if (width > 1 && candidate > 0 && grid_row_at(table, candidate - 1)->cell_count >= width &&
        holds_only_units(table, candidate))
        return candidate - 1;
    for (guint above = candidate; count_titles(table, candidate) == 0 && above-- > 0;)
        if (count_titles(table, above) >= 2 && grid_row_at(table, above)->cell_count >= width)
            return above;
    return candidate;
}

/* A tool's text for people has labelled figures, such as "Total: 3", under several headings. */
static bool is_part_of_a_report(const grid *table, guint header)
{
    guint figures = 0, headings = 0;
    for (guint i = 0; i < table->rows->len; i++) {
        const struct grid_row *row = grid_row_at(table, i);
        const char *first = grid_cell(table, row, 0);
        figures += i != header && (row->cell_count > 1 ? g_str_has_suffix(first, ":") : strstr(first, ":\t") != NULL);
        headings += row->cell_count == 1 && g_str_has_suffix(first, ":");
    }
    return figures >= 2 && headings >= 2;
}

static bool repeats_header(const grid *table, const struct grid_row *row)
{
    for (guint column = 0; column < MAX(row->cell_count, table->header.cell_count); column++)
        if (!g_str_equal(grid_cell(table, row, column), grid_cell(table, &table->header, column)))
            return false;
    return true;
}

static void keep_rows_from(grid *table, guint first)
{
    guint kept = 0;
    for (guint i = first; i < table->rows->len; i++) {
        const struct grid_row *row = grid_row_at(table, i);
        bool is_comment = *grid_cell(table, row, 0) == '#' && !has_number(table, i);
        if (!is_comment && !repeats_header(table, row))
            *grid_row_at(table, kept++) = *row;
    }
    g_array_set_size(table->rows, kept);
}

static void find_cut(grid *table)
{
    const struct grid_row *last = table->rows->len ? grid_row_at(table, table->rows->len - 1) : NULL;
    if (last && table->cells->len - last->first_cell < table->header.cell_count)
        table->cut_line = last->line;
}

/* A spreadsheet pads a table of one column with delimiters, which the last attempts take off. */
grid *grid_parse(const char *text, bool first_lines_only)
{
    static const struct {
        char delimiter;
        bool is_padding;
    } attempts[] = {{'\t', false}, {';', false}, {',', false}, {'\0', false}, {';', true}, {',', true}};
    for (size_t attempt = 0; attempt < G_N_ELEMENTS(attempts); attempt++) {
        g_autoptr(grid) start = split(text, attempts[attempt].delimiter, true);
        if (attempts[attempt].is_padding)
            start->delimiter = '\0';
        for (guint header = 0; header < start->rows->len; header++) {
            if (!is_header(start, header))
                continue;
            if (is_part_of_a_report(start, header))
                return NULL;
            header = true_header(start, header);
            grid *table = first_lines_only ? g_steal_pointer(&start) : split(text, attempts[attempt].delimiter, false);
            table->header = *grid_row_at(table, header);
            keep_rows_from(table, header + 1);
            if (!first_lines_only && !g_str_has_suffix(text, "\n"))
                find_cut(table);
            return table;
        }
    }
    return NULL;
}

grid *grid_parse_rows(const char *text, char delimiter, bool first_lines_only)
{
    grid *table = split(text, delimiter, first_lines_only);
    keep_rows_from(table, 0);
    return table;
}

void grid_set_header(grid *table, const char *const *titles, guint count, const char *text)
{
    table->header = (struct grid_row){1, table->cells->len, count};
    if (!g_str_has_suffix(text, "\n"))
        find_cut(table);
    for (guint i = 0; i < count; i++)
        g_ptr_array_add(table->cells, (char *)titles[i]);
}

void grid_free(grid *table)
{
    g_array_unref(table->rows);
    g_ptr_array_unref(table->cells);
    g_string_chunk_free(table->strings);
    g_free(table);
}
