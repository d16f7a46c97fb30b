/* One flat JUnit suite, in the shape that Jenkins's schema, GitLab, Azure and the GitHub actions all accept. */
#ifndef JUNIT_SUITE_H
#define JUNIT_SUITE_H
#include "common/report.h"

enum outcome { OUTCOME_PASSED, OUTCOME_FAILURE, OUTCOME_ERROR, OUTCOME_SKIPPED, OUTCOME_COUNT };

struct test_case {
    const char *group, *name; /* together unique and stable */
    enum outcome outcome;
    const char *type; /* never a Rails type name such as "file", which GitLab would cast the text to */
    const char *message;
    struct benchgate_texts details, causes;
};

struct suite {
    const char *name;

    GString *properties, *cases, *remarks;
    size_t counts[OUTCOME_COUNT];
};

struct suite suite_begin(const char *name);
void suite_add_property(struct suite *suite, const char *name, const char *value);
void suite_add_case(struct suite *suite, const struct test_case *test);
void suite_add_remarks(struct suite *suite, struct benchgate_texts texts);
GString *suite_end(struct suite *suite);
#endif
