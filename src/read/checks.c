#include "read/checks.h"

#include <math.h>
#include <string.h>

#include "base/limits.h"
#include "read/long_names.h"

bool results_check_size(const results *side, const char *path, GError **error)
{
    if (side->series->len > MAX_SERIES)
        return refuse(error, "%s: more than the limit of %zu benchmarks and metrics", path, MAX_SERIES);
    size_t samples = 0;
    for (guint i = 0; i < side->series->len; i++)
        samples += results_at(side, i)->length;
    return samples <= MAX_SAMPLES || refuse(error, "%s: more than the limit of %zu samples", path, MAX_SAMPLES);
}

static bool is_in_range(double value)
{
    return fabs(value) <= MAX_MAGNITUDE && (value == 0 || fabs(value) >= 1 / MAX_MAGNITUDE);
}

static bool check_series(const struct series *series, const char *path, GError **error)
{
    if (strlen(series->metric) + strlen(series->unit) > MAX_NAME_BYTES)
        return refuse(error, "%s: the metric of \"%.40s\" is longer than the limit of %zu bytes", path, series->name,
                      MAX_NAME_BYTES);
    if (!g_str_is_ascii(series->unit) && g_regex_match_simple("^[^[:ascii:]]+s(/|$)", series->unit, G_REGEX_RAW, 0))
        return refuse(error, "%s: the unit \"%s\" of \"%s\" looks like a garbled µs; save the output as UTF-8", path,
                      series->unit, series->name);
    if (!*series->name)
        return refuse(error, "%s: a benchmark has an empty name", path);
    if (series->status == SERIES_MEASURED && series->length == 0)
        return refuse(error, "%s: \"%s\" has no samples", path, series->name);
    for (guint i = 0; i < series->length; i++)
        if (!is_in_range(series->samples[i]))
            return refuse(error, "%s: \"%s\" has the value %g, outside the limits of 1e-100 to 1e100", path,
                          series->name, series->samples[i]);
    return !series->duet || check_series(series->duet, path, error);
}

bool results_check(results *found, const struct input *in, const char *format, GError **error)
{
    if (found->series->len == 0 && found->problems->len == 0 && found->shards->len == 0)
        return refuse(error, "%s: a %s file with no benchmarks in it", in->path, format);
    shorten_long_names(found);
    for (guint i = 0; i < found->series->len; i++)
        if (!check_series(results_at(found, i), in->path, error))
            return false;
    return results_check_size(found, in->path, error);
}
