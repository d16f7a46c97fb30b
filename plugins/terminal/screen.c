#include "terminal/screen.h"

#include <string.h>

#include "base/text.h"

/* A longer cell does not widen its column for everyone: the rest of its row moves to the next line. */
enum { LOG_WIDTH = 120, WIDEST_COLUMN = 60, GAP = 2, BUFFERED_BYTES = 65536 };

struct line {
    enum style style;
    bool is_note;
    const char *cells[MOST_COLUMNS]; /* in the screen's `texts` */
    unsigned widths[MOST_COLUMNS];
};

static size_t display_width(const char *text)
{
    size_t width = 0;
    for (; *text; text = g_utf8_next_char(text)) {
        gunichar c = (guchar)*text < 0x80 ? (guchar)*text : g_utf8_get_char(text);
        bool draws_a_box = c >= 0x2500 && c < 0x2580; /* most of a plot, and slow to look up */
        width += c < 0x80 || draws_a_box ? 1 : g_unichar_iszerowidth(c) ? 0 : g_unichar_iswide(c) ? 2 : 1;
    }
    return width;
}

struct screen screen_begin(const struct benchgate_host *host)
{
    const char *colour = host->option(host, "color");
    bool suits = host->is_terminal && !text_is_set(g_getenv("NO_COLOR")) && g_strcmp0(g_getenv("TERM"), "dumb") != 0;
    return (struct screen){
        .out = g_string_new(NULL),
        .coloured = text_is_one_of(colour, "always") || (text_is_one_of(colour, "auto") && suits),
        .width = host->columns ? MIN(host->columns, LOG_WIDTH) : LOG_WIDTH,
        .lines = g_array_new(FALSE, FALSE, sizeof(struct line)),
        .texts = g_string_chunk_new(BUFFERED_BYTES),
        .host = host,
    };
}

bool screen_end(const struct benchgate_host *host, struct screen *screen)
{
    g_array_unref(screen->lines);
    g_string_chunk_free(screen->texts);
    return emit(host, screen->out);
}

static void put_safe_line(struct screen *screen, enum style style, const char *text)
{
    static const char *const codes[] = {"", "1", "2", "31", "33", "32"};
    if (screen->coloured && style != STYLE_PLAIN && *text)
        g_string_append_printf(screen->out, "\x1b[%sm%s\x1b[0m\n", codes[style], text);
    else
        g_string_append_c(g_string_append(screen->out, text), '\n');
    if (screen->out->len >= BUFFERED_BYTES) {
        screen->host->write(screen->host, screen->out->str, screen->out->len);
        g_string_truncate(screen->out, 0);
    }
}

void screen_line(struct screen *screen, enum style style, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *safe = text_for_log(text);
    put_safe_line(screen, style, safe);
}

static void wrap_words(struct screen *screen, enum style style, const char *lead, const char *text)
{
    g_auto(GStrv) words = g_strsplit(text, " ", -1);
    g_autoptr(GString) line = g_string_new(lead);
    size_t indent = display_width(lead), width = indent;
    for (char **word = words; *word; word++) {
        if (width > indent && width + 1 + display_width(*word) > screen->width) {
            screen_line(screen, style, "%s", line->str);
            g_string_printf(line, "%*s", (int)indent, "");
            width = indent;
        }
        g_string_append(g_string_append(line, width > indent ? " " : ""), *word);
        width += (width > indent) + display_width(*word);
    }
    screen_line(screen, style, "%s", line->str);
}

void screen_paragraph(struct screen *screen, enum style style, const char *lead, const char *text)
{
    g_auto(GStrv) lines = g_strsplit(text, LINE_BREAK, -1);
    wrap_words(screen, style, lead, *lines ? *lines : "");
    for (guint i = 1; i < g_strv_length(lines); i++)
        screen_line(screen, style, "%*s| %s", (int)display_width(lead), "", lines[i]);
}

void screen_paragraphs(struct screen *screen, enum style style, const char *lead, struct benchgate_texts texts)
{
    for (size_t i = 0; i < texts.count; i++)
        screen_paragraph(screen, style, lead, texts.items[i]);
}

static struct line *add_line(struct screen *screen, enum style style)
{
    struct line line = {.style = style};
    g_array_append_val(screen->lines, line);
    return &g_array_index(screen->lines, struct line, screen->lines->len - 1);
}

void table_begin(struct screen *screen, const char *alignment, const char *const *header)
{
    screen->alignment = alignment;
    table_row(screen, STYLE_BOLD, header);
}

void table_row(struct screen *screen, enum style style, const char *const *cells)
{
    struct line *line = add_line(screen, style);
    for (size_t i = 0; screen->alignment[i]; i++) {
        g_autofree char *safe = text_for_log(cells[i]);
        line->cells[i] = g_string_chunk_insert(screen->texts, safe);
        line->widths[i] = (unsigned)display_width(safe);
    }
}

void table_notes(struct screen *screen, struct benchgate_texts notes)
{
    for (size_t i = 0; i < notes.count; i++) {
        struct line *line = add_line(screen, STYLE_DIM);
        line->is_note = true;
        line->cells[0] = g_string_chunk_insert(screen->texts, notes.items[i]);
    }
}

void table_gap(struct screen *screen)
{
    add_line(screen, STYLE_PLAIN);
}

static void pad(GString *text, size_t count)
{
    size_t start = text->len;
    memset(g_string_set_size(text, start + count)->str + start, ' ', count);
}

static void put_row(struct screen *screen, const struct line *line, const size_t *widths)
{
    g_autoptr(GString) text = g_string_sized_new(2 * (size_t)LOG_WIDTH);
    for (size_t i = 0; screen->alignment[i] && line->cells[i]; i++) {
        size_t width = line->widths[i], room = widths[i] - MIN(width, widths[i]);
        if (i == 0 && width > widths[i]) {
            put_safe_line(screen, line->style, line->cells[i]);
            pad(text, widths[i] + GAP);
            continue;
        }
        pad(text, screen->alignment[i] == 'r' ? room : 0);
        g_string_append(text, line->cells[i]);
        pad(text, (screen->alignment[i] == 'r' ? 0 : room) + GAP);
    }
    put_safe_line(screen, line->style, g_strchomp(text->str));
}

void table_end(struct screen *screen)
{
    size_t widths[MOST_COLUMNS] = {0};
    for (guint i = 0; i < screen->lines->len; i++) {
        const struct line *line = &g_array_index(screen->lines, struct line, i);
        for (size_t column = 0; !line->is_note && column < MOST_COLUMNS && line->cells[column]; column++) {
            size_t width = line->widths[column];
            widths[column] = MAX(widths[column], width <= WIDEST_COLUMN ? width : 0);
        }
    }
    for (guint i = 0; screen->lines->len > 1 && i < screen->lines->len; i++) {
        const struct line *line = &g_array_index(screen->lines, struct line, i);
        if (line->is_note)
            screen_paragraph(screen, line->style, "  ↳ ", line->cells[0]);
        else
            put_row(screen, line, widths);
    }
    if (screen->lines->len > 1)
        put_safe_line(screen, STYLE_PLAIN, "");
    g_array_set_size(screen->lines, 0);
    g_string_chunk_clear(screen->texts);
}
