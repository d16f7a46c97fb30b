/* A built side: a checkout, and each benchmark as it is built there. Measuring leaves it as it is, so it can be kept
 * and measured again, against any other side of its workspace. */
#ifndef BUILD_SIDE_H
#define BUILD_SIDE_H
#include "checkout/checkout.h"
#include "checkout/workspace.h"
#include "model/results.h"
#include "process/footprint.h"

/* Whether a benchmark can still be run on a side, and if not, why. The first failure stands. */
struct status {
    enum series_status kind;
    char *cause;
};

/* What the base's files say of a benchmark. It matters only if the base then cannot run it. */
enum novelty {
    ESTABLISHED, /* or nothing shows otherwise */
    UNLISTED,    /* the base has no suite, but may have the benchmark's code */
    NEW_IN_CANDIDATE,
};

/* A benchmark on one side, in one build. */
struct build {
    const struct benchmark *benchmark;
    struct built_side *side;
    GStrv environment;   /* for building; an isolated run gets less */
    const char *scratch; /* holds $BIN, and an isolated run's directory */
    struct site site;    /* for its driver */
    struct status status;
    enum novelty novelty;
    results *counts; /* what needs no repeating, such as a file's size */
    GPtrArray *notes;
    char *inputs_digest;  /* once it is built; NULL if it declares none, or they could not be read */
    footprint *footprint; /* of its plain `build`, if that was traced; or NULL */

    GPtrArray *sanitized;  /* struct build: the extra builds of a candidate */
    const char *sanitizer; /* of such a build, else NULL */
    struct build *plain;   /* the build that such a build checks */
};

typedef struct built_side {
    struct workspace *workspace;
    const struct side_settings *settings;
    char *root;         /* absolute */
    char *top;          /* of its checkout, which holds `root` */
    char *users_top;    /* of the user's own checkout, if this side is another; else NULL */
    checkout *tree;     /* NULL unless the side has a temporary work tree */
    const char *setup;  /* the suite's, or an older commit's own; or NULL */
    bool is_lasting;    /* its drivers build where the next session will */
    bool has_the_setup; /* its own suite has the same one, so a failure of that is its own */
    GPtrArray *builds;  /* one for each of the workspace's benchmarks */
} built_side;

/* A side is not built until build_sides has seen it. */
built_side *side_in_directory(struct workspace *workspace, const struct side_settings *settings, const char *directory);
built_side *side_at_commit(struct workspace *workspace, const struct side_settings *settings, const char *commit,
                           GError **error);
/* The same, where the session before had its base. Once for a workspace. */
built_side *side_at_commit_lastingly(struct workspace *workspace, const struct side_settings *settings,
                                     const char *commit, GError **error);
/* The same, at a path as long as that of the working directory's checkout if it can be. Once for a workspace. */
built_side *side_at_commit_as_twin(struct workspace *workspace, const struct side_settings *settings,
                                   const char *commit, GError **error);
/* Adds the builds of the benchmarks that its workspace has gained since. */
void side_catch_up(built_side *side);
void side_free(built_side *side);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(built_side, side_free)

bool side_is_base(const built_side *side);
struct build *side_build(const built_side *side, size_t index);
/* $ROOT, $SIDE and the side's own variables, over benchgate's environment or a bare one. */
GStrv side_environment(const built_side *side, bool bare);

void build_add_sanitized(struct build *plain, const char *sanitizer);
/* The side's environment with $BIN, $IN, $D and the benchmark's own variables. */
GStrv build_environment(const struct build *build, bool bare);
const char *build_root(const struct build *build);
const char *build_command(const struct build *build);
bool build_is_sound(const struct build *build);
/* Takes `cause` over. A failure in a sanitized build is also the plain one's. Returns false. */
bool build_fail(struct build *build, char *cause);
void build_skip(struct build *build, const char *cause);
void build_add_count(struct build *build, const char *metric, const char *unit, double value);

/* Takes `cause` over. What an interruption broke off is no failure. Returns whether the status changed. */
bool status_fail(struct status *status, char *cause);
#endif
