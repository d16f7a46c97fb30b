/* Google Benchmark's console and CSV tables, turned into the rows of its JSON so that all three read alike. */
#ifndef READ_FORMATS_GBENCH_TABLES_H
#define READ_FORMATS_GBENCH_TABLES_H
#include "read/formats/console.h"
#include "read/programs.h"

extern const struct format format_gbench;

struct gbench_tables {
    const struct input *in;
    results *out;
    programs *seen;
    json_t *table;   /* the rows below the latest header; "ticks" may hold the printed precision of their two times */
    json_t *process; /* those of the earlier tables of this process */
    json_t *names;   /* and the set of their names */
};

struct gbench_tables gbench_tables_start(const struct input *in, results *out);

void gbench_tables_clear(struct gbench_tables *tables);

/* Takes `row` over. */
void gbench_tables_add(struct gbench_tables *tables, json_t *row);

void gbench_tables_add_unmeasured(struct gbench_tables *tables, const char *name, bool has_failed, const char *cause);

/* One process prints a new header whenever its counters change. A table that repeats a name is another's. */
bool gbench_end_table(struct gbench_tables *tables, GError **error);

bool gbench_tables_flush(struct gbench_tables *tables, GError **error);

/* For a line that is no header or row. "Run on (8 X 3000 MHz CPU s)" opens a process, if stderr was kept. */
bool gbench_read_preamble(struct gbench_tables *tables, const char *line, GError **error);
#endif
