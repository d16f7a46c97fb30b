/* A benchgate.ini in the making. It borrows the project, whose memory holds its texts. */
#ifndef INIT_DRAFT_H
#define INIT_DRAFT_H
#include "harness/project.h"

typedef struct draft {
    project *tree;
    GString *sections;
    GPtrArray *drivers; /* their names */
    guint benchmark_count;
    GPtrArray *harnesses;
    GPtrArray *github_steps; /* YAML that gives GitHub's runner the tools that it lacks */
    GPtrArray *packages;     /* the Debian packages of all the tools */
} draft;

draft *draft_new(project *tree);
void draft_free(draft *file);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(draft, draft_free)

const char *draft_join(draft *file, const GPtrArray *list, const char *separator);

/* Adds a benchmark for each project that a driver finds. */
void draft_add_harnesses(draft *file);
/* Adds the one benchmark of --command. `read` may be NULL. */
void draft_add_command(draft *file, const char *command, const char *read);

/* The whole file; a commented example if it has no benchmark. */
const char *draft_text(draft *file);
#endif
