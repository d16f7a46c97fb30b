/* benchgate's own results, as src/model/save.c writes them. */
#include <math.h>

#include "base/limits.h"
#include "base/text.h"
#include "model/explanation.h"
#include "read/format.h"
#include "read/identity.h"

enum { MOST_LOOKS = 64 };

static bool claims(const json_t *document)
{
    const char *schema = json_text_at(document, "schema");
    return schema && text_after(schema, "benchgate.results/");
}

static bool is_count(double value, double most)
{
    return value >= 1 && value <= most && value == floor(value);
}

static bool add_weighted_run(struct series *series, const json_t *run, double scale, GError **error)
{
    const json_t *samples = json_at(run, "samples"), *weights = json_at(run, "weights");
    if (!weights)
        return add_samples(series, samples, scale, error);
    for (size_t i = 0; i < MAX(json_array_size(samples), json_array_size(weights)); i++) {
        double value = json_number_or_nan(json_array_get(samples, i));
        double weight = json_number_or_nan(json_array_get(weights, i));
        if (isnan(value) || !is_count(weight, MAX_WEIGHT))
            return refuse(error, "\"%s\" needs a number and a whole weight for each sample", series->name);
        series_add_weighted(series, value * scale, weight);
    }
    return true;
}

static bool add_run(struct series *series, const json_t *run, double scale, const char *hint, GError **error)
{
    if (!json_is_object(run))
        return add_samples(series, run, scale, error);
    if (json_at(run, "samples"))
        return add_weighted_run(series, run, scale, error);
    struct summary stated = {json_number_at(run, "median"), json_number_at(run, "mean"), json_number_at(run, "min"),
                             json_number_at(run, "deviation")};
    return add_summary(series, stated, scale, hint, error);
}

static bool read_design(struct series *series, const json_t *entry, GError **error)
{
    if (!json_at(entry, "looks") && !json_at(entry, "rounds"))
        return true;
    if (json_at(entry, "looks") && !is_count(json_number_at(entry, "looks"), MOST_LOOKS))
        return refuse(error, "\"looks\" of \"%s\" should be a whole number from 1 to %d", series->name, MOST_LOOKS);
    struct design design = {
        .session = json_text_at(entry, "session"),
        .benchmark = json_text_at(entry, "design.benchmark"),
        .fingerprint = json_text_at(entry, "design.fingerprint"),
        .looks = (unsigned)json_number_value(json_at(entry, "looks")),
        .times_the_command = json_is_true(json_at(entry, "design.times_the_command")),
        .is_relay = g_strcmp0(json_text_at(entry, "design.overlap"), "relay") == 0,
        .layouts = is_count(json_number_at(entry, "design.layouts"), MOST_LAYOUTS)
                       ? (unsigned)json_number_at(entry, "design.layouts")
                       : 0,
        .is_aligned = json_is_true(json_at(entry, "design.aligned")),
        .suits_a_duet = json_is_true(json_at(entry, "design.suits_a_duet")),
    };
    for (enum stop stop = STOP_UNKNOWN; stop < STOP_COUNT; stop++)
        if (g_strcmp0(stop_name(stop), json_text_at(entry, "design.stop")) == 0)
            design.stop = stop;
    series->design = design_intern(design);
    return true;
}

static bool read_paces(struct series *series, const json_t *paces, GError **error)
{
    series->paces = g_array_new(FALSE, FALSE, sizeof(struct pace));
    for (size_t i = 0; i < series_run_count(series); i++) {
        const json_t *shares = json_array_get(paces, i);
        struct pace pace = {json_number_or_nan(json_array_get(shares, 0)),
                            json_number_or_nan(json_array_get(shares, 1))};
        if (!(pace.unwaited >= LEAST_SHARE && pace.unwaited <= 1 && pace.on_cpu >= 0 && pace.on_cpu <= 1 / LEAST_SHARE))
            return refuse(error, "\"paces\" of \"%s\" should hold two shares of the wall time for each run",
                          series->name);
        g_array_append_val(series->paces, pace);
    }
    return true;
}

static bool read_rounds(struct series *series, const json_t *entry, GError **error)
{
    const json_t *rounds = json_at(entry, "rounds");
    if (!rounds)
        return true;
    series->rounds = g_array_new(FALSE, FALSE, sizeof(guint));
    guint last = 0;
    for (size_t i = 0; i < series_run_count(series); i++) {
        double round = json_number_or_nan(json_array_get(rounds, i));
        if (!is_count(round, G_MAXINT) || round <= last)
            return refuse(error, "\"rounds\" of \"%s\" should hold one rising number for each run", series->name);
        last = (guint)round;
        g_array_append_val(series->rounds, last);
    }
    return !json_at(entry, "paces") || read_paces(series, json_at(entry, "paces"), error);
}

