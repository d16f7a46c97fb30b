/* CSV and TSV: the grid of cells, and what its columns mean. */
#ifndef READ_FORMATS_TABLE_H
#define READ_FORMATS_TABLE_H
#include "read/format.h"

struct grid_row {
    size_t line;
    guint first_cell, cell_count; /* without trailing empty cells */
};

typedef struct grid {
    char delimiter; /* '\0' for a single column */
    struct grid_row header;
    GArray *rows; /* struct grid_row, below the header; none is empty, a comment or the header again */
    GPtrArray *cells;
    GStringChunk *strings;
    size_t broken_line; /* where a quote was left open or the limit on cells was passed, or 0 */
    size_t cut_line;    /* a last line that has no newline and too few cells, or 0 */
} grid;

/* Finds the delimiter and the header, below any title. NULL if the text does not look like a table of numbers.
 * With `first_lines_only`, it reads just enough to tell. */
grid *grid_parse(const char *text, bool first_lines_only);
/* All rows that are no comments, and no header. */
grid *grid_parse_rows(const char *text, char delimiter, bool first_lines_only);
/* Gives such a grid a header. The titles are borrowed. */
void grid_set_header(grid *table, const char *const *titles, guint count, const char *text);
void grid_free(grid *table);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(grid, grid_free)

struct grid_row *grid_row_at(const grid *table, guint index);
/* Trimmed; "" past the end of the row, or for NO_COLUMN. */
const char *grid_cell(const grid *table, const struct grid_row *row, guint column);
#define NO_COLUMN G_MAXUINT

struct value_column {
    guint index;
    char *title, *unit; /* `unit` is NULL unless the header states one */
    enum series_role role;
};

typedef struct layout {
    guint name, unit, metric, run, index, deviation; /* each a column, or NO_COLUMN */
    GArray *values;                                  /* struct value_column */
    GArray *parameters;                              /* guint: the columns whose cells join the name */
    enum { TITLES_ARE_NAMES, TITLES_ARE_SIDES, TITLES_ARE_METRICS, TITLES_ARE_SUMMARIES } meaning;
} layout;

/* Columns that are left unread get a note in `out`. */
layout *layout_of(const grid *table, const struct input *in, results *out, GError **error);
/* Refuses a table in which a column that is not read sets some rows of one benchmark apart from the others. */
bool check_strays(const grid *table, const layout *columns, char mark, const struct input *in, GError **error);
void layout_free(layout *columns);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(layout, layout_free)

/* Reads the grid of the text of `in`. */
bool table_read(const struct input *in, grid *table, results *out, GError **error);
#endif
