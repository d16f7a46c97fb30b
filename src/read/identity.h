/* The parts that all of benchgate's stored files share, as src/model/save.c writes them. */
#ifndef READ_IDENTITY_H
#define READ_IDENTITY_H
#include "base/json.h"
#include "model/results.h"

/* An empty series with the name, qualifiers, metric and direction of `entry`. */
struct series *series_from_identity(const json_t *entry, struct unit unit, GError **error);

void context_from_json(const json_t *context, results *out);
#endif
