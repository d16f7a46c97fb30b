#include "report/words.h"

#include <math.h>
#include <string.h>

#include "base/text.h"
#include "model/quantity.h"

struct benchgate_number words_value(arena *memory, double value, const char *unit, double like)
{
    g_autofree char *text = quantity_text(value, unit, like);
    return (struct benchgate_number){value, arena_share(memory, text)};
}

struct benchgate_number words_change(arena *memory, double fraction)
{
    double percent = 100 * fraction;
    const char *text = isnan(percent)         ? "n/a"
                       : fabs(percent) < 0.05 ? "0.0%"
                       : fabs(percent) < 100  ? arena_printf(memory, "%+.1f%%", percent)
                       : fabs(percent) < 1e6  ? arena_printf(memory, "%+.0f%%", percent)
                                              : arena_printf(memory, "%+.0e%%", percent);
    return (struct benchgate_number){fraction, text};
}

struct benchgate_number words_percent(arena *memory, double fraction)
{
    double percent = 100 * fraction;
    const char *text = !isfinite(percent) ? "n/a"
                       : percent >= 100
                           ? arena_printf(memory, "%.0f%%", percent)
                           : arena_printf(memory, "%.3g%%", percent < 0.1 ? percent : round(percent * 100) / 100);
    return (struct benchgate_number){fraction, text};
}

struct benchgate_number words_noise(arena *memory, double fraction)
{
    const char *text = isnan(fraction) ? "n/a"
                       : fraction > 10 ? "over 1000%"
                                       : arena_printf(memory, "%.*f%%", fraction < 0.0995 ? 1 : 0, 100 * fraction);
    return (struct benchgate_number){fraction, text};
}

struct benchgate_number words_p_value(arena *memory, double p)
{
    const char *text = isnan(p) ? "n/a" : p < 0.001 ? "<0.001" : arena_printf(memory, "%.3f", p);
    return (struct benchgate_number){p, text};
}

const char *words_ratio(arena *memory, double change, const char *unit)
{
    if (!(change > -1) || !isfinite(change))
        return "n/a";
    bool rose = change > 0;
    double ratio = rose ? 1 + change : 1 / (1 + change);
    if (ratio < 1.005)
        return "same";
    const char *word = g_str_equal(unit, "s")         ? (rose ? "slower" : "faster")
                       : g_str_has_suffix(unit, "/s") ? (rose ? "faster" : "slower")
                       : g_str_equal(unit, "B")       ? (rose ? "larger" : "smaller")
                       : g_str_equal(unit, "allocs")  ? (rose ? "more" : "fewer")
                                                      : (rose ? "higher" : "lower");
    return arena_printf(memory, "%.*fx %s", ratio < 100 ? 2 : 0, ratio, word);
}

struct benchgate_texts texts_from(arena *memory, const GPtrArray *strings)
{
    if (!strings || strings->len == 0)
        return (struct benchgate_texts){0, NULL};
    const char **items = arena_array(memory, const char *, strings->len);
    for (guint i = 0; i < strings->len; i++)
        items[i] = arena_share(memory, strings->pdata[i]);
    return (struct benchgate_texts){strings->len, items};
}

struct benchgate_pairs pairs_from(arena *memory, GTree *map)
{
    size_t count = 0;
    const char **keys = arena_array(memory, const char *, (size_t)g_tree_nnodes(map));
    const char **values = arena_array(memory, const char *, (size_t)g_tree_nnodes(map));
    for (GTreeNode *node = g_tree_node_first(map); node; node = g_tree_node_next(node), count++) {
        keys[count] = arena_copy(memory, g_tree_node_key(node));
        values[count] = arena_copy(memory, g_tree_node_value(node));
    }
    return (struct benchgate_pairs){count, keys, values};
}

struct benchgate_subject subject_from(arena *memory, const char *full_name, const struct series *series,
                                      const struct row_policy *row)
{
    const char *name = arena_copy(memory, full_name), *title = name;
    if (row->label)
        title = row->label_is_shared ? arena_printf(memory, "%s: %s", row->label, name)
                                     : arena_printf(memory, "%s%s", row->label, name + strlen(series->name));
    bool is_assumed = row->better == BETTER_UNKNOWN && row->gated;
    return (struct benchgate_subject){name, title, series->metric, series->unit,
                                      better_name(is_assumed ? BETTER_LOWER : row->better)};
}
