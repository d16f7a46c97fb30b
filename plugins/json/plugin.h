/* The parts of the json plugin. docs/files.md lists the fields; none may be removed or renamed. */
#ifndef JSON_PLUGIN_H
#define JSON_PLUGIN_H
#include "base/json.h"
#include "common/report.h"

json_t *texts_to_json(struct benchgate_texts texts);
json_t *notes_to_json(struct benchgate_texts warnings, struct benchgate_texts notes);
json_t *pairs_to_json(struct benchgate_pairs pairs);
/* An object that starts with the subject's fields, and goes on with those of `rest`, which it takes over. */
json_t *row_to_json(const struct benchgate_subject *subject, json_t *rest);
/* Takes `root` over. */
bool emit_json(const struct benchgate_host *host, json_t *root);
/* The same, with `rows` as the value of its key "benchmarks". */
bool emit_json_making_rows(const struct benchgate_host *host, json_t *root, struct json_rows rows);

json_t *comparison_row_to_json(const struct benchgate_row *row);

bool json_bisection(const struct benchgate_host *host, const struct benchgate_bisection *report);
bool json_comparison(const struct benchgate_host *host, const struct benchgate_comparison *report);
bool json_calibration(const struct benchgate_host *host, const struct benchgate_calibration *report);
bool json_history(const struct benchgate_host *host, const struct benchgate_history *report);
#endif
