/* Google Benchmark's JSON. All repetitions in one document come from one process. */
#include <math.h>
#include <string.h>

#include "base/text.h"
#include "read/format.h"

#define SAMPLE_HINT "leave out --benchmark_report_aggregates_only"
#define BOOKKEEPING "family_index per_family_instance_index repetitions repetition_index threads iterations"

static const struct {
    const char *key, *metric, *unit; /* no unit: the row's time_unit */
} known_keys[] = {
    {"real_time", METRIC_TIME, NULL},
    {"cpu_time", METRIC_CPU_TIME, NULL},
    {"allocs_per_iter", METRIC_ALLOCATIONS, "allocs"},
    {"max_bytes_used", METRIC_MEMORY, "B"},
    {"bytes_per_second", "bytes_per_second", "B/s"},
    {"items_per_second", "items_per_second", "ops/s"},
};

static bool claims(const json_t *document)
{
    const json_t *rows = json_at(document, "benchmarks"), *first = json_array_get(rows, 0);
    bool has_times = json_at(first, "real_time") || json_at(first, "cpu_time") || json_at(first, "run_type");
    return json_is_array(rows) && (has_times || json_at(document, "context.num_cpus"));
}

/* Finds the series for one key of a row, and the scale of its values. */
static struct series *series_for(results *out, const char *name, const char *key, struct unit time_unit, double *scale)
{
    *scale = 1;
    for (size_t i = 0; i < G_N_ELEMENTS(known_keys); i++)
        if (g_str_equal(key, known_keys[i].key)) {
            struct unit unit = known_keys[i].unit ? unit_parse(known_keys[i].unit) : time_unit;
            *scale = unit.scale;
            return results_get(out, name, NULL, known_keys[i].metric, unit);
        }
    g_autofree char *metric = metric_is_primary(key) ? g_strconcat(key, "-counter", NULL) : g_strdup(key);
    return results_get(out, name, NULL, metric, unit_parse(""));
}

static bool is_measurement(const char *key, const json_t *value)
{
    return json_is_number(value) && !text_is_one_of(key, BOOKKEEPING);
}

static bool time_unit_of(const json_t *row, const char *name, struct unit *out, GError **error)
{
    const char *stated = json_text_at(row, "time_unit");
    *out = unit_parse(stated ? stated : "ns");
    return g_str_equal(out->name, "s") || refuse(error, "\"%s\" has the unknown time_unit \"%s\"", name, stated);
}

static bool add_repetition(const json_t *row, const char *name, results *out, GError **error)
{
    struct unit time_unit;
    if (json_is_true(json_at(row, "error_occurred")))
        results_mark(out, name, NULL, SERIES_FAILED, json_text_at(row, "error_message"));
    else if (json_is_true(json_at(row, "skipped")))
        results_mark(out, name, NULL, SERIES_SKIPPED, json_text_at(row, "skip_message"));
    else if (json_is_null(json_at(row, "real_time")))
        results_mark(out, name, NULL, SERIES_FAILED, "its time is not a number");
    else if (!json_is_number(json_at(row, "real_time")))
        return refuse(error, "\"%s\" has no number for its real_time", name);
    else if (!time_unit_of(row, name, &time_unit, error))
        return false;
    else {
        results_get(out, name, NULL, METRIC_TIME, time_unit);
        const char *key;
        json_t *value;
        json_object_foreach ((json_t *)row, key, value)
            if (is_measurement(key, value)) {
                double scale;
                struct series *series = series_for(out, name, key, time_unit, &scale);
                series_add_sample(series, json_number_value(value) * scale);
            }
    }
    return true;
}

