#include "html/comparison/row_data.h"

static json_t *side_data(const struct benchgate_measurement *side)
{
    if (!side)
        return NULL;
    json_t *rounds = side->run_rounds ? json_array() : NULL;
    for (size_t i = 0; rounds && i < side->runs; i++)
        json_array_append_new(rounds, json_integer(side->run_rounds[i]));
    return json_pack("{s:o, s:o, s:o*}", "value", json_from_number(side->value.value), "runs",
                     json_from_numbers(side->run_values, side->runs), "rounds", rounds);
}

static json_t *change_data(const struct benchgate_row *row)
{
    if (!row_was_compared(row))
        return NULL;
    return json_pack("{s:o, s:o, s:o, s:o, s:o, s:o, s:s, s:s}", "value", json_from_number(row->change.value), "low",
                     json_from_number(row->change_low.value), "high", json_from_number(row->change_high.value), "limit",
                     json_from_number(row->change_at_threshold.value), "text", html_data_text(row->change.text),
                     "interval", html_data_text(row->interval_text), "threshold", row->threshold.text, "p",
                     row->p_value.text);
}

/* Most rows have none of these, and a page can have many rows. */
static json_t *flag(bool is_set)
{
    return is_set ? json_true() : NULL;
}

static json_t *layouts_data(const struct benchgate_row *row)
{
    json_t *changes = row->layout_count ? json_array() : NULL;
    for (size_t i = 0; i < row->layout_count; i++)
        json_array_append_new(changes, html_data_text(row->layout_changes[i].text));
    return changes;
}

json_t *row_data(const struct benchgate_row *row)
{
    return json_pack("{s:s, s:o, s:s, s:o*, s:o*, s:o*, s:o*, s:o*, s:o*, s:o*, s:o*, s:s*, s:o*, s:o*}", "verdict",
                     row->suspect ? "suspect" : row->verdict_name, "unit", html_data_text(row->subject.unit), "better",
                     row->subject.better, "base", side_data(row->base), "candidate", side_data(row->candidate),
                     "change", change_data(row), "runsToSettle",
                     row->runs_to_settle ? json_integer((json_int_t)row->runs_to_settle) : NULL, "notGated",
                     flag(!row->gated), "failsGate", flag(row->fails_gate), "accepted", flag(row->accepted),
                     "pastLimit", flag(row->past_limit), "clock", row->clock, "layouts", layouts_data(row), "reproduce",
                     row->reproduce ? html_data_text(row->reproduce) : NULL);
}
