/* The regression reports of tokn-ai/unitoken: trainer, pretokenizer and codec. Each sample is a child process. */
#include <math.h>
#include <string.h>

#include "base/limits.h"
#include "base/text.h"
#include "read/format.h"

#define MAX_REPORT_BYTES (2 * MIB)

/* The paths of a benchmark's numbers within a sample. `memory` may be NULL. */
struct figure {
    const char *kind, *suffix, *time, *memory;
};

static const struct figure figures[] = {
    {"trainer", "", "measurement.timing.core_training_ns",
     "measurement.memory.process_peak_rss_through_training_bytes"},
    {"pretokenizer", "/bigram-pass", "measurement.timing.bigram_pass_ns", NULL},
    {"pretokenizer", "/word-pass", "measurement.timing.word_pass_ns", NULL},
    {"pretokenizer", "/core", "measurement.timing.core_pretokenizer_ns",
     "measurement.memory.process_peak_rss_through_core_bytes"},
    {"codec", "/encode", "encode.timing.encode_ns", "encode.memory.process_peak_rss_through_phase_bytes"},
    {"codec", "/decode", "decode.timing.decode_ns", "decode.memory.process_peak_rss_through_phase_bytes"},
};

struct report {
    const char *kind;
    const char *title; /* starts the names: the kind, or for a codec its file's stem */
    const json_t *document;
    results *out;
};

static bool claims(const json_t *document)
{
    const char *contract = json_text_at(document, "contract");
    return contract && text_after(contract, "unitoken_");
}

static char *variant_of(const json_t *sample)
{
    const json_t *variant = json_at(sample, "request.variant");
    const char *mode = json_text_at(variant, "occurrence_mode");
    return g_strcmp0(mode, "bounded") == 0 ? g_strdup_printf("k%.0f", json_number_at(variant, "hot_pair_window_size"))
                                           : g_strdup(mode ? mode : "exact");
}

static char *name_of(const struct report *report, const json_t *sample)
{
    if (g_str_equal(report->kind, "codec"))
        return g_strdup(report->title);
    const char *name = json_text_at(sample, "request.case.name");
    g_autofree char *variant = g_str_equal(report->kind, "trainer") ? variant_of(sample) : NULL;
    return name ? g_strjoin("/", report->title, name, variant, NULL) : NULL;
}

/* A copy without what differs between two checkouts of one workload. */
static json_t *portable(const json_t *object)
{
    json_t *copy = json_object(), *value;
    const char *key;
    json_object_foreach ((json_t *)object, key, value)
        if (!text_is_one_of(key, "name path unicode_bigrams_output") && !g_str_has_suffix(key, "_path") &&
            !text_after(key, "expected_"))
            json_object_set_new(copy, key, json_is_object(value) ? portable(value) : json_incref(value));
    return copy;
}

static char *workload_of(const struct report *report, const json_t *sample)
{
    g_autoptr(json_t) workload = NULL;
    if (g_str_equal(report->kind, "codec")) {
        workload = json_pack("[ooo]", portable(json_at(report->document, "config")),
                             portable(json_at(sample, "encode.input")), portable(json_at(sample, "encode.model")));
    } else {
        json_t *settings = portable(json_at(sample, "request.case"));
        json_object_update_missing_new(settings,
                                       json_pack("{s:b, s:f}", "bbpe_fallback", false, "primary_vocab_ratio", 0.9));
        const char *measured = json_text_at(sample, "measurement.input.sha256");
        g_autofree char *variant = variant_of(sample);
        workload = json_pack("[oss?]", settings, variant,
                             measured ? measured : json_text_at(sample, "request.case.expected_input_sha256"));
    }
    g_autofree char *text = json_to_text(workload);
    return g_compute_checksum_for_string(G_CHECKSUM_SHA256, text, -1);
}

/* NULL if the sample succeeded. */
static char *failure_of(const json_t *sample)
{
    const json_t *error = json_is_array(json_at(sample, "errors")) ? json_array_get(json_at(sample, "errors"), 0)
                                                                   : json_at(sample, "error");
    if (error && !json_is_null(error))
        return json_to_text(json_at(error, "message") ? json_at(error, "message") : error);
    if (json_is_false(json_at(sample, "roundtrip_valid")))
        return g_strdup("its round trip is invalid");
    if (json_is_false(json_at(sample, "model_consistent")))
        return g_strdup("its model is inconsistent");
    return g_strcmp0(json_text_at(sample, "status"), "failed") == 0 ? g_strdup("a sample failed") : NULL;
}

