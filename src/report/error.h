/* The reports of a `compare` or a `run` that ends with status 2. They live in `memory`. */
#ifndef REPORT_ERROR_H
#define REPORT_ERROR_H
#include <benchgate/comparison.h>

#include "base/arena.h"
#include "model/sides.h"

/* `job` holds what is known of the CI job. */
const struct benchgate_comparison *error_report(arena *memory, const sides *job, const char *message);

/* A copy of `report` that fails, with `problem` as its first. */
struct benchgate_comparison *report_with_problem(arena *memory, const struct benchgate_comparison *report,
                                                 const char *problem);
#endif
