/* What the readers of load tests share: percentiles, and what failed requests do to a result. */
#ifndef READ_FORMATS_LOAD_TEST_H
#define READ_FORMATS_LOAD_TEST_H
#include "read/format.h"

#define LOAD_TEST_HINT "pass several files a side; a load test sums up all its requests as one run"

#define MOST_FAILURES 1.0

/* Adds one run to the row "p95", or the like, beside `centre`. `value` is in the unit of `centre`. */
struct series *add_percentile(results *out, const struct series *centre, double percent, double value);

/* A median must not be compared with a mean, which a long tail puts far above it. */
void state_centre(struct series *series, bool is_median);

struct failures {
    const char *what; /* such as "requests failed" */
    double count, attempts;
};

/* The share that failed is a row of its own, so that a rise fails the gate while a stray failure does not. */
void add_failure_row(results *out, const char *name, const char *qualifiers, struct failures failures);

void fail_every_row(results *test, const char *cause);

/* An error is quicker to send than an answer, so past `most` percent no figure of the test means anything. */
void fail_if_too_many(results *test, struct failures failures, double most);
#endif
