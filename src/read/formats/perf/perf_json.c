/* perf stat -j: an object on a line for each event. An event that comes again is a further run. */
#include "read/formats/perf/perf.h"

static bool claims(const json_t *document)
{
    return json_at(document, "counter-value") != NULL;
}

static bool is_split(const json_t *line)
{
    const char *key;
    json_t *value;
    json_object_foreach ((json_t *)line, key, value)
        if (text_is_one_of(key, "interval cpu core cache cluster die socket node thread"))
            return true;
    return false;
}

static bool read_perf_json(const struct input *in, const json_t *lines, results *out, GError **error)
{
    perf_report_death(in, out);
    for (size_t i = 0; i < json_array_size(lines); i++) {
        const json_t *line = json_array_get(lines, i);
        const char *name = json_text_at(line, "event"), *cgroup = json_text_at(line, "cgroup");
        if (!name)
            return refuse(error, "count %zu has no \"event\"", i + 1);
        if (is_split(line))
            return refuse(error, PERF_SPLIT_ADVICE);
        g_autofree char *value = json_to_text(json_at(line, "counter-value"));
        g_autofree char *full = g_strjoin(",", name, text_is_set(cgroup) ? cgroup : NULL, NULL);
        struct perf_event event = {full, value, json_text_at(line, "unit"), json_number_at(line, "pcnt-running")};
        if (!perf_add_event(in, event, out, error))
            return false;
    }
    return perf_finish(out, error);
}

const struct format format_perf_json = {"perf-json", .claims_json = claims, .read_json = read_perf_json,
                                        .json_lines = true};
