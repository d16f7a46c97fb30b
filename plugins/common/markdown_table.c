#include "common/markdown_table.h"

#include <string.h>

#include "base/text.h"

/* For a table's closing tag and the line about what was left out. */
enum { RESERVE = 300 };

struct page page_begin(GString *head, GString *footer, size_t limit)
{
    return (struct page){.text = head, .room = limit - MIN(limit, footer->len + RESERVE), .footer = footer};
}

void page_begin_table(struct page *page, const char *opening)
{
    page->opening = opening;
}

void page_add_row(struct page *page, GString *row)
{
    page->is_full |= page->text->len + row->len + (page->is_open ? 0 : strlen(page->opening)) > page->room;
    if (page->is_full) {
        page->left_out++;
    } else {
        g_string_append_printf(page->text, "%s%s", page->is_open ? "" : page->opening, row->str);
        page->is_open = true;
    }
    g_string_free(row, TRUE);
}

void page_end_table(struct page *page, const char *closing)
{
    if (page->is_open)
        g_string_append_printf(page->text, "\n%s", closing);
    page->is_open = false;
}

GString *page_end(struct page *page)
{
    if (page->left_out > 0)
        g_string_append_printf(page->text,
                               "**%zu more row%s left out** to fit the size limit, the least urgent first. "
                               "The JSON, JUnit and HTML reports have them all.\n\n",
                               page->left_out, plural(page->left_out));
    g_string_append(page->text, page->footer->str);
    g_string_free(page->footer, TRUE);
    return page->text;
}