static bool add_value(const struct report *report, const json_t *sample, const char *name, const char *path,
                      const char *spelled, const char *workload, GError **error)
{
    const json_t *value = path ? json_at(sample, path) : NULL;
    if (!value || json_is_null(value))
        return true;
    if (!(json_number_or_nan(value) >= 0))
        return refuse(error, "%s of \"%s\" is not a number of zero or more", path, name);
    struct unit unit = unit_parse(spelled);
    struct series *series = results_get(report->out, name, NULL, NULL, unit);
    if (series->workload && !g_str_equal(series->workload, workload))
        return refuse(error, "the samples of \"%s\" are of different workloads", name);
    text_replace(&series->workload, workload);
    series_add_sample(series, json_number_value(value) * unit.scale);
    series_end_run(series);
    return true;
}

static bool read_sample(const struct report *report, const json_t *sample, GError **error)
{
    g_autofree char *stem = name_of(report, sample), *failure = failure_of(sample),
                    *workload = workload_of(report, sample);
    if (!stem)
        return refuse(error, "a sample has no request.case.name");
    if (failure) /* a failed row would not fail the gate on the base's side */
        remark(report->out->problems, "a sample of %s failed: %s", stem, failure);
    for (const struct figure *figure = figures; figure < figures + G_N_ELEMENTS(figures); figure++) {
        if (!g_str_equal(figure->kind, report->kind))
            continue;
        g_autofree char *name = g_strconcat(stem, figure->suffix, NULL);
        if (failure)
            results_mark(report->out, name, NULL, SERIES_FAILED, failure);
        else if (figure->memory && !json_is_number(json_at(sample, figure->time)))
            return refuse(error, "a completed sample of \"%s\" has no %s", name, figure->time);
        else if (!add_value(report, sample, name, figure->time, "ns", workload, error) ||
                 !add_value(report, sample, name, figure->memory, "B", workload, error))
            return false;
    }
    return true;
}

static void read_gates(const struct report *report)
{
    if (json_is_true(json_at(report->document, "gates.passed")))
        return;
    g_autoptr(GString) failed = g_string_new(NULL);
    const char *key;
    json_t *value;
    json_object_foreach (json_at(report->document, "gates"), key, value)
        if (json_is_false(value) && !g_str_equal(key, "passed"))
            g_string_append_printf(failed, "%s%s", failed->len ? ", " : ": ", key);
    remark(report->out->problems, "the correctness gates of %s.json failed%s", report->title, failed->str);
}

static const char *kind_of(const json_t *document)
{
    for (size_t i = 0; i < G_N_ELEMENTS(figures); i++) {
        g_autofree char *contract = g_strdup_printf("unitoken_%s_regression_v1", figures[i].kind);
        if (g_str_equal(contract, json_text_at(document, "contract")) &&
            json_number_at(document, "schema_version") == 1)
            return figures[i].kind;
    }
    return NULL;
}

static bool read_unitoken(const struct input *in, const json_t *document, results *out, GError **error)
{
    const char *kind = kind_of(document);
    const json_t *samples = json_at(document, "samples"), *environment = json_at(document, "environment");
    if (!kind)
        return refuse(error, "the contract \"%s\" or its schema_version is not known",
                      json_text_at(document, "contract"));
    if (in->options->untrusted && in->content->text->len > MAX_REPORT_BYTES)
        return refuse(error, "larger than the limit of 2 MiB for a unitoken report");
    if (json_array_size(samples) == 0 || !json_is_boolean(json_at(document, "gates.passed")))
        return refuse(error, "a unitoken report needs \"samples\" and \"gates.passed\"");

    struct report report = {kind, g_str_equal(kind, "codec") && in->stem ? in->stem : kind, document, out};
    results_describe(out, CONTEXT_CPU, json_text_at(environment, "cpu_model"));
    results_describe(out, CONTEXT_RUNTIME, json_text_at(environment, "rustc"));
    results_describe(out, CONTEXT_COMMIT, json_text_at(environment, "git_commit"));
    describe_product(out, CONTEXT_PLATFORM, json_text_at(environment, "os"), json_text_at(environment, "arch"));
    read_gates(&report);
    for (size_t i = 0; i < json_array_size(samples); i++)
        if (!read_sample(&report, json_array_get(samples, i), error))
            return false;
    return true;
}

const struct format format_unitoken = {"unitoken", .claims_json = claims, .read_json = read_unitoken};
