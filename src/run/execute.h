/* One run of one benchmark's command, with what goes around it: isolation, `prepare`, stale files and retries. */
#ifndef RUN_EXECUTE_H
#define RUN_EXECUTE_H
#include "run/process.h"
#include "run/session.h"

typedef struct execution {
    process *child;
    GStrv environment;
    char *directory;
    double timeout;
    gint64 started; /* a file changed at or after this, in microseconds since 1970, is the run's own */
} execution;

/* `products` (may be NULL) names files that the run is to write: afterwards they exist only if it did write them, or
 * it has failed with "output not written". If it fails, the stage has the cause and the result is NULL. */
execution *execute(struct stage *stage, enum output_use output, string_list products);
void execution_free(execution *done);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(execution, execution_free)

/* Runs the command once and returns what that measured: one run for each series. NULL if it failed. */
results *measure_once(struct stage *stage);
#endif
