#include "model/quantity.h"

#include <glib.h>
#include <math.h>
#include <stdbool.h>

struct prefix {
    double size;
    const char *symbol;
};

/* Each from the largest down. */
static const struct prefix seconds[] = {{1, "s"}, {1e-3, "ms"}, {1e-6, "µs"}, {1e-9, "ns"}, {0, NULL}};
static const struct prefix bytes[] = {{0x1p30, "GiB"}, {0x1p20, "MiB"}, {0x1p10, "KiB"}, {1, "B"}, {0, NULL}};
static const struct prefix byte_rates[] = {{1e9, "GB/s"}, {1e6, "MB/s"}, {1e3, "kB/s"}, {1, "B/s"}, {0, NULL}};
static const struct prefix rates[] = {{1e9, "Gops/s"}, {1e6, "Mops/s"}, {1e3, "kops/s"}, {1, "ops/s"}, {0, NULL}};

static const struct prefix instructions[] = {{1e9, "G"}, {1e6, "M"}, {1e3, "k"}, {1, ""}, {0, NULL}};

static struct prefix prefix_for(const char *unit, double value, double like)
{
    const struct prefix *ladder = g_str_equal(unit, "s")              ? seconds
                                  : g_str_equal(unit, "B")            ? bytes
                                  : g_str_equal(unit, "B/s")          ? byte_rates
                                  : g_str_equal(unit, "ops/s")        ? rates
                                  : g_str_equal(unit, "instructions") ? instructions
                                                                      : NULL;
    if (!ladder) /* a row of allocations names its metric already */
        return (struct prefix){1, g_str_equal(unit, "allocs") ? "" : unit};
    bool is_bare_zero = value == 0 && ladder == instructions; /* "0 G" would read as a rounded figure */
    while (ladder[1].symbol && (is_bare_zero || fabs(like) < ladder->size))
        ladder++;
    return *ladder;
}

char *quantity_text(double value, const char *unit, double like)
{
    if (isnan(value))
        return g_strdup("n/a");
    struct prefix prefix = prefix_for(unit, value, like);
    double shown = value / prefix.size, size = fabs(shown);
    const char *space = *prefix.symbol ? " " : "";
    bool is_whole = shown == floor(shown) && (shown == 0 || (prefix.size == 1 && !g_str_equal(unit, "s")));
    if (size >= 1e15 || (size < 1 && !is_whole))
        return g_strdup_printf("%.4g%s%s", shown, space, prefix.symbol);
    int decimals = is_whole || size >= 1000 ? 0 : size >= 100 ? 1 : size >= 10 ? 2 : 3;
    return g_strdup_printf("%.*f%s%s", decimals, shown, space, prefix.symbol);
}
