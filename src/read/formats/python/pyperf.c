/* pyperf's JSON. Each run is a process; metadata is inherited from the file to the benchmark to the run. */
#include "read/format.h"

static bool claims(const json_t *document)
{
    return json_at(document, "version") &&
           json_is_array(json_at(json_array_get(json_at(document, "benchmarks"), 0), "runs"));
}

static const char *inherited(const json_t *document, const json_t *entry, const char *key)
{
    const json_t *levels[] = {json_array_get(json_at(entry, "runs"), 0), entry, document};
    for (size_t i = 0; i < G_N_ELEMENTS(levels); i++) {
        const char *value = json_text_at(json_at(levels[i], "metadata"), key);
        if (!value) /* before version 1.0 */
            value = json_text_at(json_at(levels[i], "common_metadata"), key);
        if (value)
            return value;
    }
    return NULL;
}

static bool read_entry(const json_t *document, const json_t *entry, results *out, GError **error)
{
    const char *name = inherited(document, entry, "name"), *spelled = inherited(document, entry, "unit");
    if (!name)
        return refuse(error, "a benchmark has no \"name\" in its metadata");
    struct unit unit = unit_parse(!spelled ? "s" : g_str_equal(spelled, "integer") ? "" : spelled);
    unit.better = BETTER_LOWER;
    struct series *series = results_get(out, name, NULL, NULL, unit);
    size_t i;
    json_t *run;
    json_array_foreach (json_at(entry, "runs"), i, run) {
        const json_t *values = json_at(run, json_at(run, "values") ? "values" : "samples");
        bool only_calibrates = !values || (json_is_array(values) && json_array_size(values) == 0);
        if (!only_calibrates && !add_samples(series, values, unit.scale, error))
            return false;
        series_end_run(series);
    }
    results_describe(out, CONTEXT_CPU, inherited(document, entry, "cpu_model_name"));
    results_describe(out, CONTEXT_COMMIT, inherited(document, entry, "commit_id"));
    describe_product(out, CONTEXT_TOOL, "pyperf", inherited(document, entry, "perf_version"));
    describe_product(out, CONTEXT_RUNTIME, inherited(document, entry, "python_implementation"),
                     inherited(document, entry, "python_version"));
    return true;
}

static bool read_pyperf(G_GNUC_UNUSED const struct input *in, const json_t *document, results *out, GError **error)
{
    size_t i;
    json_t *entry;
    json_array_foreach (json_at(document, "benchmarks"), i, entry)
        if (!read_entry(document, entry, out, error))
            return false;
    return true;
}

const struct format format_pyperf = {"pyperf", .claims_json = claims, .read_json = read_pyperf};
