/* The files of the project in the working directory. Every returned text lives as long as the project. */
#ifndef HARNESS_PROJECT_H
#define HARNESS_PROJECT_H
#include <stdbool.h>

#include "base/arena.h"

typedef struct project {
    arena *memory;
    GPtrArray *files; /* relative paths, without other people's code and without build trees */
} project;

project *project_survey(GError **error);
void project_free(project *tree);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(project, project_free)

/* Dependencies, submodules, virtualenvs and build trees have benchmarks that are not the project's. */
bool is_foreign_directory(const char *path);

/* A directory is "." for the root, and has no "./" otherwise. */
const char *project_directory(project *tree, const char *path);
const char *project_path(project *tree, const char *directory, const char *name);
/* `path` as seen from `directory`, which holds it. */
const char *path_below(const char *directory, const char *path);

bool project_has(project *tree, const char *directory, const char *name);
/* The closest directory, from `directory` up to the root, that has `name`; or NULL. */
const char *project_nearest(project *tree, const char *directory, const char *name);

/* Empty for a file that is absent or, with a warning, unreadable. */
const char *project_text(project *tree, const char *path);

/* In all patterns, ^ and $ match at each line. These lists end with NULL. */
const char *const *project_find(project *tree, const char *path_pattern, const char *content_pattern);
/* The first group of each match. */
const char *const *project_captures(project *tree, const char *pattern, const char *text);
bool has_match(const char *pattern, const char *text);
#endif