static void read_attributes(struct series *series, const json_t *entry, double scale)
{
    if (json_is_boolean(json_at(entry, "secondary")))
        series->secondary = json_is_true(json_at(entry, "secondary"));
    series->at_most = json_is_true(json_at(entry, "at_most"));
    series->counted = json_is_true(json_at(entry, "counted"));
    series_see_tick(series, json_number_at(entry, "tick") * scale);
    series->floor = fmax(0, json_number_at(entry, "floor") * scale);
    series->explanation = explanation_from_json(json_at(entry, "explanation"));
    text_replace(&series->workload, json_text_at(entry, "workload"));
    if (json_text_at(entry, "skipped"))
        series_mark(series, SERIES_SKIPPED, json_text_at(entry, "skipped"));
    if (json_text_at(entry, "failed") || json_is_true(json_at(entry, "failed")))
        series_mark(series, SERIES_FAILED, json_text_at(entry, "failed"));
    if (series->status == SERIES_SKIPPED && json_array_size(json_at(entry, "runs")) == 0)
        text_replace(&series->same_inputs, json_text_at(entry, "same_inputs"));
    size_t i;
    json_t *note;
    json_array_foreach (json_at(entry, "notes"), i, note)
        if (json_is_string(note))
            series_note(series, "%s", json_string_value(note));
}

static bool read_runs(struct series *series, const json_t *entry, double scale, GError **error)
{
    size_t i;
    json_t *run;
    json_array_foreach (json_at(entry, "runs"), i, run) {
        if (!add_run(series, run, scale, json_text_at(entry, "sample_hint"), error))
            return false;
        series_end_run(series);
    }
    return read_rounds(series, entry, error);
}

static bool read_duet(struct series *series, const json_t *duet, double scale, GError **error)
{
    if (!duet)
        return true;
    series->duet = series_like(series);
    series->duet->design = series->design;
    return read_runs(series->duet, duet, scale, error) &&
           ((series->rounds && series->duet->rounds) ||
            refuse(error, "\"duet\" of \"%s\" needs \"rounds\"", series->name));
}

static bool read_entry(const struct input *in, const json_t *entry, results *out, GError **error)
{
    const char *stated_unit = json_text_at(entry, "unit");
    struct unit unit = stated_unit ? unit_parse(stated_unit) : unit_with_options(in, NULL);
    struct series *series = series_from_identity(entry, unit, error);
    if (!series)
        return false;
    read_attributes(series, entry, unit.scale);
    if (read_design(series, entry, error) && read_runs(series, entry, unit.scale, error) &&
        read_duet(series, json_at(entry, "duet"), unit.scale, error))
        return results_adopt(out, series, error);
    series_free(series);
    return false;
}

static void read_remarks(const json_t *texts, GPtrArray *list)
{
    for (size_t i = 0; i < json_array_size(texts); i++) {
        g_autofree char *text = json_to_text(json_array_get(texts, i));
        remark(list, "%s", text);
    }
}

static bool read_shard(const json_t *document, results *out, GError **error)
{
    if (!json_at(document, "shard"))
        return true;
    double index = json_number_at(document, "shard.index"), count = json_number_at(document, "shard.count");
    if (!is_count(count, MAX_SHARDS) || !is_count(index, count))
        return refuse(error, "\"shard\" should hold an \"index\" from 1 to its \"count\"");
    struct shard shard = {(unsigned)index, (unsigned)count};
    g_array_append_val(out->shards, shard);
    return true;
}

static bool read_results(const struct input *in, const json_t *document, results *out, GError **error)
{
    if (!json_check_schema(document, "results", error) || !read_shard(document, out, error))
        return false;
    context_from_json(json_at(document, "context"), out);
    read_remarks(json_at(document, "problems"), out->problems);
    read_remarks(json_at(document, "warnings"), out->warnings);
    read_remarks(json_at(document, "notes"), out->notes);
    size_t i;
    json_t *entry;
    json_array_foreach (json_at(document, "benchmarks"), i, entry)
        if (!read_entry(in, entry, out, error)) {
            g_prefix_error(error, "benchmarks[%zu]: ", i);
            return false;
        }
    return true;
}

const struct format format_native = {"benchgate", .claims_json = claims, .read_json = read_results};
