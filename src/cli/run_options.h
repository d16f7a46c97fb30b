/* The flags of the commands that run benchmarks. */
#ifndef CLI_RUN_OPTIONS_H
#define CLI_RUN_OPTIONS_H
#include "cli/arguments.h"
#include "measure/schedule.h"
#include "session/select.h"
#include "session/session.h"

struct run_options {
    struct schedule schedule;
    struct selection selection;
    double timeout;
    unsigned jobs;
    struct wishes wishes;
    bool counts, times;
    struct explaining explaining;
};

bool run_options_read(const arguments *given, struct run_options *out, GError **error);

/* Replaces --base-ref auto with the ref that the CI job implies. A second call changes nothing. */
bool run_options_resolve_base(arguments *given, GError **error);

/* Checks that the flags and the suite name one set of benchmarks and two sides, and applies --command and the like. */
bool run_options_shape_suite(arguments *given, suite *stated, GError **error);
#endif
