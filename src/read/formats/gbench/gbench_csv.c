/* Google Benchmark's CSV. A row is one repetition, or a statistic of several. */
#include <csv.h>

#include "read/formats/gbench/gbench_tables.h"

enum { NAME, ITERATIONS, REAL_TIME, CPU_TIME };

struct reader {
    struct gbench_tables tables;
    char delimiter;
    GPtrArray *titles; /* NULL before any header */
};

/* 0 unless the line is the header. A spreadsheet may have changed the delimiter and the quotes. */
static char delimiter_of_header(const char *line)
{
    static const char *const titles[] = {"name", "iterations", "real_time", "cpu_time"};
    char delimiter = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(titles); i++) {
        line = text_after(line + strspn(line, "\" "), titles[i]);
        if (!line)
            return 0;
        line += *line == '"';
        delimiter = *line++;
        if (!delimiter || !strchr(",;\t", delimiter))
            return 0;
    }
    return delimiter;
}

static bool is_header(const char *line)
{
    return delimiter_of_header(line);
}

static bool claims(const char *text)
{
    return strstr(text, "real_time") && any_line(text, is_header);
}

static void keep_cell(void *bytes, size_t length, void *cells)
{
    g_ptr_array_add(cells, g_strndup(bytes ? bytes : "", length));
}

static GPtrArray *cells_of(const char *line, char delimiter)
{
    GPtrArray *cells = g_ptr_array_new_with_free_func(g_free);
    struct csv_parser parser;
    csv_init(&parser, 0);
    csv_set_delim(&parser, (unsigned char)delimiter);
    csv_set_blk_size(&parser, strlen(line) + 1);
    csv_parse(&parser, line, strlen(line), keep_cell, NULL, cells);
    csv_fini(&parser, keep_cell, NULL, cells);
    csv_free(&parser);
    return cells;
}

static const char *cell_titled(const struct reader *reader, const GPtrArray *cells, const char *title)
{
    guint column;
    bool is_there = g_ptr_array_find_with_equal_func(reader->titles, title, g_str_equal, &column);
    return is_there && column < cells->len ? cells->pdata[column] : "";
}

static json_t *row_of(const struct reader *reader, const GPtrArray *cells)
{
    json_t *row = json_pack("{s:s}", "name", cells->pdata[NAME]);
    for (guint i = ITERATIONS; i < MIN(cells->len, reader->titles->len); i++) {
        const char *title = reader->titles->pdata[i];
        struct decimal number;
        if (reader->delimiter == ';')
            g_strdelimit(cells->pdata[i], ",", '.');
        if (g_str_equal(title, "time_unit"))
            json_object_set_new(row, title, json_string(cells->pdata[i]));
        else if (!text_is_one_of(title, "name label ticks") && decimal_parse(cells->pdata[i], &number))
            json_object_set_new(row, title, json_real(number.value));
    }
    return row;
}

static bool read_row(struct reader *reader, struct console_line line, const GPtrArray *cells, GError **error)
{
    const char *name = cells->pdata[NAME], *failed = cell_titled(reader, cells, "error_occurred");
    const char *message = cell_titled(reader, cells, "error_message");
    if (text_is_one_of(failed, "true") || (text_is_one_of(failed, "false") && *message)) {
        gbench_tables_add_unmeasured(&reader->tables, name, text_is_one_of(failed, "true"), message);
        return true;
    }
    /* Tabs at the end of a line have gone with its blanks. */
    if (cells->len <= CPU_TIME || (cells->len < reader->titles->len && (reader->delimiter != '\t' || line.is_unended)))
        return refuse(error, "this row is damaged or cut short");
    if (!*(const char *)cells->pdata[ITERATIONS] && (g_str_has_suffix(name, "_BigO") || g_str_has_suffix(name, "_RMS")))
        return true;
    g_autoptr(json_t) row = row_of(reader, cells);
    if (!json_at(row, "real_time") && !g_str_has_suffix(name, "_cv"))
        return refuse(error, "\"%s\" has no number for its real_time", name);
    gbench_tables_add(&reader->tables, g_steal_pointer(&row));
    return true;
}

static bool read_line(void *state, struct console_line line, GError **error)
{
    struct reader *reader = state;
    if (is_header(line.text)) {
        reader->delimiter = delimiter_of_header(line.text);
        g_clear_pointer(&reader->titles, g_ptr_array_unref);
        reader->titles = cells_of(line.text, reader->delimiter);
        return gbench_tables_flush(&reader->tables, error);
    }
    g_autoptr(GPtrArray) cells = reader->titles ? cells_of(line.text, reader->delimiter) : NULL;
    bool is_row = cells && cells->len > 0 && *(const char *)cells->pdata[NAME] &&
                  (*line.text == '"' || cells->len >= reader->titles->len || *cell_titled(reader, cells, "time_unit") ||
                   (cells->len > CPU_TIME && text_consists_of(cells->pdata[ITERATIONS], DIGITS)) ||
                   *cell_titled(reader, cells, "error_occurred"));
    return is_row ? read_row(reader, line, cells, error) : gbench_read_preamble(&reader->tables, line.text, error);
}

static bool finish(void *state, GError **error)
{
    struct reader *reader = state;
    return gbench_tables_flush(&reader->tables, error);
}

static bool read_gbench_csv(const struct input *in, results *out, GError **error)
{
    struct reader reader = {.tables = gbench_tables_start(in, out)};
    bool read = console_read(in, &reader, read_line, finish, error);
    g_clear_pointer(&reader.titles, g_ptr_array_unref);
    gbench_tables_clear(&reader.tables);
    return read;
}

const struct format format_gbench_csv = {"gbench-csv", .claims_text = claims, .read_text = read_gbench_csv};
