/* Results in benchgate's own format. src/read/formats/native.c reads them back; docs/files.md describes them. */
#ifndef MODEL_SAVE_H
#define MODEL_SAVE_H
#include "base/json.h"
#include "model/results.h"

json_t *results_to_json(const results *side);
/* Keeps every digit, so that the results judge the same when read back. */
char *results_dump(const json_t *saved);

/* The name, qualifiers, metric and unit, as every stored file spells them. */
json_t *series_identity_to_json(const struct series *series);
json_t *context_to_json(const results *side);
#endif
