/* For drivers that start their harness through a script of src/assets/. The script's first argument is a request in
 * JSON, and the others are the rows to run. All rows form one program, so that a round starts the harness only once. */
#ifndef HARNESS_SCRIPTED_H
#define HARNESS_SCRIPTED_H
#include "harness/harness.h"

/* A site's `state`. */
struct scripted {
    const char *name; /* of the program */
    const char *interpreter, *script;
    string_list variables;
    bool takes_iterations;
};

/* Writes the assets into the site's `work`, and makes the state. The first asset is the script. */
struct scripted *scripted_create(struct site *site, const char *name, string_list assets, GError **error);

/* The command for a step of the build. `script` is one of the assets. */
struct command_line scripted_build_command(struct site *site, const char *script, const char *purpose);

/* The rest of the line of a script's `output` that starts with `label`, or NULL. */
const char *scripted_answer(struct site *site, const char *output, const char *label);
/* False, with an ERROR_TOOLCHAIN, if the script has said that a tool will not do. */
bool scripted_check_tools(struct site *site, const char *output, GError **error);

/* Queues the step that gives the site its program, and a failed one for each file that does not load. */
void scripted_queue_listing(struct site *site, string_list variables);

/* The script writes benchgate's own results, or folded stacks for a profile. */
struct command_line scripted_run_command(arena *memory, const struct site *site, const struct run_request *request,
                                         string_list variables);
#endif
