/* Tables that stop between rows when a page reaches its size limit. */
#ifndef COMMON_MARKDOWN_TABLE_H
#define COMMON_MARKDOWN_TABLE_H
#include <glib.h>
#include <stdbool.h>

/* GitHub refuses a comment of over 65,536 characters. */
enum { COMMENT_BYTES = 65000, SMALLEST_PAGE_BYTES = 32000 };

struct page {
    GString *text;
    size_t room;         /* for the tables; the footer comes on top of it */
    const char *opening; /* of the current table, until its first row writes it */
    bool is_open, is_full;
    size_t left_out;
    GString *footer;
};

/* Takes over the text above the tables and the text below them. */
struct page page_begin(GString *head, GString *footer, size_t limit);

/* `opening` is borrowed until the table ends. A table with no row that fits is not written at all. */
void page_begin_table(struct page *page, const char *opening);
/* Takes `row` over. */
void page_add_row(struct page *page, GString *row);
void page_end_table(struct page *page, const char *closing);

GString *page_end(struct page *page);
#endif
