#include "model/save.h"
#include "model/explanation.h"

#include <float.h>
#include <math.h>

static void set_text(json_t *object, const char *key, const char *text)
{
    if (text)
        json_object_set_new(object, key, json_from_text(text));
}

static void set_texts(json_t *object, const char *key, const GPtrArray *texts)
{
    if (texts && texts->len)
        json_object_set_new(object, key, json_from_texts((const char *const *)texts->pdata, texts->len));
}

static json_t *run_to_json(struct run run)
{
    if (run.summary) /* json_real(NAN) is NULL, which o* leaves out */
        return json_pack("{s:o*, s:o*, s:o*, s:o*}", "median", json_real(run.summary->median), "mean",
                         json_real(run.summary->mean), "min", json_real(run.summary->min), "deviation",
                         json_real(run.summary->deviation));
    json_t *samples = json_from_numbers(run.samples, run.count);
    return run.weights
               ? json_pack("{s:o, s:o}", "samples", samples, "weights", json_from_numbers(run.weights, run.count))
               : samples;
}

json_t *series_identity_to_json(const struct series *series)
{
    json_t *object = json_object();
    set_text(object, "name", series->name);
    if (*series->qualifiers) {
        g_auto(GStrv) parts = g_strsplit(series->qualifiers, "\t", -1);
        json_object_set_new(object, "qualifiers", json_from_texts((const char *const *)parts, g_strv_length(parts)));
    }
    set_text(object, "metric", series->metric);
    set_text(object, "unit", series->unit);
    return object;
}

static void add_design(json_t *object, const struct design *design)
{
    if (design->looks)
        json_object_set_new(object, "looks", json_integer(design->looks));
    set_text(object, "session", design->session);
    if (design->benchmark)
        json_object_set_new(object, "design",
                            json_pack("{s:o, s:s*, s:b, s:b, s:s*, s:s*}", "benchmark",
                                      json_from_text(design->benchmark), "fingerprint", design->fingerprint,
                                      "times_the_command", design->times_the_command, "suits_a_duet",
                                      design->suits_a_duet, "stop", stop_name(design->stop), "overlap",
                                      design->is_relay ? "relay" : NULL));
    if (design->benchmark && design->layouts > 1)
        json_object_update_new(json_object_get(object, "design"),
                               json_pack("{s:i, s:b}", "layouts", (int)design->layouts, "aligned", design->is_aligned));
}

static json_t *with_runs(json_t *object, const struct series *series)
{
    json_t *rounds = series->rounds ? json_array() : NULL, *paces = series->paces ? json_array() : NULL,
           *runs = json_array();
    for (guint i = 0; rounds && i < series->rounds->len; i++)
        json_array_append_new(rounds, json_integer(g_array_index(series->rounds, guint, i)));
    for (guint i = 0; paces && i < series->paces->len; i++) {
        struct pace pace = g_array_index(series->paces, struct pace, i);
        json_array_append_new(paces, json_pack("[f, f]", pace.unwaited, pace.on_cpu));
    }
    for (size_t i = 0; i < series_run_count(series); i++)
        json_array_append_new(runs, run_to_json(series_run(series, i)));
    json_object_update_new(object,
                           json_pack("{s:o*, s:o*, s:o*, s:o}", "rounds", rounds, "paces", paces, "duet",
                                     series->duet ? with_runs(json_object(), series->duet) : NULL, "runs", runs));
    return object;
}

static json_t *series_to_json(const struct series *series)
{
    json_t *object = series_identity_to_json(series);
    set_text(object, "better", better_name(series->better));
    if (series->secondary == metric_is_primary(series->metric))
        json_object_set_new(object, "secondary", json_boolean(series->secondary));
    if (series->at_most)
        json_object_set_new(object, "at_most", json_true());
    if (series->counted)
        json_object_set_new(object, "counted", json_true());
    if (series->floor > 0)
        json_object_set_new(object, "floor", json_real(series->floor));
    if (series->tick > 0)
        json_object_set_new(object, "tick", json_real(series->tick));
    if (series->status != SERIES_MEASURED)
        set_text(object, series->status == SERIES_FAILED ? "failed" : "skipped", series->cause);
    set_text(object, "same_inputs", series->same_inputs);
    set_text(object, "workload", series->workload);
    set_text(object, "sample_hint", series->sample_hint);
    set_texts(object, "notes", series->notes);
    if (series->explanation)
        json_object_set_new(object, "explanation", explanation_to_json(series->explanation));
    if (series->design)
        add_design(object, series->design);
    return with_runs(object, series);
}

static gboolean add_context(void *key, void *value, void *object)
{
    set_text(object, key, value);
    return FALSE;
}

json_t *context_to_json(const results *side)
{
    json_t *context = json_object();
    g_tree_foreach(side->context, add_context, context);
    return context;
}

json_t *results_to_json(const results *side)
{
    json_t *root = json_pack("{s:s, s:o}", "schema", "benchgate.results/1", "context", context_to_json(side));
    set_texts(root, "problems", side->problems);
    set_texts(root, "warnings", side->warnings);
    set_texts(root, "notes", side->notes);
    if (side->shards->len == 1) {
        struct shard shard = g_array_index(side->shards, struct shard, 0);
        json_object_set_new(root, "shard",
                            json_pack("{s:i, s:i}", "index", (int)shard.index, "count", (int)shard.count));
    }
    json_t *benchmarks = json_array();
    for (guint i = 0; i < side->series->len; i++)
        json_array_append_new(benchmarks, series_to_json(results_at(side, i)));
    json_object_set_new(root, "benchmarks", benchmarks);
    return root;
}

char *results_dump(const json_t *saved)
{
    return json_dump_by_row(saved, "benchmarks", DBL_DECIMAL_DIG);
}
