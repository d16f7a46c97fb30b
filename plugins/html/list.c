#include "html/list.h"

#include <math.h>

#include "common/markup.h"

void html_filter(GString *out, const char *kind_label)
{
    markup(out,
           "<div class=\"filter\" role=\"search\" hidden><input id=\"search\" type=\"search\" autocomplete=\"off\" "
           "aria-label=\"Search\" placeholder=\"Search names\">"
           "<div id=\"kinds\" role=\"group\" aria-label=\"$\"></div><output id=\"shown\"></output></div>\n",
           kind_label);
}

void html_table_begin(GString *out, const struct column *columns)
{
    /* The attributes keep the table legible where styles are blocked. */
    g_string_append(out, "<table id=\"list\" rules=\"rows\" cellpadding=\"6\">\n<thead><tr>");
    for (; columns->title; columns++)
        markup(out, "<th scope=\"col\" align=\"left\" class=\"$$\">$</th>", columns->style,
               columns->sortable ? " sortable" : "", columns->title);
    g_string_append(out, "</tr></thead>\n<tbody>\n");
}

void html_keyed_row_begin(GString *out, const struct benchgate_subject *subject, const char *kinds, const char *key,
                          const char *words)
{
    markup(out, *words ? "<tr data-words=\"$\"" : "<tr$", words);
    markup(out, " data-key=\"$\" data-kinds=\"$\"><th scope=\"row\" align=\"left\" class=\"name\">$", key, kinds,
           subject->title);
    markup(out, metric_is_implied(subject) ? "</th>" : " <small>($)</small></th>", subject->metric);
}

void html_row_begin(GString *out, const struct benchgate_subject *subject, const char *kinds)
{
    g_autofree char *key = g_strdup_printf("%s (%s)", subject->name, subject->metric);
    html_keyed_row_begin(out, subject, kinds, key, "");
}

void html_number_cell(GString *out, const char *style_class, double order, const char *text)
{
    char number[G_ASCII_DTOSTR_BUF_SIZE] = "";
    if (!isnan(order))
        g_ascii_formatd(number, sizeof number, "%.12g", CLAMP(order, -1e300, 1e300));
    markup(out, "<td class=\"number $\" data-order=\"$\">$</td>", style_class, number, text);
}

void html_detail_begin(GString *out, const struct column *columns)
{
    size_t count = 0;
    while (columns[count].title)
        count++;
    g_string_append_printf(out, "<tr class=\"detail\"><td colspan=\"%zu\">", count);
}

void html_detail_end(GString *out)
{
    g_string_append(out, "</td></tr>\n");
}

void html_table_end(GString *out)
{
    g_string_append(out, "</tbody>\n</table>\n");
}
