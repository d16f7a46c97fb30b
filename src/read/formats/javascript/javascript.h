/* What the readers of the JavaScript harnesses share. */
#ifndef READ_FORMATS_JAVASCRIPT_H
#define READ_FORMATS_JAVASCRIPT_H
#include <gsl/gsl_cdf.h>
#include <math.h>
#include <string.h>

#include "read/format.h"
#include "stats/describe.h"

/* The deviation behind the 95% margin of error of a mean, which Benchmark.js and tinybench print in percent. */
double deviation_from_margin(double mean, double percent, double count);

/* The spread of a normal sample with this upper quartile. Collector pauses inflate the stated deviation. */
double deviation_from_quartile(double median, double quartile, double otherwise);

/* Adds tinybench's statistics, which vitest passes on, as one run. They are in milliseconds. */
bool add_tinybench_result(struct series *time, const json_t *result, const char *hint, GError **error);

/* The time of a benchmark that is new to this process, even if its name is not. */
struct series *new_time_series(results *out, const char *name, const char *qualifiers);

/* `thrown` is a serialised Error, which has often lost its message, or any other value. Always true. */
bool mark_thrown(struct series *series, const json_t *thrown);

/* The last part of a path or URL, whose directories differ between checkouts. NULL gives "". */
const char *file_name_in(const char *path);
#endif
