/* hyperfine's --export-csv: a summary of each command in seconds. It is read as the JSON that it abridges. */
#include <string.h>

#include "base/limits.h"
#include "base/number.h"
#include "base/text.h"
#include "read/formats/table/table.h"
#include "read/programs.h"

#define HEADER "command,mean,stddev,"
enum { FEWEST_COLUMNS = 7 };

extern const struct format format_hyperfine;

static const char *find_header(const char *text)
{
    for (const char *at = text; (at = strstr(at, HEADER)); at++)
        if ((at == text || at[-1] == '\n') &&
            (text_after(at, HEADER "median,user,system,min,max") || text_after(at, HEADER "user,system,min,max")))
            return at;
    return NULL;
}

static bool claims(const char *text)
{
    return find_header(text) != NULL;
}

struct reader {
    const struct input *in;
    const grid *table;
    size_t lines_before;
    programs *seen;
    results *out;
};

static bool is_header(const grid *table, const struct grid_row *row)
{
    return g_str_equal(grid_cell(table, row, 0), "command") && g_str_equal(grid_cell(table, row, 1), "mean");
}

static bool add_entry(const struct reader *reader, const struct grid_row *header, const struct grid_row *row,
                      json_t *entries, GError **error)
{
    json_t *entry = json_object(), *parameters = json_object();
    json_array_append_new(entries, entry);
    json_object_set_new(entry, "parameters", parameters);
    json_object_set_new(entry, "command", json_from_text(grid_cell(reader->table, row, 0)));
    size_t line = reader->lines_before + row->line;
    if (row->cell_count > header->cell_count)
        return refuse_line(reader->in, line, error, "%u cells under a header of %u", row->cell_count,
                           header->cell_count);
    for (guint i = 1; i < header->cell_count; i++) {
        const char *title = grid_cell(reader->table, header, i), *cell = grid_cell(reader->table, row, i);
        const char *parameter = text_after(title, "parameter_");
        struct decimal number;
        if (parameter || g_str_equal(title, "parameter"))
            json_object_set_new(parameters, parameter ? parameter : title, json_from_text(cell));
        else if (decimal_parse(cell, &number))
            json_object_set_new(entry, title, json_real(number.value));
        else if (text_is_one_of(title, "mean median user system min max"))
            return refuse_line(reader->in, line, error, "the row has no number for \"%s\"; is it cut short?", title);
    }
    return true;
}

/* Other output may follow an export. A last line without a line break may be a row that was cut anywhere. */
static bool belongs_to_export(const struct reader *reader, const struct grid_row *header, guint index)
{
    const struct grid_row *row = grid_row_at(reader->table, index);
    const char *mean = grid_cell(reader->table, row, 1);
    return (g_ascii_isdigit(*mean) && text_consists_of(mean, DIGITS ".e-")) || row->cell_count == header->cell_count ||
           (index + 1 == reader->table->rows->len && !g_str_has_suffix(reader->in->content->text->str, "\n"));
}

/* Reads the export whose header is the row `*next`, and moves past it. */
static bool read_export(const struct reader *reader, guint *next, GError **error)
{
    const grid *table = reader->table;
    const struct grid_row *header = grid_row_at(table, (*next)++);
    json_t *entries = json_array();
    g_autoptr(json_t) document = json_pack("{so}", "results", entries);
    for (; *next < table->rows->len && !is_header(table, grid_row_at(table, *next)); ++*next) {
        const struct grid_row *row = grid_row_at(table, *next);
        if (!belongs_to_export(reader, header, *next))
            break;
        if (!add_entry(reader, header, row, entries, error))
            return false;
    }
    g_autoptr(results) process = results_new();
    bool is_read = format_hyperfine.read_json(reader->in, document, process, error);
    for (guint i = 0; i < process->series->len; i++)
        if (results_at(process, i)->sample_hint)
            results_at(process, i)->sample_hint = text_intern("run hyperfine with --export-json");
    if (is_read && programs_absorb(reader->seen, reader->out, process, error))
        return true;
    g_prefix_error(error, "%s: ", reader->in->path);
    return false;
}

static bool read_csv(const struct input *in, results *out, GError **error)
{
    const char *text = in->content->text->str, *start = find_header(text);
    g_autoptr(grid) table = grid_parse_rows(start, ',', false);
    g_autoptr(programs) seen = programs_new();
    struct reader reader = {in, table, line_number_at(text, start) - 1, seen, out};
    if (table->broken_line || table->rows->len > MAX_SERIES)
        return refuse(error, "%s: %s", in->path,
                      table->rows->len > MAX_SERIES ? "more rows than the limit of 200,000"
                                                    : "a quote is never closed");
    for (guint next = 0; next < table->rows->len;) {
        const struct grid_row *row = grid_row_at(table, next);
        struct decimal mean;
        if (is_header(table, row)) {
            if (!read_export(&reader, &next, error))
                return false;
        } else if (row->cell_count >= FEWEST_COLUMNS && decimal_parse(grid_cell(table, row, 1), &mean)) {
            return refuse_line(in, reader.lines_before + row->line, error, "other text parts this row from its header");
        } else {
            next++;
        }
    }
    return true;
}

const struct format format_hyperfine_csv = {"hyperfine-csv", .claims_text = claims, .read_text = read_csv};
