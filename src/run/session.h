/* One invocation of `run`: its two checkouts, and each benchmark on each side. */
#ifndef RUN_SESSION_H
#define RUN_SESSION_H
#include "read/format.h"
#include "run/suite.h"

struct benchmark;

/* A benchmark on one side, in one build. */
struct stage {
    struct benchmark *benchmark;
    enum side side;
    const char *sanitizer; /* of an extra build of the candidate, else NULL */
    GStrv environment;     /* for building; an isolated run gets less */
    char *scratch;         /* holds $BIN, and an isolated run's directory */
    enum series_status status;
    char *cause;
    results *measured;
};

struct benchmark {
    struct session *session;
    const struct recipe *recipe;
    const char *name;
    const char *input;          /* for `each`: the file, relative to the data or else the checkout */
    const char *data_directory; /* or NULL */
    const char *skipped;        /* why it does not run on this platform, or NULL */
    struct stage stages[SIDE_COUNT];
    GPtrArray *sanitized; /* struct stage */
    GPtrArray *notes;

    bool is_open;
    GHashTable *open_names; /* of its results, as of the last look; NULL before the first */
    char *open_pattern;     /* $BENCHGATE_OPEN, once some of its rows are settled */
    bool runs_whole;        /* filtered, it reported other names or none */
    double seconds_per_round;
};

typedef struct session {
    const suite *plan;
    const struct read_options *reading;
    const char *roots[SIDE_COUNT]; /* absolute */
    double default_timeout;
    char *id, *scratch;
    arena *memory;
    GPtrArray *benchmarks;
    unsigned stage_count;
} session;

/* Borrows the suite and the options. Both roots start as the working directory. */
session *session_new(const suite *plan, const struct read_options *reading, GError **error);
/* Also removes the scratch directory. */
void session_free(session *work);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(session, session_free)

struct benchmark *benchmark_new(session *work, const struct recipe *recipe, const char *name);
void benchmark_free(struct benchmark *benchmark);
struct benchmark *session_benchmark(const session *work, size_t index);

/* $ROOT, $SIDE, $CC, $CFLAGS and the side's own variables, over benchgate's environment or a bare one. */
GStrv session_environment(const session *work, enum side side, bool bare);

void stage_init(struct stage *stage, struct benchmark *benchmark, enum side side, const char *sanitizer);
/* The side's environment with $BIN, $IN, $D and the benchmark's own variables. */
GStrv stage_environment(const struct stage *stage, bool bare);
const char *stage_root(const struct stage *stage);
bool stage_is_sound(const struct stage *stage);
/* Takes `cause` over. The first failure stands, and one in a sanitized build is the candidate's. Returns false. */
bool stage_fail(struct stage *stage, char *cause);
void stage_skip(struct stage *stage, const char *cause);
#endif
