/* Bencher Metric Format: name, then measure, then value. It has no marker, units or directions, only conventions. */
#include <math.h>

#include "read/format.h"

static const struct {
    const char *measure, *metric, *unit;
} conventions[] = {
    {"latency", METRIC_TIME, "ns"},
    {"throughput", METRIC_THROUGHPUT, "ops/s"},
    {"file-size", METRIC_SIZE, "B"},
    {"build-time", "build-time", "s"},
};

static const json_t *first_value(const json_t *object)
{
    return json_object_iter_value(json_object_iter((json_t *)object));
}

static bool claims(const json_t *document)
{
    const json_t *first = first_value(document);
    const json_t *measures = json_is_array(first) ? json_at(json_array_get(first, 0), "measures") : first;
    const json_t *value = json_at(first_value(measures), "value");
    return json_is_number(value) || json_is_null(value);
}

static struct series *series_for(const char *name, const char *measure, const struct input *in, results *out,
                                 double *scale)
{
    for (size_t i = 0; i < G_N_ELEMENTS(conventions); i++)
        if (g_ascii_strcasecmp(measure, conventions[i].measure) == 0) {
            struct unit unit = unit_parse(conventions[i].unit);
            *scale = unit.scale;
            return results_get(out, name, NULL, conventions[i].metric, unit);
        }
    struct unit unit = unit_with_options(in, NULL);
    *scale = unit.scale;
    return results_get(out, name, NULL, measure, unit);
}

static bool read_measures(const struct input *in, const char *name, const json_t *measures, results *out,
                          GError **error)
{
    if (json_object_size(measures) == 0)
        return refuse(error, "\"%s\" has no measures", name);
    const char *measure;
    json_t *entry;
    json_object_foreach ((json_t *)measures, measure, entry) {
        struct summary stated = summary_of_value(json_number_at(entry, "value"));
        double lower = json_number_at(entry, "lower_value"), upper = json_number_at(entry, "upper_value");
        if (lower <= stated.median && stated.median <= upper)
            stated.deviation = (upper - lower) / 2;
        double scale;
        struct series *series = series_for(name, measure, in, out, &scale);
        if (!add_summary(series, stated, scale, NULL, error))
            return false;
    }
    return true;
}

static bool read_bmf(const struct input *in, const json_t *document, results *out, GError **error)
{
    const char *name;
    json_t *entry, *variant;
    size_t i;
    json_object_foreach ((json_t *)document, name, entry) {
        if (!json_is_array(entry) && !read_measures(in, name, entry, out, error))
            return false;
        json_array_foreach (entry, i, variant) {
            g_autofree char *full = name_with_parameters(name, json_at(variant, "parameters"));
            if (!read_measures(in, full, json_at(variant, "measures"), out, error))
                return false;
        }
    }
    return true;
}

const struct format format_bmf = {"bmf", .claims_json = claims, .read_json = read_bmf};
