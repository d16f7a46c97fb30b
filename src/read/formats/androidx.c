/* The benchmarkData.json of AndroidX's Microbenchmark and Macrobenchmark. It marks no processes, so it is one run. */
#include <math.h>

#include "base/text.h"
#include "read/formats/load/load_test.h"

static bool claims(const json_t *document)
{
    const json_t *entries = json_at(document, "benchmarks"), *first = json_array_get(entries, 0);
    return json_is_array(entries) &&
           (json_is_object(json_at(document, "context.build")) ||
            (json_at(first, "className") && (json_at(first, "metrics") || json_at(first, "sampledMetrics"))));
}

/* Only the end of a metric's name tells its unit. */
static struct unit unit_of(const char *key)
{
    static const struct {
        const char *suffix, *unit;
    } suffixes[] = {{"Ns", "ns"}, {"Ms", "ms"}, {"Kb", "KiB"}, {"allocationCount", "allocs"}};
    for (size_t i = 0; i < G_N_ELEMENTS(suffixes); i++)
        if (g_str_has_suffix(key, suffixes[i].suffix))
            return unit_parse(suffixes[i].unit);
    return unit_parse(NULL);
}

static bool add_frames(struct series *series, const json_t *metric, double scale, results *out, GError **error)
{
    static const struct {
        const char *key;
        double percent;
    } percentiles[] = {{"P90", 90}, {"P95", 95}, {"P99", 99}};
    for (size_t i = 0; i < G_N_ELEMENTS(percentiles); i++) {
        double value = json_number_at(metric, percentiles[i].key);
        if (!isnan(value))
            add_percentile(out, series, percentiles[i].percent, value * scale);
    }
    size_t i;
    json_t *frames;
    json_array_foreach (json_at(metric, "runs"), i, frames) {
        bool drew_nothing = json_is_array(frames) && json_array_size(frames) == 0;
        if (!drew_nothing && !add_samples(series, frames, scale, error))
            return false;
    }
    return series->length > 0 ||
           add_summary(series, summary_of_value(json_number_at(metric, "P50")), scale, NULL, error);
}

static bool read_metric(const char *benchmark, const char *key, const json_t *metric, results *out, GError **error)
{
    struct unit unit = unit_of(key);
    g_autofree char *name =
        text_is_one_of(key, "timeNs allocationCount") ? g_strdup(benchmark) : g_strconcat(benchmark, "/", key, NULL);
    g_autofree char *repeat = qualifier_for_repeat(out, name, NULL, unit.metric);
    struct series *series = results_get(out, name, repeat, NULL, unit);
    /* An overrun is counted from a deadline and lies around zero, where a change in percent means nothing. */
    series->secondary = !unit_is_known(unit) || g_str_equal(key, "frameOverrunMs");
    const json_t *runs = json_at(metric, "runs");
    if (json_at(metric, "P50") || json_is_array(json_array_get(runs, 0)))
        return add_frames(series, metric, unit.scale, out, error);
    if (runs)
        return add_samples(series, runs, unit.scale, error);
    return add_summary(series, summary_of_value(json_number_at(metric, "median")), unit.scale, NULL, error);
}

static bool read_entry(const json_t *entry, results *out, GError **error)
{
    const char *class_name = json_text_at(entry, "className"), *method = json_text_at(entry, "name");
    if (!class_name || !method)
        return refuse(error, "a benchmark has no \"className\" or no \"name\"");
    g_autofree char *name = g_strconcat(class_name, ".", method, NULL);
    json_t *groups[] = {json_at(entry, "metrics"), json_at(entry, "sampledMetrics")}, *metric;
    if (!groups[0] && !groups[1]) /* the first releases had only times */
        return read_metric(name, "timeNs", entry, out, error);
    if (json_object_size(groups[0]) + json_object_size(groups[1]) == 0)
        results_mark(out, name, NULL, SERIES_FAILED, "it recorded no metric");
    const char *key;
    for (size_t i = 0; i < G_N_ELEMENTS(groups); i++)
        json_object_foreach (groups[i], key, metric)
            if (!read_metric(name, key, metric, out, error))
                return false;
    return true;
}

static bool read_androidx(G_GNUC_UNUSED const struct input *in, const json_t *document, results *out, GError **error)
{
    const json_t *build = json_at(document, "context.build"), *entries = json_at(document, "benchmarks");
    g_autofree char *sdk = json_at(build, "version.sdk") ? json_to_text(json_at(build, "version.sdk")) : NULL;
    results_describe(out, CONTEXT_CPU, json_text_at(build, "model"));
    describe_product(out, CONTEXT_PLATFORM, "Android API", sdk);
    for (size_t i = 0; i < json_array_size(entries); i++)
        if (!read_entry(json_array_get(entries, i), out, error))
            return false;
    return true;
}

const struct format format_androidx = {"androidx", .claims_json = claims, .read_json = read_androidx};
