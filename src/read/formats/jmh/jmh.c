/* JMH's -rf json. Each fork is a process. */
#include <math.h>

#include "base/limits.h"
#include "base/text.h"
#include "read/format.h"

static bool claims(const json_t *document)
{
    const json_t *first = json_array_get(document, 0);
    return json_text_at(first, "benchmark") && json_at(first, "primaryMetric");
}

/* A histogram stays as weights: a small file can count billions of samples. */
static bool add_histogram(struct series *series, const json_t *buckets, double scale, GError **error)
{
    size_t i;
    json_t *bucket;
    json_array_foreach (buckets, i, bucket) {
        double value = json_number_or_nan(json_array_get(bucket, 0));
        double count = json_number_or_nan(json_array_get(bucket, 1));
        if (isnan(value) || !(count >= 0 && count <= MAX_WEIGHT))
            return refuse(error, "the histogram of \"%s\" should hold pairs of a value and a count up to 1e18",
                          series->name);
        if (count >= 1)
            series_add_weighted(series, value * scale, floor(count));
    }
    return true;
}

/* JMH writes a string for what it could not measure. */
static bool is_unmeasured(const json_t *value)
{
    return json_is_null(value) ||
           (json_is_string(value) && text_is_one_of(json_string_value(value), "NaN +INF -INF Infinity -Infinity"));
}

static bool add_forks(struct series *series, const json_t *metric, double scale, GError **error)
{
    const json_t *histograms = json_at(metric, "rawDataHistogram");
    const json_t *forks = histograms ? histograms : json_at(metric, "rawData");
    size_t i, j;
    json_t *fork, *iteration;
    json_array_foreach (forks, i, fork) {
        if (!json_is_array(fork))
            return refuse(error, "rawData of \"%s\" should hold a list of numbers for each fork", series->name);
        json_array_foreach (fork, j, iteration) {
            if (histograms && !add_histogram(series, iteration, scale, error))
                return false;
            if (json_is_number(iteration))
                series_add_sample(series, json_number_value(iteration) * scale);
            else if (!histograms && !is_unmeasured(iteration))
                return refuse(error, "rawData of \"%s\" should hold a list of numbers for each fork", series->name);
        }
        series_end_run(series);
    }
    if (series_run_count(series) > 0 || isnan(json_number_at(metric, "score")))
        return true;
    struct summary stated = summary_of_value(NAN);
    stated.mean = json_number_at(metric, "score");
    return add_summary(series, stated, scale, "keep rawData in the file", error);
}

static bool add_secondary(const struct series *primary, const char *key, const json_t *metric, const char *primary_unit,
                          results *out, GError **error)
{
    const char *label = text_after(key, "·") ? text_after(key, "·") : key, *spelled = json_text_at(metric, "scoreUnit");
    bool is_allocation = g_str_equal(label, "gc.alloc.rate.norm");
    struct unit unit = unit_parse(spelled);
    /* A profiler's rate, such as MB/sec allocated, also rises when the code gets faster. */
    if (unit.better == BETTER_HIGHER && g_strcmp0(spelled, primary_unit) != 0)
        unit.better = BETTER_UNKNOWN;
    g_autofree char *name = g_strconcat(label, metric_is_primary(label) ? "-counter" : "", NULL);
    struct series *series = series_new(primary->name, primary->qualifiers, is_allocation ? METRIC_MEMORY : name, unit);
    bool read = add_forks(series, metric, unit.scale, error);
    if (!read || series_run_count(series) == 0) {
        series_free(series);
        return read;
    }
    /* The fractions of a byte are the profiler's own allocations, spread over the operations. */
    for (guint i = 0; is_allocation && i < series->length; i++)
        series->samples[i] = round(series->samples[i]);
    for (guint i = 0; is_allocation && series->summaries && i < series->summaries->len; i++) {
        struct summary *stated = &g_array_index(series->summaries, struct summary, i);
        stated->mean = round(stated->mean);
    }
    series->counted = is_allocation;
    return results_adopt(out, series, error);
}

static bool read_entry(const json_t *entry, results *out, GError **error)
{
    const char *benchmark = json_text_at(entry, "benchmark"), *spelled = json_text_at(entry, "primaryMetric.scoreUnit");
    const char *mode = json_text_at(entry, "mode");
    if (!benchmark || !spelled)
        return refuse(error, "an entry has no \"benchmark\" or no \"primaryMetric.scoreUnit\"");
    g_autofree char *name = name_with_parameters(benchmark, json_at(entry, "params"));
    g_autofree char *qualifiers =
        g_strdup_printf("%s\tthreads=%.0f", mode ? mode : "", fmax(1, json_number_at(entry, "threads")));
    struct unit unit = unit_parse(spelled);
    struct series *primary = results_get(out, name, qualifiers, NULL, unit);
    if (!add_forks(primary, json_at(entry, "primaryMetric"), unit.scale, error))
        return false;
    if (series_run_count(primary) == 0)
        series_mark(primary, SERIES_FAILED, "its score is not a number");

    const char *key;
    json_t *metric;
    json_object_foreach (json_at(entry, "secondaryMetrics"), key, metric)
        if (!add_secondary(primary, key, metric, spelled, out, error))
            return false;
    describe_product(out, CONTEXT_TOOL, "JMH", json_text_at(entry, "jmhVersion"));
    describe_product(out, CONTEXT_RUNTIME, "JDK", json_text_at(entry, "jdkVersion"));
    return true;
}

static bool read_jmh(G_GNUC_UNUSED const struct input *in, const json_t *document, results *out, GError **error)
{
    for (size_t i = 0; i < json_array_size(document); i++)
        if (!read_entry(json_array_get(document, i), out, error))
            return false;
    return true;
}

const struct format format_jmh = {"jmh", .claims_json = claims, .read_json = read_jmh};
