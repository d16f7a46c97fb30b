/* BenchmarkDotNet's JSON exports. Each launch is a process. */
#include <math.h>
#include <string.h>

#include "base/text.h"
#include "read/format.h"

#define NANOSECOND 1e-9

static bool claims(const json_t *document)
{
    return json_at(document, "HostEnvironmentInfo") && json_is_array(json_at(document, "Benchmarks"));
}

static const char *name_of(const json_t *entry)
{
    return json_text_at(entry, json_at(entry, "FullName") ? "FullName" : "DisplayInfo");
}

/* From "Type.Method: Job-HBDBSI(Server=True) [Size=256]". The id is generated anew, and so is left out. */
static char *job_of(const json_t *entry)
{
    const char *display = json_text_at(entry, "DisplayInfo"), *job = display ? strstr(display, ": ") : NULL;
    g_autoptr(GRegex) unstable = g_regex_new("^: (Job-[A-Z]{6})?| \\[.*$", 0, 0, NULL);
    return g_regex_replace_literal(unstable, job ? job : "", -1, 0, "", 0, NULL);
}

static bool is_result(const json_t *measurement)
{
    const char *mode = json_text_at(measurement, "IterationMode"), *stage = json_text_at(measurement, "IterationStage");
    return g_strcmp0(stage ? stage : mode, "Result") == 0 && (!stage || g_strcmp0(mode, "Workload") == 0);
}

static bool add_launches(struct series *time, const json_t *measurements, GError **error)
{
    double launch = NAN;
    size_t i;
    json_t *measurement;
    json_array_foreach (measurements, i, measurement) {
        if (!is_result(measurement))
            continue;
        if (fmax(1, json_number_at(measurement, "LaunchIndex")) != launch)
            series_end_run(time);
        launch = fmax(1, json_number_at(measurement, "LaunchIndex"));
        double each = json_number_at(measurement, "Nanoseconds") / json_number_at(measurement, "Operations");
        if (!isfinite(each))
            return refuse(error, "measurement %zu of \"%s\" lacks its Nanoseconds or Operations", i + 1, time->name);
        series_add_sample(time, each * NANOSECOND);
    }
    return true;
}

static bool add_time(struct series *time, const json_t *entry, GError **error)
{
    const json_t *statistics = json_at(entry, "Statistics");
    if (!json_is_object(statistics)) {
        series_mark(time, SERIES_FAILED, "it has no statistics; BenchmarkDotNet's log has the cause");
        return true;
    }
    if (!add_launches(time, json_at(entry, "Measurements"), error))
        return false;
    if (time->length > 0)
        return true;
    if (json_array_size(json_at(statistics, "OriginalValues")) > 0)
        return add_samples(time, json_at(statistics, "OriginalValues"), NANOSECOND, error);
    struct summary stated = {json_number_at(statistics, "Median"), json_number_at(statistics, "Mean"),
                             json_number_at(statistics, "Min"), json_number_at(statistics, "StandardDeviation")};
    return add_summary(time, stated, NANOSECOND, "export with --exporters fulljson", error);
}

static void add_footprint(const struct series *time, const json_t *entry, results *out)
{
    double bytes = json_number_at(entry, "Memory.BytesAllocatedPerOperation");
    if (bytes >= 0 && time->status == SERIES_MEASURED) {
        struct series *memory = results_get(out, time->name, time->qualifiers, METRIC_MEMORY, unit_parse("B"));
        memory->counted = true;
        series_add_sample(memory, bytes);
    }
    size_t i;
    json_t *metric;
    json_array_foreach (json_at(entry, "Metrics"), i, metric) {
        const char *id = json_text_at(metric, "Descriptor.Id");
        if (!id || g_str_equal(id, "Allocated Memory") || metric_is_primary(id) ||
            isnan(json_number_at(metric, "Value")))
            continue;
        struct unit unit = unit_parse("");
        unit.better = json_is_true(json_at(metric, "Descriptor.TheGreaterTheBetter")) ? BETTER_HIGHER : BETTER_LOWER;
        series_add_sample(results_get(out, time->name, time->qualifiers, id, unit), json_number_at(metric, "Value"));
    }
}

static bool read_report(G_GNUC_UNUSED const struct input *in, const json_t *document, results *out, GError **error)
{
    const json_t *host = json_at(document, "HostEnvironmentInfo");
    results_describe(out, CONTEXT_CPU, json_text_at(host, "ProcessorName"));
    results_describe(out, CONTEXT_RUNTIME, json_text_at(host, "RuntimeVersion"));
    describe_product(out, CONTEXT_TOOL, "BenchmarkDotNet", json_text_at(host, "BenchmarkDotNetVersion"));

    /* The job joins a row's identity only where it must, so that changing a lone job's settings keeps the pairing. */
    g_autoptr(json_t) has_several_jobs = json_object();
    size_t i;
    json_t *entry;
    json_array_foreach (json_at(document, "Benchmarks"), i, entry) {
        if (!name_of(entry))
            return refuse(error, "Benchmarks[%zu] has no \"FullName\"", i);
        json_object_set_new(has_several_jobs, name_of(entry),
                            json_boolean(json_object_get(has_several_jobs, name_of(entry))));
    }
    json_array_foreach (json_at(document, "Benchmarks"), i, entry) {
        g_autofree char *job = json_is_true(json_object_get(has_several_jobs, name_of(entry))) ? job_of(entry) : NULL;
        g_autofree char *qualifiers = qualifier_for_repeat(out, name_of(entry), job, METRIC_TIME);
        struct series *time = results_get(out, name_of(entry), qualifiers, METRIC_TIME, unit_parse("s"));
        if (!add_time(time, entry, error))
            return false;
        add_footprint(time, entry, out);
    }
    return true;
}

const struct format format_benchmarkdotnet = {"benchmarkdotnet", .claims_json = claims, .read_json = read_report};
