/* Runs a benchmark once under a profiler. */
#ifndef MEASURE_PROFILERS_H
#define MEASURE_PROFILERS_H
#include "build/execute.h"
#include "profile/profile.h"

enum profiler { PROFILER_OWN, PROFILER_CALLGRIND, PROFILER_PERF };

const char *profiler_name(enum profiler which);
const char *profiler_unit(enum profiler which);

/* NULL, with the cause, if it fails. `open_names` is the harness's filter, or NULL. */
profile *profile_once(enum profiler which, const struct build *build, const char *open_names, double time_limit,
                      GError **error);

/* The words that run a command and all its children under callgrind, which writes into `directory`. For g_strfreev. */
GStrv callgrind_words(const char *directory, bool with_stacks);
/* Reads all that it wrote there. */
profile *callgrind_collect(const char *directory, GError **error);
#endif
