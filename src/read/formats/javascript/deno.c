/* deno bench --json. One document is one process. */
#include "read/formats/javascript/javascript.h"

static bool claims(const json_t *document)
{
    const char *runtime = json_text_at(document, "runtime");
    return runtime && g_str_has_prefix(runtime, "Deno") && json_is_array(json_at(document, "benches"));
}

static bool read_result(struct series *time, const json_t *result, GError **error)
{
    if (json_at(result, "failed"))
        return mark_thrown(time, json_at(result, "failed"));
    struct summary stated = {NAN, json_number_at(result, "ok.avg"), json_number_at(result, "ok.min"), NAN};
    return add_summary(time, stated, 1e-9, "pass several files a side; no flag makes Deno keep samples", error);
}

static bool read_bench(const json_t *bench, results *out, GError **error)
{
    const char *own_name = json_text_at(bench, "name"), *group = json_text_at(bench, "group");
    const json_t *outcomes = json_at(bench, "results");
    if (!own_name || json_array_size(outcomes) == 0)
        return refuse(error, "a benchmark has no \"name\" or no \"results\"");
    g_autofree char *name = group ? g_strconcat(group, "/", own_name, NULL) : g_strdup(own_name);
    /* Several results are benchmarks of one name, not runs. */
    for (size_t i = 0; i < json_array_size(outcomes); i++)
        if (!read_result(new_time_series(out, name, file_name_in(json_text_at(bench, "origin"))),
                         json_array_get(outcomes, i), error))
            return false;
    return true;
}

static bool read_deno(G_GNUC_UNUSED const struct input *in, const json_t *document, results *out, GError **error)
{
    const json_t *benches = json_at(document, "benches");
    results_describe(out, CONTEXT_CPU, json_text_at(document, "cpu"));
    results_describe(out, CONTEXT_RUNTIME, json_text_at(document, "runtime"));
    for (size_t i = 0; i < json_array_size(benches); i++)
        if (!read_bench(json_array_get(benches, i), out, error))
            return false;
    return true;
}

const struct format format_deno = {"deno", .claims_json = claims, .read_json = read_deno};