/* `rows` maps an aggregate's name, such as "mean", to its row. */
static bool add_aggregates(const json_t *rows, const char *name, results *out, GError **error)
{
    const json_t *mean = json_at(rows, "mean"), *median = json_at(rows, "median"), *centre = median ? median : mean;
    struct unit time_unit;
    if (!centre || results_find(out, name, NULL, METRIC_TIME))
        return true;
    if (!time_unit_of(centre, name, &time_unit, error))
        return false;
    if (!json_is_number(json_at(centre, "real_time")))
        results_mark(out, name, NULL, SERIES_FAILED, "its time is not a number");
    const char *key;
    json_t *value;
    json_object_foreach ((json_t *)centre, key, value) {
        if (!is_measurement(key, value))
            continue;
        struct summary stated = {json_number_or_nan(json_object_get(median, key)),
                                 json_number_or_nan(json_object_get(mean, key)),
                                 json_number_or_nan(json_object_get(json_at(rows, "min"), key)),
                                 json_number_or_nan(json_object_get(json_at(rows, "stddev"), key))};
        double scale;
        struct series *series = series_for(out, name, key, time_unit, &scale);
        if (!add_summary(series, stated, scale, SAMPLE_HINT, error))
            return false;
    }
    return true;
}

/* Which aggregate a row is, or NULL for a repetition. Before run_type, only the name's suffix told; a benchmark that
 * is merely named so has no _stddev row beside it. */
static const char *aggregate_of(const json_t *row, const char *name, const json_t *all_names)
{
    const char *type = json_text_at(row, "run_type"), *suffix = strrchr(name, '_');
    if (type && !g_str_equal(type, "aggregate"))
        return NULL;
    if (json_text_at(row, "aggregate_name"))
        return json_text_at(row, "aggregate_name");
    if (!suffix)
        return NULL;
    g_autofree char *sibling = g_strdup_printf("%.*s_stddev", (int)(suffix - name), name);
    bool is_fit = text_is_one_of(suffix + 1, "BigO RMS");
    bool is_statistic = text_is_one_of(suffix + 1, "mean median stddev cv") && json_object_get(all_names, sibling);
    return type || is_fit || is_statistic ? suffix + 1 : NULL;
}

static void keep_aggregate(json_t *aggregates, json_t *row, const char *name, const char *aggregate)
{
    const char *run_name = json_text_at(row, "run_name"), *suffix = strrchr(name, '_');
    g_autofree char *owner =
        run_name ? g_strdup(run_name) : g_strndup(name, suffix ? (size_t)(suffix - name) : strlen(name));
    if (!json_object_get(aggregates, owner))
        json_object_set_new(aggregates, owner, json_object());
    json_object_set(json_object_get(aggregates, owner), aggregate, row);
}

static void describe(const json_t *context, results *out)
{
    g_autofree char *cpus = json_at(context, "num_cpus") ? json_to_text(json_at(context, "num_cpus")) : NULL;
    results_describe(out, CONTEXT_CPU_COUNT, cpus);
    describe_product(out, CONTEXT_TOOL, "Google Benchmark", json_text_at(context, "library_version"));
    results_describe(out, CONTEXT_COMMIT, json_text_at(context, "commit"));
}

static bool read_gbench(G_GNUC_UNUSED const struct input *in, const json_t *document, results *out, GError **error)
{
    g_autoptr(json_t) all_names = json_object(), aggregates = json_object();
    size_t i;
    json_t *row;
    describe(json_at(document, "context"), out);
    json_array_foreach (json_at(document, "benchmarks"), i, row) {
        if (!json_text_at(row, "name"))
            return refuse(error, "benchmarks[%zu] has no \"name\"", i);
        json_object_set_new(all_names, json_text_at(row, "name"), json_true());
    }
    json_array_foreach (json_at(document, "benchmarks"), i, row) {
        const char *name = json_text_at(row, "name"), *aggregate = aggregate_of(row, name, all_names);
        if (aggregate)
            keep_aggregate(aggregates, row, name, aggregate);
        else if (!add_repetition(row, name, out, error))
            return false;
    }
    const char *owner;
    json_object_foreach (aggregates, owner, row)
        if (!add_aggregates(row, owner, out, error))
            return false;
    return true;
}

const struct format format_gbench = {"gbench", .claims_json = claims, .read_json = read_gbench};
