/* The results of airspeed velocity for one commit, in versions 1 and 2. They mark no processes, so they are one run. */
#include <math.h>
#include <string.h>

#include "base/limits.h"
#include "base/text.h"
#include "read/documents.h"
#include "read/format.h"
#include "stats/describe.h"

struct reader {
    const struct input *in;
    const json_t *document;
    json_t *positions;     /* of the columns, by name; empty in version 1 */
    json_t *nan_as_number; /* the results again, or NULL: see results_with_nan_as_number */
    const char *environment;
    results *out;
};

struct benchmark {
    const char *name;
    const json_t *entry, *entry_with_nan;
    size_t combinations;
};

static bool claims(const json_t *document)
{
    return json_at(document, "commit_hash") && json_is_object(json_at(document, "results")) &&
           (json_at(document, "result_columns") || (json_at(document, "params") && json_at(document, "version")));
}

static char *with_nan_as_number(const char *text)
{
    char *copy = g_strdup(text);
    for (char *at = copy; (at = strstr(at, "NaN"));)
        memset(at, '1', strlen("NaN"));
    return copy;
}

/* asv writes null for a failure and NaN for a skip, but both are null in a document. A second reading tells which. */
static json_t *results_with_nan_as_number(const struct input *in)
{
    g_autofree char *text = with_nan_as_number(in->content->text->str);
    g_autoptr(GError) damage = NULL;
    g_autoptr(json_t) documents = documents_find(text, in->path, &damage);
    for (size_t i = 0; i < json_array_size(documents); i++)
        if (claims(json_array_get(documents, i)))
            return json_incref(json_at(json_array_get(documents, i), "results"));
    return NULL;
}

static const json_t *column(const struct reader *reader, const json_t *entry, const char *name)
{
    if (json_object_size(reader->positions) == 0)
        return !json_is_object(entry) && g_str_equal(name, "result") ? entry : json_object_get(entry, name);
    const json_t *position = json_object_get(reader->positions, name);
    return position ? json_array_get(entry, (size_t)json_integer_value(position)) : NULL;
}

/* One value may stand for all combinations of parameters. */
static const json_t *cell(const struct reader *reader, const json_t *entry, const char *name, size_t combination)
{
    const json_t *values = column(reader, entry, name);
    return json_is_array(values) ? json_array_get(values, combination) : values;
}

static bool is_of_kind(const char *name, const char *prefix, const char *camel_prefix)
{
    const char *dot = strrchr(name, '.'), *function = dot ? dot + 1 : name;
    return text_after(function, prefix) || text_after(function, camel_prefix);
}

static struct unit unit_of(const struct reader *reader, const struct benchmark *benchmark)
{
    const char *name = benchmark->name;
    if (is_of_kind(name, "mem_", "Mem") || is_of_kind(name, "peakmem_", "PeakMem"))
        return unit_parse("B");
    if (is_of_kind(name, "time_", "Time") || is_of_kind(name, "timeraw_", "Timeraw") ||
        json_is_array(column(reader, benchmark->entry, "stats_repeat")))
        return unit_parse("s");
    return unit_with_options(reader->in, NULL);
}

/* As asv shows it: "name(10, 'a')". The last parameter varies fastest. */
static char *name_of(const struct benchmark *benchmark, const json_t *parameters, size_t combination)
{
    GString *name = g_string_new(benchmark->name);
    size_t stride = benchmark->combinations, count = json_array_size(parameters);
    for (size_t i = 0; i < count; i++) {
        const json_t *choices = json_array_get(parameters, i);
        stride /= json_array_size(choices);
        g_autofree char *text = json_to_text(json_array_get(choices, combination / stride % json_array_size(choices)));
        g_string_append_printf(name, "%s%s%s", i ? ", " : "(", text, i + 1 == count ? ")" : "");
    }
    return g_string_free(name, FALSE);
}

