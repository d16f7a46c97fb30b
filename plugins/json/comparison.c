#include <math.h>

#include "json/plugin.h"

static json_t *measurement_to_json(const struct benchgate_measurement *measurement)
{
    if (!measurement)
        return json_pack("{s:i, s:i, s:n, s:n, s:n}", "runs", 0, "samples", 0, "median", "value", "shown");
    return json_pack("{s:I, s:I, s:o, s:o, s:o}", "runs", (json_int_t)measurement->runs, "samples",
                     (json_int_t)fmin(measurement->samples, 9e18), "median", json_from_number(measurement->median),
                     "value", json_from_number(measurement->value.value), "shown",
                     json_from_number(measurement->shown.value));
}

static void add_explanation(json_t *fields, const struct benchgate_explanation *found)
{
    json_t *causes = json_array();
    for (size_t i = 0; i < found->cause_count; i++) {
        const struct benchgate_cause *cause = found->causes[i];
        json_array_append_new(causes,
                              json_pack("{s:s, s:s?, s:o, s:s?, s:f, s:f, s:f}", "function", cause->function, "file",
                                        cause->file, "line", cause->line ? json_integer(cause->line) : json_null(),
                                        "remark", cause->remark, "base", cause->base.value, "candidate",
                                        cause->candidate.value, "share", cause->share.value));
    }
    json_object_set_new(fields, "causes", causes);
    json_object_set_new(fields, "profile",
                        json_pack("{s:s, s:s, s:o}", "tool", found->tool, "unit", found->unit, "notes",
                                  texts_to_json(found->sentences)));
}

json_t *comparison_row_to_json(const struct benchgate_row *row)
{
    const double bounds[] = {row->change_low.value, row->change_high.value};
    json_t *fields = row_to_json(
        &row->subject,
        json_pack("{s:s, s:b, s:b, s:b, s:o, s:o, s:o, s:o, s:o, s:o, s:o, s:o}", "verdict", row->verdict_name,
                  "suspect", row->suspect, "gated", row->gated, "fails_gate", row->fails_gate, "change",
                  json_from_number(row->change.value), "interval",
                  isnan(row->change.value) ? json_null() : json_from_numbers(bounds, 2), "p_value",
                  json_from_number(row->p_value.value), "threshold", json_from_number(row->threshold.value),
                  "runs_to_settle", row->runs_to_settle ? json_integer((json_int_t)row->runs_to_settle) : json_null(),
                  "notes", texts_to_json(row->notes), "base", measurement_to_json(row->base), "candidate",
                  measurement_to_json(row->candidate)));
    json_object_set_new(fields, "accepted", json_boolean(row->accepted));
    json_object_set_new(fields, "past_limit", json_boolean(row->past_limit));
    if (row->explanation)
        add_explanation(fields, row->explanation);
    if (row->reproduce)
        json_object_set_new(fields, "reproduce", json_string(row->reproduce));
    if (row->clock)
        json_object_set_new(fields, "clock", json_string(row->clock));
    json_t *layouts = row->layout_count ? json_array() : NULL;
    for (size_t i = 0; i < row->layout_count; i++)
        json_array_append_new(layouts, json_real(row->layout_changes[i].value));
    if (layouts)
        json_object_update_new(fields, json_pack("{s:f, s:o}", "change_as_built", row->layout_changes[0].value,
                                                 "layout_changes", layouts));
    return fields;
}

static json_t *side_to_json(const struct benchgate_side *side)
{
    return json_pack("{s:o, s:o, s:o}", "label", json_from_text(side->label), "commit", json_from_text(side->commit),
                     "context", pairs_to_json(side->context));
}

static json_t *make_row(const void *rows, size_t index)
{
    return comparison_row_to_json(((const struct benchgate_row *const *)rows)[index]);
}

bool json_comparison(const struct benchgate_host *host, const struct benchgate_comparison *report)
{
    json_t *means = json_object(), *notes = notes_to_json(report->warnings, report->notes);
    for (size_t i = 0; i < report->mean_count; i++)
        json_object_set_new(means, report->means[i]->metric,
                            json_pack("{s:o, s:I}", "change", json_from_number(report->means[i]->change.value), "rows",
                                      (json_int_t)report->means[i]->row_count));
    json_t *root = json_pack("{s:s, s:b, s:s*, s:s, s:o, s:o, s:o, s:o, s:o, s:o, s:o, s:o, s:n}", "schema",
                             "benchgate.report/1", "passed", report->passed, "error", report->error, "headline",
                             report->headline, "threshold", json_from_number(report->threshold.value), "false_alarms",
                             json_from_number(report->false_alarms.value), "base", side_to_json(report->base),
                             "candidate", side_to_json(report->candidate), "ci", pairs_to_json(report->ci), "problems",
                             texts_to_json(report->problems), "notes", notes, "geometric_means", means, "benchmarks");
    return emit_json_making_rows(host, root, (struct json_rows){report->row_count, make_row, report->rows});
}
