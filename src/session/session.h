/* One whole invocation of `run`: places the sides, builds, validates and measures them, and says what they were. */
#ifndef SESSION_SESSION_H
#define SESSION_SESSION_H
#include "measure/measure.h"
#include "session/select.h"

struct explaining {
    bool suspects;     /* too, and not only regressions */
    double seconds;    /* 0 not to */
    bool is_in_budget; /* the user asked for nothing, so it takes a small share of the budget */
};

/* All borrowed. */
struct session {
    struct workspace *workspace;           /* with its benchmarks chosen */
    const char *base_ref, *base_directory; /* at most one; with neither, the sides share the working directory */
    bool is_exact;                         /* the base is that very ref, and not its merge base with HEAD */
    bool validate_only;
    struct wishes wishes;
    const struct counter *counter; /* or NULL */
    bool prefers_counts;
    struct explaining explaining;
    const char *save; /* where the caller will save the results, or NULL */
    bool resume;
    const struct selection *selection;
    bool is_shard;
    struct schedule schedule;
    const policy *settings;
    const struct read_options *reading;
};

sides *session_run(const struct session *session, GError **error);

/* The names of the rows that would be measured. A harness is built to list them. */
GPtrArray *session_list(struct workspace *workspace, GError **error);
#endif
