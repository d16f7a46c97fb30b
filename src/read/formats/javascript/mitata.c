/* mitata's JSON, before and since version 1. Times are nanoseconds, and one document is one process. */
#include "base/text.h"
#include "read/formats/javascript/javascript.h"

static bool claims(const json_t *document)
{
    const json_t *first = json_array_get(json_at(document, "benchmarks"), 0);
    if (json_at(first, "alias"))
        return json_is_array(json_at(first, "runs"));
    return json_at(first, "baseline") && json_text_at(document, "runtime");
}

/* Version 1 gives a position in the layout. Earlier ones give the name, and make one up if there is none. */
static const char *group_of(const json_t *document, const json_t *benchmark)
{
    const json_t *layout = json_at(document, "layout");
    double position = json_number_at(benchmark, "group");
    if (position >= 0 && position < (double)json_array_size(layout))
        return json_text_at(json_array_get(layout, (size_t)position), "name");
    const char *name = json_text_at(benchmark, "group");
    return name && !text_after(name, "$mitata_group") ? name : NULL;
}

/* `trial` is a benchmark with one set of arguments, which mitata calls a run. */
static bool read_trial(const char *group, const char *alias, const json_t *trial, results *out, GError **error)
{
    const char *title = json_text_at(trial, "name");
    if (!title)
        return refuse(error, "a benchmark has no \"name\"");
    bool title_has_arguments = g_strcmp0(title, alias) != 0;
    g_autofree char *own_name = name_with_parameters(title, title_has_arguments ? NULL : json_at(trial, "args"));
    g_autofree char *name = text_is_set(group) ? g_strconcat(group, "/", own_name, NULL) : g_strdup(own_name);
    struct series *time = new_time_series(out, name, NULL);
    const json_t *stats = json_at(trial, "stats");
    if (!json_is_object(stats))
        return mark_thrown(time, json_at(trial, "error"));
    if (json_array_size(json_at(stats, "samples")) > 0)
        return add_samples(time, json_at(stats, "samples"), 1e-9, error);
    double median = json_number_at(stats, "p50");
    struct summary stated = {median, json_number_at(stats, "avg"), json_number_at(stats, "min"),
                             deviation_from_quartile(median, json_number_at(stats, "p75"), NAN)};
    return add_summary(time, stated, 1e-9, "use mitata 1 or later, and leave its option samples on", error);
}

static bool read_mitata(G_GNUC_UNUSED const struct input *in, const json_t *document, results *out, GError **error)
{
    results_describe(out, CONTEXT_CPU, json_text_at(document, "context.cpu.name"));
    results_describe(out, CONTEXT_CPU, json_text_at(document, "cpu"));
    results_describe(out, CONTEXT_PLATFORM, json_text_at(document, "context.arch"));
    describe_product(out, CONTEXT_RUNTIME, json_text_at(document, "context.runtime"),
                     json_text_at(document, "context.version"));
    results_describe(out, CONTEXT_RUNTIME, json_text_at(document, "runtime"));
    const json_t *benchmarks = json_at(document, "benchmarks");
    for (size_t i = 0; i < json_array_size(benchmarks); i++) {
        const json_t *benchmark = json_array_get(benchmarks, i), *trials = json_at(benchmark, "runs");
        for (size_t j = 0; j < (json_is_array(trials) ? json_array_size(trials) : 1); j++)
            if (!read_trial(group_of(document, benchmark), json_text_at(benchmark, "alias"),
                            trials ? json_array_get(trials, j) : benchmark, out, error))
                return false;
    }
    return true;
}

const struct format format_mitata = {"mitata", .claims_json = claims, .read_json = read_mitata};
