#include "read/formats/gab.h"

#include <math.h>
#include <string.h>

#include "base/number.h"
#include "base/text.h"

static bool claims(const json_t *document)
{
    const json_t *first = json_array_get(document, 0);
    const json_t *value = json_at(first, "value");
    return json_text_at(first, "name") && value && (json_is_number(value) || json_at(first, "unit"));
}

static double number_in(const json_t *value)
{
    struct decimal number;
    return json_is_string(value) && decimal_parse(json_string_value(value), &number) ? number.value
                                                                                     : json_number_or_nan(value);
}

/* A range is free text: 32, "+/- 63", "±1.10%" or "stddev: 0.2". */
static double deviation_in(const json_t *range, double value)
{
    const char *text = json_string_value(range);
    if (!text)
        return json_number_or_nan(range);
    struct decimal number;
    const char *rest = decimal_scan(text + strcspn(text, DIGITS), &number);
    return !rest ? NAN : strchr(rest, '%') ? value * number.value / 100 : number.value;
}

bool gab_read_benches(const struct input *in, const json_t *benches, results *out, GError **error)
{
    size_t i;
    json_t *bench;
    json_array_foreach (benches, i, bench) {
        const char *name = json_text_at(bench, "name");
        if (!name)
            return refuse(error, "entry %zu has no \"name\"", i + 1);
        struct unit unit = unit_with_options(in, json_text_at(bench, "unit"));
        if (!unit_is_timed(unit.name)) /* megabytes may be memory used, or memory free */
            unit.better = in->options->better;
        struct summary stated = summary_of_value(number_in(json_at(bench, "value")));
        stated.deviation = deviation_in(json_at(bench, "range"), stated.median);
        g_autofree char *repeat = qualifier_for_repeat(out, name, NULL, unit.metric);
        if (!add_summary(results_get(out, name, repeat, NULL, unit), stated, unit.scale, NULL, error))
            return false;
    }
    return true;
}

const struct format format_gab = {"gab-custom", .claims_json = claims, .read_json = gab_read_benches};