static bool read_combination(const struct reader *reader, const struct benchmark *benchmark, size_t index,
                             GError **error)
{
    const json_t *entry = benchmark->entry, *result = cell(reader, entry, "result", index);
    g_autofree char *name = name_of(benchmark, column(reader, entry, "params"), index);
    struct unit unit = unit_of(reader, benchmark);
    g_autofree char *qualifiers = qualifier_for_repeat(reader->out, name, reader->environment, unit.metric);
    struct series *series = results_get(reader->out, name, qualifiers, NULL, unit);
    if (json_is_null(result)) {
        bool is_skipped = json_is_number(cell(reader, benchmark->entry_with_nan, "result", index));
        series_mark(series, is_skipped ? SERIES_SKIPPED : SERIES_FAILED,
                    is_skipped ? "asv skipped it" : "it failed or timed out; asv run --show-stderr tells why");
        return true;
    }
    /* The version is a hash of the benchmark's own source. */
    const json_t *version = json_object_get(json_at(reader->document, "benchmark_version"), benchmark->name);
    text_replace(&series->workload, json_string_value(version ? version : column(reader, entry, "version")));
    const json_t *samples = cell(reader, entry, "samples", index);
    if (json_array_size(samples) > 0)
        return add_samples(series, samples, unit.scale, error);
    struct summary stated = summary_of_value(json_number_or_nan(result));
    double quartile_range = json_number_or_nan(cell(reader, entry, "stats_q_75", index)) -
                            json_number_or_nan(cell(reader, entry, "stats_q_25", index));
    stated.deviation = quartile_range > 0 ? quartile_range / NORMAL_IQR : NAN;
    return add_summary(series, stated, unit.scale, unit_is_timed(unit.name) ? "run asv with --record-samples" : NULL,
                       error);
}

static bool read_benchmark(const struct reader *reader, const char *name, const json_t *entry, GError **error)
{
    const json_t *parameters = column(reader, entry, "params"), *result = column(reader, entry, "result");
    double combinations = 1;
    for (size_t i = 0; i < json_array_size(parameters); i++)
        combinations *= (double)json_array_size(json_array_get(parameters, i));
    if (!(combinations + reader->out->series->len <= MAX_SERIES))
        return refuse(error, "more than the limit of %zu benchmarks and metrics", MAX_SERIES);
    if (json_is_array(result) && json_array_size(result) != (size_t)combinations)
        return refuse(error, "\"%s\" has %zu results for %.0f combinations of parameters", name,
                      json_array_size(result), combinations);
    g_autofree char *key = with_nan_as_number(name);
    struct benchmark benchmark = {name, entry, json_object_get(reader->nan_as_number, key), (size_t)combinations};
    for (size_t i = 0; i < benchmark.combinations; i++)
        if (!read_combination(reader, &benchmark, i, error))
            return false;
    return true;
}

static bool read_asv(const struct input *in, const json_t *document, results *out, GError **error)
{
    const char *first = strstr(in->content->text->str, "\"commit_hash\"");
    if (!first || strstr(first + 1, "\"commit_hash\""))
        return refuse(error, "holds several of asv's results; give each a file of its own");
    g_autoptr(json_t) positions = json_object();
    g_autoptr(json_t) nan_as_number = strstr(in->content->text->str, "NaN") ? results_with_nan_as_number(in) : NULL;
    size_t i;
    json_t *entry;
    json_array_foreach (json_at(document, "result_columns"), i, entry)
        if (json_is_string(entry))
            json_object_set_new(positions, json_string_value(entry), json_integer((json_int_t)i));

    /* An existing environment is named after the path of its interpreter, which differs between checkouts. */
    const char *environment = json_text_at(document, "env_name");
    const struct reader reader = {
        in, document, positions, nan_as_number, environment && text_after(environment, "existing") ? NULL : environment,
        out};
    results_describe(out, CONTEXT_CPU, json_text_at(document, "params.cpu"));
    if (text_consists_of(json_text_at(document, "commit_hash"), HEX_DIGITS))
        results_describe(out, CONTEXT_COMMIT, json_text_at(document, "commit_hash"));
    if (text_consists_of(json_text_at(document, "python"), DIGITS "."))
        describe_product(out, CONTEXT_RUNTIME, "Python", json_text_at(document, "python"));
    const char *name;
    json_object_foreach (json_at(document, "results"), name, entry)
        if (!read_benchmark(&reader, name, entry, error))
            return false;
    return true;
}

static bool holds(const char *directory, const char *subdirectory, const char *file)
{
    g_autofree char *path = g_build_filename(directory, subdirectory, file, NULL);
    return g_file_test(path, G_FILE_TEST_EXISTS);
}

/* asv's tree has benchmarks.json at its top, and machine.json in a directory for each machine. */
static bool is_byproduct(const char *path)
{
    g_autofree char *parent = g_path_get_dirname(path), *name = g_path_get_basename(path);
    if (g_str_equal(name, "machine.json"))
        return holds(parent, "..", "benchmarks.json");
    g_autoptr(GDir) siblings = g_str_equal(name, "benchmarks.json") ? g_dir_open(parent, 0, NULL) : NULL;
    for (const char *sibling; siblings && (sibling = g_dir_read_name(siblings));)
        if (holds(parent, sibling, "machine.json"))
            return true;
    return false;
}

const struct format format_asv = {"asv", .claims_json = claims, .read_json = read_asv, .is_byproduct = is_byproduct};
