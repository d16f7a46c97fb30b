/* pytest-benchmark's JSON. One document is one process. */
#include <math.h>

#include "base/text.h"
#include "read/format.h"
#include "stats/describe.h"

static bool claims(const json_t *document)
{
    return json_at(document, "machine_info") && json_is_array(json_at(document, "benchmarks"));
}

static bool read_entry(const json_t *entry, results *out, GError **error)
{
    const char *name = json_text_at(entry, json_at(entry, "fullname") ? "fullname" : "name");
    const json_t *stats = json_at(entry, "stats");
    if (!name || !stats)
        return refuse(error, "a benchmark has no \"fullname\" or no \"stats\"");
    g_autofree char *repeat = qualifier_for_repeat(out, name, NULL, METRIC_TIME);
    struct series *time = results_get(out, name, repeat, METRIC_TIME, unit_parse("s"));
    if (json_array_size(json_at(stats, "data")) > 0)
        return add_samples(time, json_at(stats, "data"), 1, error);

    /* The quartiles give the spread that the samples would have given. One round's deviation of 0 means unknown. */
    double spread = json_at(stats, "iqr") ? json_number_at(stats, "iqr") / NORMAL_IQR : json_number_at(stats, "stddev");
    struct summary stated = {json_number_at(stats, "median"), json_number_at(stats, "mean"),
                             json_number_at(stats, "min"), json_number_at(stats, "rounds") > 1 ? spread : NAN};
    return add_summary(time, stated, 1, "add --benchmark-save-data, or use --benchmark-json", error);
}

static bool read_pytest(G_GNUC_UNUSED const struct input *in, const json_t *document, results *out, GError **error)
{
    const json_t *machine = json_at(document, "machine_info"), *entries = json_at(document, "benchmarks");
    results_describe(out, CONTEXT_CPU, json_text_at(machine, "cpu.brand_raw"));
    results_describe(out, CONTEXT_CPU, json_text_at(machine, "cpu.brand"));
    describe_product(out, CONTEXT_PLATFORM, json_text_at(machine, "system"), json_text_at(machine, "machine"));
    describe_product(out, CONTEXT_RUNTIME, json_text_at(machine, "python_implementation"),
                     json_text_at(machine, "python_version"));
    describe_product(out, CONTEXT_TOOL, "pytest-benchmark", json_text_at(document, "version"));
    if (text_consists_of(json_text_at(document, "commit_info.id"), HEX_DIGITS))
        results_describe(out, CONTEXT_COMMIT, json_text_at(document, "commit_info.id"));
    for (size_t i = 0; i < json_array_size(entries); i++)
        if (!read_entry(json_array_get(entries, i), out, error))
            return false;
    return true;
}

const struct format format_pytest = {"pytest-benchmark", .claims_json = claims, .read_json = read_pytest};
