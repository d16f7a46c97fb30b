/* What all the sides of one invocation share: the suite, its chosen benchmarks and a temporary directory. */
#ifndef CHECKOUT_WORKSPACE_H
#define CHECKOUT_WORKSPACE_H
#include "checkout/cache_space.h"
#include "config/suite.h"
#include "harness/harness.h"
#include "model/results.h"
#include <sys/stat.h>

struct benchmark {
    const struct recipe *recipe;
    const struct harness *harness;
    const char *name;
    const char *input;          /* for `each`: the file, relative to the data or else the checkout */
    const char *data_directory; /* or NULL */
    const char *skipped;        /* why it does not run on this platform, or NULL */
    bool is_left_out;           /* from now on it is neither built nor measured */
    string_list wanted_rows;    /* if --filter may mean rows of its harness: the globs */
};

struct workspace {
    const suite *suite;
    const char *home; /* the working directory, which is the candidate's checkout */
    double default_timeout;
    unsigned jobs; /* builds at a time */
    bool is_verbose;
    GHashTable *proven_services; /* the scratch paths of the builds whose service has come up once */
    char *scratch;
    int scratch_lock, home_lock; /* the second is -1 if it needs none */
    cache_space *cache_space;
    arena *memory;
    GPtrArray *benchmarks;
    struct timespec began; /* by the clock of the file system */
    unsigned places_taken;
    struct shard shard;  /* of the rows that drivers list */
    const char *lasting; /* see workspace_lasting_place */
    bool has_sought_lasting;
};
typedef struct workspace owned_workspace; /* for g_autoptr */

/* Borrows the suite. From now on, Ctrl-C only sets a flag. */
struct workspace *workspace_new(const suite *stated, double default_timeout, unsigned jobs, GError **error);
/* Also removes the temporary directory, and trims the cache. Its sides must be freed first. */
void workspace_free(struct workspace *workspace);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(owned_workspace, workspace_free)

struct benchmark *workspace_add(struct workspace *workspace, const struct recipe *recipe, const char *name);
struct benchmark *workspace_benchmark(const struct workspace *workspace, size_t index);

/* An unused temporary path. All have one length: the size of the environment moves the stack, and so the timings. */
const char *workspace_new_place(struct workspace *workspace);

/* A path that is this checkout's in every session, so that a build tool finds its earlier work there. It is a new
 * place if another session is using those paths, or if the cache cannot hold them. */
const char *workspace_lasting_place(struct workspace *workspace, const char *name);

#endif
