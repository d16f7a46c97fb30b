/* One run of one benchmark's command, with what goes around it: isolation, `prepare`, its service, stale files and
 * retries. */
#ifndef BUILD_EXECUTE_H
#define BUILD_EXECUTE_H
#include "build/side.h"
#include "process/process.h"

/* Borrowed until the run has finished. */
struct run_order {
    struct run_request request; /* the execution gives it its `output` */
    bool reads_results;         /* then the driver sets the next two */
    enum output_use output;
    /* Files that the run is to write, or NULL. Afterwards they exist only if it did write them, or it has failed. */
    string_list products;

    bool watched;
    const struct duet *duet; /* or NULL */
    footprint *footprint;    /* or NULL; gets what the command, `prepare` and the service use */

    /* For counting and profiling. Each may be left empty. */
    bool counted;
    string_list wrapper;   /* may be set between execution_prepare and execution_start */
    string_list variables; /* NAME=VALUE, taken as they are */

    double time_limit; /* in place of its timeout */
};

typedef struct execution {
    const struct build *build;
    struct run_order order;
    arena *memory;
    struct command_line line;
    process *child;   /* NULL if the command did not start */
    process *service; /* from execution_prepare to execution_finish; or NULL */
    GStrv environment;
    GPtrArray *trace_logs;   /* that are not yet in the order's footprint */
    GPtrArray *hidden_files; /* stand_in: they come back when it is freed */
    char *directory;
    double timeout;
    gint64 started; /* a file changed at or after this, in microseconds since 1970, is the run's own */
    char *failure;  /* its cause, or NULL */
} execution;

/* The three steps of one attempt. Between them, other executions may take theirs. */
execution *execution_prepare(const struct build *build, const struct run_order *order);
void execution_start(execution *run);
void execution_finish(execution *run);

/* All three, again after a failure if the recipe allows that; a retry is remarked in `notes`. */
execution *execute(const struct build *build, const struct run_order *order, GPtrArray *notes);

void execution_free(execution *done);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(execution, execution_free)

/* Whether a product is "-", "stdout" or "stderr". */
bool is_stream_name(const char *product);

/* What goes ahead of one of its commands to trace that; NULL unless the order asks for a footprint. */
string_list execution_tracer(execution *run);
#endif
