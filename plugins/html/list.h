/* A page's one table of benchmarks. It is plain text here; scripts/list.js makes it filter, sort and open.
 *
 * The order of calls is html_filter, html_table_begin, the rows, and html_table_end. The caller writes a row's cells
 * and its </tr>. A column whose header and cells have the class "extra" is hidden on a narrow screen, so the opened row
 * must repeat what it says. */
#ifndef HTML_LIST_H
#define HTML_LIST_H
#include "common/report.h"

/* The search box, and the place of a button for each kind. `kind_label` names that group, such as "Verdict". */
void html_filter(GString *out, const char *kind_label);

struct column {
    const char *title, *style; /* with "number" in its style, a column sorts from the largest down at first */
    bool sortable;             /* by its cells' data-order if they have one, else by their text */
};
/* The list of columns ends with a NULL title. */
void html_table_begin(GString *out, const struct column *columns);
/* Opens a row, with its first cell. `kinds` has commas between the filters that show it: "regression,accepted". */
void html_row_begin(GString *out, const struct benchgate_subject *subject, const char *kinds);
/* An `order` of NAN sorts last in both directions. */
void html_number_cell(GString *out, const char *style_class, double order, const char *text);

/* Optional, after a row's </tr>: what belongs in the opened row and must also be readable without scripts. */
void html_detail_begin(GString *out, const struct column *columns);
void html_detail_end(GString *out);

void html_table_end(GString *out);
/* Like html_row_begin, with the key that links use, and further words by which a search finds the row. */
void html_keyed_row_begin(GString *out, const struct benchgate_subject *subject, const char *kinds, const char *key,
                          const char *words);

#endif
