/* criterion's directory tree. A benchmark is found by its benchmark.json, and its samples stand beside that. */
#include "base/limits.h"
#include "base/text.h"
#include "read/documents.h"
#include "read/format.h"

static bool claims(const json_t *document)
{
    return json_text_at(document, "group_id") && json_object_get(document, "function_id");
}

static bool holds(const char *directory, const char *name)
{
    g_autofree char *path = g_build_filename(directory, name, NULL);
    return g_file_test(path, G_FILE_TEST_EXISTS);
}

/* After a run base/ is a copy of new/, not the previous result, so reading it would double the samples. */
static bool is_byproduct(const char *path)
{
    g_autofree char *parent = g_path_get_dirname(path), *name = g_path_get_basename(path);
    if (text_is_one_of(name, "sample.json estimates.json tukey.json raw.csv"))
        return holds(parent, "benchmark.json");
    if (g_str_equal(name, "report") && holds(path, "index.html"))
        return true;
    return !g_str_equal(name, "new") && holds(parent, "new/benchmark.json") &&
           (holds(path, "estimates.json") || holds(path, "benchmark.json") || text_is_one_of(name, "report profile"));
}

static char *name_of(const json_t *document)
{
    if (json_text_at(document, "full_id"))
        return g_strdup(json_text_at(document, "full_id"));
    const char *function = json_text_at(document, "function_id"), *value = json_text_at(document, "value_str");
    return g_strjoin("/", json_text_at(document, "group_id"), function ? function : value, function ? value : NULL,
                     NULL);
}

static bool read_criterion(const struct input *in, const json_t *document, results *out, GError **error)
{
    g_autofree char *directory = g_path_get_dirname(in->path), *path = g_build_filename(directory, "sample.json", NULL);
    g_autoptr(json_t) sample = document_load(path, MAX_UNTRUSTED_FILE_BYTES, in->options->untrusted, error);
    if (!sample)
        return false;
    bool is_old = json_is_array(sample);
    g_autofree char *name = name_of(document);
    /* The files do not tell if the project plugged in another measurement than time. */
    struct unit unit = unit_parse("ns");
    return add_quotients(results_get(out, name, NULL, NULL, unit),
                         is_old ? json_array_get(sample, 1) : json_at(sample, "times"),
                         is_old ? json_array_get(sample, 0) : json_at(sample, "iters"), unit.scale, error);
}

const struct format format_criterion = {"criterion", .claims_json = claims, .read_json = read_criterion,
                                        .is_byproduct = is_byproduct};
