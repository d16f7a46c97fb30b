/* hyperfine's --export-json, schemas 1 and 2. Every timing is its own process. */
#include <math.h>

#include "base/text.h"
#include "model/statistic.h"
#include "read/format.h"

struct command {
    const char *name, *qualifiers;
    const json_t *entry;
    results *out;
};

static bool claims(const json_t *document)
{
    const json_t *first = json_array_get(json_at(document, "results"), 0);
    return json_text_at(first, "command") || json_at(first, "exit_codes");
}

static struct series *series_for(const struct command *command, const char *metric, struct unit unit)
{
    return results_get(command->out, command->name, command->qualifiers, metric, unit);
}

static void check_exit(const struct command *command, const json_t *code)
{
    if (!code || json_number_or_nan(code) == 0)
        return;
    g_autofree char *cause = json_is_number(code) ? g_strdup_printf("exit status %.0f", json_number_value(code))
                                                  : g_strdup("killed by a signal");
    results_mark(command->out, command->name, command->qualifiers, SERIES_FAILED, cause);
}

/* Schema 1 gives the peak over all of hyperfine's children so far, so its entries are no independent runs. */
static void add_running_peak(const struct command *command)
{
    const json_t *peaks = json_at(command->entry, "memory_usage_byte");
    struct summary peak = summary_of_value(json_number_or_nan(json_array_get(peaks, json_array_size(peaks) - 1)));
    peak.deviation = 0;
    if (peak.median > 0)
        series_add_summary(series_for(command, METRIC_MEMORY, unit_parse("B")), peak);
}

static bool read_schema_1(const struct command *command, GError **error)
{
    const json_t *entry = command->entry;
    struct series *time = series_for(command, METRIC_TIME, unit_parse("s"));
    struct summary stated = {json_number_at(entry, "median"), json_number_at(entry, "mean"),
                             json_number_at(entry, "min"), json_number_at(entry, "stddev")};
    if (!(json_is_array(json_at(entry, "times")) ? add_samples(time, json_at(entry, "times"), 1, error)
                                                 : add_summary(time, stated, 1, "keep \"times\" in the export", error)))
        return false;
    series_split_into_one_run_per_sample(time);

    size_t i;
    json_t *code;
    json_array_foreach (json_at(entry, "exit_codes"), i, code)
        check_exit(command, code);
    struct summary cpu = summary_of_value(NAN);
    cpu.mean = json_number_at(entry, "user") + json_number_at(entry, "system");
    if (!isnan(cpu.mean))
        series_add_summary(series_for(command, METRIC_CPU_TIME, unit_parse("s")), cpu);
    add_running_peak(command);
    return true;
}

static const char *metric_for(const char *key)
{
    if (g_str_equal(key, "time_wall_clock"))
        return METRIC_TIME;
    if (g_str_equal(key, "time_cpu"))
        return METRIC_CPU_TIME;
    return g_str_equal(key, "memory_peak_resident") ? METRIC_MEMORY : key;
}

static bool read_schema_2(const struct command *command, GError **error)
{
    size_t i;
    json_t *measurement, *quantity;
    const char *key;
    series_for(command, METRIC_TIME, unit_parse("s"));
    json_array_foreach (json_at(command->entry, "measurements"), i, measurement) {
        if (isnan(json_number_at(measurement, "time_wall_clock.value")))
            return refuse(error, "measurement %zu of \"%s\" has no time_wall_clock", i + 1, command->name);
        json_object_foreach (measurement, key, quantity) {
            if (isnan(json_number_at(quantity, "value")) || text_is_one_of(key, "time_user time_system"))
                continue;
            struct unit unit = unit_parse(json_text_at(quantity, "unit"));
            unit.better = BETTER_LOWER;
            struct series *series = series_for(command, metric_for(key), unit);
            series_add_sample(series, json_number_at(quantity, "value") * unit.scale);
            series_end_run(series);
        }
        check_exit(command, json_at(measurement, "exit_code"));
    }
    return true;
}

static bool read_command(const json_t *entry, size_t index, unsigned role, results *out, GError **error)
{
    const char *shown = json_text_at(entry, json_text_at(entry, "name") ? "name" : "command");
    if (!shown)
        return refuse(error, "results[%zu] has no \"command\"", index);
    g_autofree char *name = name_with_parameters(shown, json_at(entry, "parameters"));
    g_autofree char *repeat = qualifier_for_repeat(out, name, NULL, METRIC_TIME);
    struct command command = {name, repeat, entry, out};
    guint first = out->series->len;
    if (!(json_at(entry, "measurements") ? read_schema_2(&command, error) : read_schema_1(&command, error)))
        return false;
    for (guint i = first; i < out->series->len; i++)
        results_at(out, i)->role = role;
    return true;
}

/* Several commands, each run for several values of a parameter, are a grid with no one base. */
static bool are_variants(const json_t *entries)
{
    size_t count = json_array_size(entries);
    const json_t *first = json_at(json_array_get(entries, 0), "parameters");
    size_t like_first = 0;
    for (size_t i = 0; i < count; i++)
        like_first += json_equal(first, json_at(json_array_get(entries, i), "parameters")) != 0;
    return count >= 2 && (like_first <= 1 || like_first == count);
}

/* A peak that does not rise above those before it may be an earlier command's. */
static void doubt_inherited_peaks(results *out)
{
    double highest = 0;
    for (guint i = 0; i < out->series->len; i++) {
        struct series *series = results_at(out, i);
        if (!g_str_equal(series->metric, METRIC_MEMORY))
            continue;
        double peak = series_median(series);
        series->at_most = peak == highest;
        if (series->at_most)
            series_note(series,
                        "hyperfine repeats an earlier command's peak here; give each command a call of its own");
        highest = fmax(highest, peak);
    }
}

static bool read_hyperfine(G_GNUC_UNUSED const struct input *in, const json_t *document, results *out, GError **error)
{
    if (json_number_at(document, "schema_version") > 2)
        return refuse(error, "hyperfine's schema_version %g is newer than this benchgate, which reads 1 and 2",
                      json_number_at(document, "schema_version"));
    describe_product(out, CONTEXT_TOOL, "hyperfine", json_text_at(document, "metadata.hyperfine_version"));
    describe_product(out, CONTEXT_PLATFORM, json_text_at(document, "metadata.platform.os"),
                     json_text_at(document, "metadata.platform.architecture"));
    const json_t *entries = json_at(document, "results");
    bool has_roles = are_variants(entries);
    for (size_t i = 0; i < json_array_size(entries); i++) {
        unsigned role = has_roles ? ROLE_BASE + (unsigned)i : ROLE_NONE;
        if (!read_command(json_array_get(entries, i), i, role, out, error))
            return false;
    }
    doubt_inherited_peaks(out);
    return true;
}

const struct format format_hyperfine = {"hyperfine", .claims_json = claims, .read_json = read_hyperfine};
