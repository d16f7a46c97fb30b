#include "read/formats/listing.h"

/* Results further apart than this are not runs of one benchmark. */
#define LISTING_APART_RATIO 2.0

listing *listing_new(void)
{
    listing *list = g_new(listing, 1);
    *list = (listing){g_ptr_array_new_with_free_func((GDestroyNotify)series_free),
                      g_array_new(FALSE, FALSE, sizeof(guint)), 0};
    return list;
}

void listing_free(listing *list)
{
    g_ptr_array_unref(list->rows);
    g_array_unref(list->headings);
    g_free(list);
}

char *with_plain_spaces(char *text)
{
    char *to = text;
    for (const char *from = text; *from; to++) {
        const char *after = text_after(from, "\u00a0");
        *to = (char)(after ? ' ' : *from);
        from = after ? after : from + 1;
    }
    *to = '\0';
    return text;
}

void listing_see_heading(listing *list, const char *line)
{
    if (strpbrk(line, G_CSET_a_2_z G_CSET_A_2_Z DIGITS))
        list->heading = g_str_hash(line);
}

struct series *listing_add(listing *list, const char *name, const char *unit_name)
{
    struct unit unit = unit_parse(unit_name);
    struct series *row = series_new(name, NULL, unit.metric, unit);
    g_ptr_array_add(list->rows, row);
    g_array_append_val(list->headings, list->heading);
    list->heading = 0;
    return row;
}

void listing_truncate(listing *list, guint rows)
{
    g_ptr_array_set_size(list->rows, (int)rows);
    g_array_set_size(list->headings, rows);
}

static double listing_middle_of(const struct series *row)
{
    g_autofree double *sorted = sorted_copy(row->samples, row->length);
    return sorted[row->length / 2];
}

static bool listing_repeats_after(const listing *list, guint period)
{
    struct series **rows = (struct series **)list->rows->pdata;
    for (guint i = period; i < list->rows->len; i++)
        if (!g_str_equal(rows[i]->name, rows[i - period]->name) ||
            g_array_index(list->headings, guint, i) != g_array_index(list->headings, guint, i - period))
            return false;
    return true;
}

static bool listing_agrees_after(const listing *list, guint period)
{
    struct series **rows = (struct series **)list->rows->pdata;
    for (guint i = period; i < list->rows->len; i++) {
        if (rows[i]->length == 0 || rows[i - period]->length == 0)
            continue;
        double later = listing_middle_of(rows[i]), earlier = listing_middle_of(rows[i - period]);
        if (MAX(later, earlier) > LISTING_APART_RATIO * MIN(later, earlier))
            return false;
    }
    return true;
}

static guint listing_rows_per_process(const listing *list, results *out)
{
    for (guint period = 1; period < list->rows->len; period++) {
        if (list->rows->len % period != 0 || !listing_repeats_after(list, period))
            continue;
        if (listing_agrees_after(list, period))
            return period;
        out->has_split_repeats = true;
        remark(out->warnings, "Names repeat with results more than twice apart, so they were taken for different "
                              "benchmarks. Give each run a file of its own, and each suite a heading.");
    }
    return list->rows->len;
}

bool listing_deliver(const listing *list, results *out, GError **error)
{
    guint period = listing_rows_per_process(list, out);
    for (guint start = 0; start < list->rows->len; start += period) {
        g_autoptr(results) process = results_new();
        for (guint i = start; i < start + period; i++) {
            struct series *row = list->rows->pdata[i];
            g_autofree char *repeat = qualifier_for_repeat(process, row->name, NULL, row->metric);
            series_end_run(row);
            struct series *copy = series_copy(row);
            if (*repeat)
                series_add_qualifier(copy, repeat);
            if (!results_adopt(process, copy, error))
                return false;
        }
        if (!results_absorb(out, process, error))
            return false;
    }
    return true;
}

bool listing_read_json(listing *list, const struct input *in, bool (*claims)(const json_t *),
                       bool (*add)(listing *, const json_t *, GError **), GError **error)
{
    g_autoptr(GError) damage = NULL; /* read_input has refused it already, if it matters */
    g_autoptr(json_t) documents = documents_find(in->content->text->str, in->path, &damage);
    for (size_t i = 0; i < json_array_size(documents); i++) {
        if (claims(json_array_get(documents, i)) && !add(list, json_array_get(documents, i), error)) {
            g_prefix_error(error, "%s: ", in->path);
            return false;
        }
    }
    return true;
}
