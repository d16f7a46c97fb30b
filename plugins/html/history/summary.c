#include "html/history/summary.h"

#include <math.h>

#include "html/history/changes.h"
#include "html/page.h"

enum { MOST_IN_A_CARD = 8 };

static void begin_item(GString *out, const GPtrArray *rows, const struct benchgate_track *track,
                       const char *style_class, const char *figure)
{
    guint row = 0;
    g_ptr_array_find((GPtrArray *)rows, track, &row);
    g_autofree char *name = subject_text(&track->subject);
    markup(out, "<li><b class=\"$\">$</b> ", style_class, figure);
    g_string_append_printf(out, "<span class=\"name\" data-row=\"%u\">", row);
    markup(out, "$</span> <span class=\"where\">", name);
}

static void add_setback(GString *out, const struct benchgate_history *report, const GPtrArray *rows,
                        const struct benchgate_track *track)
{
    const struct benchgate_change *largest = largest_standing_change(track);
    size_t standing = 0;
    for (size_t i = 0; i < track->change_count; i++)
        standing += track->changes[i]->still_stands;
    g_autofree char *largest_size = change_size(largest);
    g_autofree char *size = change_size(track->setback);
    begin_item(out, rows, track, "worse", size);
    if (!isnan(track->setback->change.value))
        markup(out, "$ → $, ", track->setback->before.text, track->setback->after.text);
    if (standing > 1)
        g_string_append_printf(out, "in %zu changes, the largest ", standing);
    if (largest != track->setback)
        markup(out, standing > 1 ? "$ " : "left of $ ", largest_size);
    g_string_append(out, largest->is_creep ? "creeping " : "");
    html_change_place(out, report, track, largest);
}

static void add_open_question(GString *out, const struct benchgate_history *report, const GPtrArray *rows,
                              const struct benchgate_track *track)
{
    if (!track->jump) {
        begin_item(out, rows, track, standing_class(standing_of(track)), standing_name(standing_of(track)));
        html_absence(out, report, track);
        return;
    }
    g_autofree char *size = change_size(track->jump);
    begin_item(out, rows, track, "unsure", size);
    markup(out, "$ ", change_kind(track, track->jump));
    html_change_place(out, report, track, track->jump);
}

struct card {
    const char *id, *title;
    void (*add_item)(GString *, const struct benchgate_history *, const GPtrArray *, const struct benchgate_track *);
    const GPtrArray *tracks;
};

static void add_card(GString *out, const struct benchgate_history *report, const GPtrArray *rows, struct card card)
{
    if (card.tracks->len == 0)
        return;
    markup(out, "<section class=\"card\" id=\"$\"><h2>$</h2><ol>\n", card.id, card.title);
    for (guint i = 0; i < MIN(card.tracks->len, MOST_IN_A_CARD); i++) {
        card.add_item(out, report, rows, card.tracks->pdata[i]);
        g_string_append(out, "</span></li>\n");
    }
    g_string_append(out, "</ol>");
    if (card.tracks->len > MOST_IN_A_CARD)
        g_string_append_printf(out, "<p class=\"help\">The table has %u more.</p>", card.tracks->len - MOST_IN_A_CARD);
    g_string_append(out, "</section>\n");
}

static int compare_setbacks(const void *left, const void *right)
{
    double a = worse_by((*(const struct benchgate_track *const *)left)->setback),
           b = worse_by((*(const struct benchgate_track *const *)right)->setback);
    return (a < b) - (a > b);
}

void html_summary(GString *out, const struct benchgate_history *report, const GPtrArray *rows)
{
    g_autoptr(GPtrArray) worse = g_ptr_array_new(), open = g_ptr_array_new();
    for (guint i = 0; i < rows->len; i++) {
        const struct benchgate_track *track = rows->pdata[i];
        if (!track->gated)
            continue;
        if (track->setback)
            g_ptr_array_add(worse, rows->pdata[i]);
        if (track->jump || track->presence != BENCHGATE_PRESENT)
            g_ptr_array_add(open, rows->pdata[i]);
    }
    g_ptr_array_sort(worse, compare_setbacks);
    g_string_append(out, "<div class=\"summary\">");
    if (worse->len == 0)
        g_string_append(out, "<section class=\"card\"><h2>Nothing is still worse</h2><p class=\"help\">No gated row "
                             "has a confirmed change for the worse that still stands.</p></section>\n");
    add_card(out, report, rows, (struct card){"still-worse", "Got worse, and is still worse", add_setback, worse});
    add_card(out, report, rows, (struct card){"open-questions", "Failed, jumped or gone", add_open_question, open});
    g_string_append(out, "</div>\n");
}
