/* The test cases of a Catch2 executable, and what it says of them. All texts live in `memory`. */
#ifndef HARNESS_CATCH2_CASES_H
#define HARNESS_CATCH2_CASES_H
#include <stdbool.h>

#include "base/arena.h"

#define CATCH2_BENCHMARK_MACRO "^[^#/\\n]*\\b(CATCH_)?BENCHMARK(_ADVANCED)?\\s*\\("

struct test_case {
    const char *name, *file;
    unsigned line;
};

/* Both return an array of struct test_case: from `--list-test-names-only -v high` of Catch2 2, which is cut up, and
 * from `--list-tests -r xml` of Catch2 3. */
GArray *catch2_cases_from_lines(arena *memory, char *text);
GArray *catch2_cases_from_xml(arena *memory, const char *text);

enum suspicion {
    NO_BENCHMARKS,
    BESIDE_BENCHMARKS, /* its file has some, perhaps in a function that it calls */
    NAMES_BENCHMARKS,  /* its own lines have the word, or cannot be read */
};

/* Judges by the source, since Catch2 only finds out by running the test case. `directory` is where it runs. */
enum suspicion catch2_suspect(const GArray *cases, const struct test_case *which, const char *directory);

struct tried_benchmark {
    const char *name, *test_case;
    double sample_seconds;
};

struct tried_case {
    const char *name;
    const char *message; /* of its first exception, or NULL */
    bool has_passed, has_benchmarks;
};

/* Appends what a report of the XML reporter holds, as far as it goes. Only cases that passed give benchmarks. */
void catch2_read_trial(arena *memory, const char *xml, GArray *cases, GArray *benchmarks);
#endif
