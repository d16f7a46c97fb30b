#include "read/long_names.h"

#include <string.h>

#include "base/limits.h"
#include "base/text.h"

enum { KEPT_BYTES = 200 };

static void shorten(char **text)
{
    if (strlen(*text) <= KEPT_BYTES)
        return;
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, *text, -1);
    g_autofree char *start = text_shorten(*text, KEPT_BYTES);
    *text = g_strdup_printf("%s%.12s", start, digest);
}

static bool is_too_long(const struct series *series)
{
    return strlen(series->name) + strlen(series->qualifiers) + strlen(series->metric) + strlen(series->unit) >
           MAX_NAME_BYTES;
}

void shorten_long_names(results *found)
{
    for (guint i = 0; i < found->series->len; i++) {
        struct series *series = results_at(found, i);
        if (!is_too_long(series))
            continue;
        g_hash_table_remove(found->index, series);
        for (struct series *part = series; part; part = part->duet) {
            shorten(&part->name);
            g_autofree char *qualifiers = g_strdup(part->qualifiers);
            shorten(&qualifiers);
            series_set_qualifiers(part, qualifiers);
        }
        g_hash_table_add(found->index, series);
    }
}
