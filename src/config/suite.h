/* A suite as its file states it. docs/suites.md describes the keys. Absent values are NULL, or 0. */
#ifndef CONFIG_SUITE_H
#define CONFIG_SUITE_H
#include <stdbool.h>

#include "base/arena.h"
#include "config/ini.h"
#include "config/values.h"

/* The first two of a suite's sides. */
enum { BASE, CANDIDATE };

typedef const char *const *string_list; /* ends with NULL */

struct data_set {
    const struct ini_section *section;
    const char *archive, *sha256, *strip_prefix, *manifest;
    string_list platforms;
};

struct recipe {
    const struct ini_section *section; /* NULL if it came from flags, or was found */
    const char *name;
    const char *command, *build, *read, *each, *size, *prepare, *validate, *profile, *service, *ready;
    string_list inputs, data, requires, env, same_output, sanitizers, platforms;
    const char *harness, *directory;
    string_list targets, flags, build_flags;
    bool isolate;
    enum choice duet;
    double timeout, build_timeout, ready_timeout;
    unsigned retries, layouts;
};

/* What sets one side apart, beside its checkout. */
struct side_settings {
    const char *name;      /* "base", "candidate", or the user's own */
    string_list variables; /* NAME=VALUE; NULL if it has no section */
    const char *command;   /* in place of the recipe's, or NULL */
};

/* Borrows the sections that it was read from. */
typedef struct suite {
    arena *memory;
    const char *file, *directory; /* its file, or NULL; and the directory of that */
    const char *setup;
    string_list from_candidate;
    bool was_found; /* its benchmarks are not from a file, but what the drivers found */
    GPtrArray *recipes, *data_sets;
    GPtrArray *sides; /* struct side_settings */
} suite;

/* Reads the [suite], [benchmark], [data] and [side] sections. An error names the section and the key. */
suite *suite_from_sections(const GPtrArray *sections, GError **error);
void suite_free(suite *stated);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(suite, suite_free)

/* Puts a suite of one in place of the file's benchmarks. The strings are borrowed; `read` may be NULL. */
void suite_use_command(suite *stated, const char *command, const char *read);
/* The same, with a command for each side. Further candidates add sides. */
void suite_use_commands(suite *stated, const char *base, string_list candidates, const char *read);

const struct side_settings *suite_side(const suite *stated, size_t index);
const struct data_set *suite_find_data(const suite *stated, const char *name);

/* Adds a benchmark that no file states. Borrows `harness`. */
void suite_add_harness(suite *stated, const char *name, const char *harness, const char *directory);

/* A benchmark without runs only has a size. */
bool recipe_has_runs(const struct recipe *recipe);
/* Whether its rows are those that a harness reports, and not the figures of its process. */
bool recipe_reports_rows(const struct recipe *recipe);
#endif
