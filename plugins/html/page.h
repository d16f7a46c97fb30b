/* The frame that all HTML reports share: one file with its style and script inside, and no use of the network. */
#ifndef HTML_PAGE_H
#define HTML_PAGE_H
#include "common/markup.h"
#include "common/report.h"

/* `mood` is "good", "doubtful", "bad" or "plain". */
GString *html_begin(const char *title, const char *mood, const char *headline);
bool html_end(const struct benchgate_host *host, GString *out);

void html_context(GString *out, struct benchgate_pairs context);
/* `kind` is "problem", "warning" or "note". */
void html_remarks(GString *out, const char *kind, struct benchgate_texts texts);

/* The search box, and a menu of the items' data-kind that the script fills in. */
void html_filter(GString *out, const char *kind_label);

struct column {
    const char *title, *style;
    bool sortable;
};
/* The list of columns ends with a NULL title. */
void html_table_begin(GString *out, const struct column *columns);
/* Opens a row, with its first cell. */
void html_row_begin(GString *out, const struct benchgate_subject *subject, const char *kind);
void html_number_cell(GString *out, const char *style_class, double order, const char *text);
void html_table_end(GString *out);

bool html_comparison(const struct benchgate_host *host, const struct benchgate_comparison *report);
bool html_calibration(const struct benchgate_host *host, const struct benchgate_calibration *report);
bool html_history(const struct benchgate_host *host, const struct benchgate_history *report);
#endif
