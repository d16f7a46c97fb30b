#include "judge/words.h"

#include <math.h>
#include <string.h>

#include "base/text.h"

struct prefix {
    double size;
    const char *symbol;
};

/* Each from the largest down. */
static const struct prefix seconds[] = {{1, "s"}, {1e-3, "ms"}, {1e-6, "µs"}, {1e-9, "ns"}, {0, NULL}};
static const struct prefix bytes[] = {{0x1p30, "GiB"}, {0x1p20, "MiB"}, {0x1p10, "KiB"}, {1, "B"}, {0, NULL}};
static const struct prefix byte_rates[] = {{1e9, "GB/s"}, {1e6, "MB/s"}, {1e3, "kB/s"}, {1, "B/s"}, {0, NULL}};
static const struct prefix rates[] = {{1e9, "Gops/s"}, {1e6, "Mops/s"}, {1e3, "kops/s"}, {1, "ops/s"}, {0, NULL}};

static struct prefix prefix_for(const char *unit, double like)
{
    const struct prefix *ladder = g_str_equal(unit, "s")       ? seconds
                                  : g_str_equal(unit, "B")     ? bytes
                                  : g_str_equal(unit, "B/s")   ? byte_rates
                                  : g_str_equal(unit, "ops/s") ? rates
                                                               : NULL;
    if (!ladder) /* a row of allocations names its metric already */
        return (struct prefix){1, g_str_equal(unit, "allocs") ? "" : unit};
    while (ladder[1].symbol && fabs(like) < ladder->size)
        ladder++;
    return *ladder;
}

struct benchgate_number words_value(arena *memory, double value, const char *unit, double like)
{
    if (isnan(value))
        return (struct benchgate_number){value, "n/a"};
    struct prefix prefix = prefix_for(unit, like);
    double shown = value / prefix.size, size = fabs(shown);
    const char *space = *prefix.symbol ? " " : "";
    bool is_whole = shown == floor(shown) && (shown == 0 || (prefix.size == 1 && !g_str_equal(unit, "s")));
    if (size >= 1e15 || (size < 1 && !is_whole))
        return (struct benchgate_number){value, arena_printf(memory, "%.4g%s%s", shown, space, prefix.symbol)};
    int decimals = is_whole || size >= 1000 ? 0 : size >= 100 ? 1 : size >= 10 ? 2 : 3;
    return (struct benchgate_number){value, arena_printf(memory, "%.*f%s%s", decimals, shown, space, prefix.symbol)};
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
    return (struct benchgate_number){p, isnan(p) ? "n/a" : p < 0.001 ? "<0.001" : arena_printf(memory, "%.3f", p)};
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
        items[i] = arena_copy(memory, strings->pdata[i]);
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
