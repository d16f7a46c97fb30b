/* What the two layouts of perf stat share: how an event becomes a row. */
#ifndef READ_FORMATS_PERF_H
#define READ_FORMATS_PERF_H
#include <string.h>

#include "base/number.h"
#include "base/text.h"
#include "read/format.h"

#define PERF_SPLIT_ADVICE "the counts are split by interval, CPU or thread; run perf stat without -I, -A and --per-*"

struct perf_event {
    const char *name, *value, *unit;
    double percent_running; /* under 100 if it shared a counter, so that the value is an estimate */
};

/* Adds one run. perf does not name its command, so among several files the file's name tells them apart. */
bool perf_add_event(const struct input *in, struct perf_event event, results *out, GError **error);

/* A command that died did less work. perf or the shell says so on stderr, among the counts. */
void perf_report_death(const struct input *in, results *out);

/* Whoever counted none of the events that gate means the others to. */
bool perf_finish(results *out, GError **error);
#endif
