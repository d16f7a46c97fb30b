/* A benchgate.ini in the making. It borrows the project, whose memory holds its texts. */
#ifndef INIT_DRAFT_H
#define INIT_DRAFT_H
#include "harness/project.h"

/* Where a side's build trees go, in its checkout. Git ignores it. */
#define WORK_ROOT ".benchgate-build"
#define WORK_DIRECTORY WORK_ROOT "/$SIDE"

typedef struct draft {
    project *tree;
    GString *sections;
    GPtrArray *names, *harnesses;
    GPtrArray *setup;        /* shell commands */
    GPtrArray *github_steps; /* YAML that gives GitHub's runner the tools that it lacks */
    GPtrArray *packages;     /* the Debian packages of all the tools */
} draft;

draft *draft_new(project *tree);
void draft_free(draft *suite);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(draft, draft_free)

/* Adds `text` to the list, and is true, unless it is there. */
bool add_once(GPtrArray *list, const char *text);
const char *draft_join(draft *suite, const GPtrArray *list, const char *separator);

/* Starts a section, whose keys the caller appends to `sections`. The name "." stands for the harness's own. */
void draft_open_benchmark(draft *suite, const char *harness, const char *name);
void draft_use_work_directory(draft *suite);

/* `text` as one word of a shell command. */
const char *draft_word(draft *suite, const char *text);
/* `path` as a word that no program takes for a flag. */
const char *draft_path(draft *suite, const char *path);
/* What stands ahead of a command that runs in `directory`. */
const char *draft_cd(draft *suite, const char *directory);

/* Adds the one benchmark of --command. `read` may be NULL. */
void draft_add_command(draft *suite, const char *command, const char *read);

/* The whole file; a commented example if it has no benchmark. */
const char *draft_text(draft *suite);
#endif
