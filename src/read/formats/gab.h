/* github-action-benchmark's list of {name, unit, value}, which its history file holds for each commit too. */
#ifndef READ_FORMATS_GAB_H
#define READ_FORMATS_GAB_H
#include "read/format.h"

bool gab_read_benches(const struct input *in, const json_t *benches, results *out, GError **error);
#endif
