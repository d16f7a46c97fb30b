#include "json/plugin.h"

#include <float.h>
#include <string.h>

#define ROWS_KEY "benchmarks"

json_t *texts_to_json(struct benchgate_texts texts)
{
    return json_from_texts(texts.items, texts.count);
}

json_t *notes_to_json(struct benchgate_texts warnings, struct benchgate_texts notes)
{
    json_t *all = texts_to_json(warnings);
    g_autoptr(json_t) lesser = texts_to_json(notes);
    json_array_extend(all, lesser);
    return all;
}

json_t *pairs_to_json(struct benchgate_pairs pairs)
{
    json_t *object = json_object();
    for (size_t i = 0; i < pairs.count; i++)
        json_object_set_new(object, pairs.keys[i], json_from_text(pairs.values[i]));
    return object;
}

json_t *row_to_json(const struct benchgate_subject *subject, json_t *rest)
{
    json_t *row =
        json_pack("{s:o, s:o*, s:o, s:o, s:s}", "name", json_from_text(subject->name), "label",
                  g_str_equal(subject->title, subject->name) ? NULL : json_from_text(subject->title), "metric",
                  json_from_text(subject->metric), "unit", json_from_text(subject->unit), "better", subject->better);
    json_object_update_new(row, rest);
    return row;
}

bool emit_json_making_rows(const struct benchgate_host *host, json_t *root, struct json_rows rows)
{
    g_autofree char *text = json_dump_making_rows(root, ROWS_KEY, rows, DBL_DIG);
    json_decref(root);
    host->write(host, text, strlen(text));
    return true;
}

bool emit_json(const struct benchgate_host *host, json_t *root)
{
    return emit_json_making_rows(host, root, json_rows_of(json_object_get(root, ROWS_KEY)));
}

const struct benchgate_plugin benchgate_plugin = {
    BENCHGATE_INTERFACE,
    .name = "json",
    .summary = "The whole report, for programs",
    .writes_stream = true,
    .comparison = json_comparison,
    .calibration = json_calibration,
    .history = json_history,
    .bisection = json_bisection,
};
