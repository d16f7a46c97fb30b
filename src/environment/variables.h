/* Environments for children. Values reach a command as variables, never by being pasted into its text. */
#ifndef ENVIRONMENT_VARIABLES_H
#define ENVIRONMENT_VARIABLES_H
#include "config/suite.h"

#define VARIABLE_PATTERN "\\$(?|([A-Za-z_]\\w*)|\\{([A-Za-z_]\\w*)[^}]*\\})"

/* Goes ahead of a shell command. These are not exported: an empty CFLAGS would beat a Makefile's CFLAGS ?= -O3. */
#define DEFAULT_COMPILER "cc"
#define SHELL_DEFAULTS ": \"${CC:=" DEFAULT_COMPILER "}\" \"${CFLAGS=}\"; "

/* $CC as a command sees it. */
const char *variables_compiler(GStrv environment);

/* Whether a shell command, which may be NULL, expands the variable. */
bool names_variable(const char *command, const char *name);

/* benchgate's own, without what a child must not see: the posting plugins' tokens, and what ties git to one repository.
 */
GStrv environment_for_children(void);

/* For paths and values, which no shell reads: replaces $NAME and ${NAME}. For the caller to g_free. */
char *variables_expand(const char *text, GStrv environment);
/* The same, as an absolute path from `directory`. */
char *variables_path(const char *text, GStrv environment, const char *directory);

/* A NULL `value` unsets. */
void variable_set(GStrv *environment, const char *name, const char *value);
/* Sets each NAME=VALUE, expanded. `assignments` may be NULL. */
void variables_assign(GStrv *environment, string_list assignments);

/* The same, with the values as they are. */
void variables_set_all(GStrv *environment, string_list assignments);
#endif
