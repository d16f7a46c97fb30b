/* A command's flags and operands, with the [gate] keys of the config file behind the flags. */
#ifndef CLI_ARGUMENTS_H
#define CLI_ARGUMENTS_H
#include <glib.h>
#include <stdbool.h>

#include "cli/flags.h"

typedef struct arguments arguments;

struct command {
    const char *name, *operands, *summary, *details;
    unsigned flag_groups;
    /* Returns the exit status. If it sets `error`, the status is 2 whatever it returns. */
    int (*run)(arguments *given, GError **error);
};

/* `words` starts with the command's own name. Prints the help and exits if that is asked for. */
arguments *arguments_parse(const struct command *command, char **words, GError **error);
/* A copy without what the config file supplied. */
arguments *arguments_copy_flags(const arguments *given);
void arguments_free(arguments *given);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(arguments, arguments_free)

const struct command *arguments_command(const arguments *given);

/* Ends with NULL. */
const char *const *arguments_operands(const arguments *given);
size_t arguments_operand_count(const arguments *given);

/* The last value of a flag, or NULL. A switch that is on has the value "true". */
const char *argument(const arguments *given, const char *name);
/* All its values, ending with NULL; or NULL. */
const char *const *argument_list(const arguments *given, const char *name);

/* Whether it was given on the command line, and not in a file. */
bool argument_is_flag(const arguments *given, const char *name);

/* Those of the blank-separated `names` that were given as flags, each after a blank and quoted for a shell. For g_free.
 */
char *arguments_as_typed(const arguments *given, const char *names);

/* Supplies a value for a flag that was not given. `origin` names its place, for errors. */
void arguments_supply(arguments *given, const char *name, const char *value, const char *origin);

/* Gives a flag this value in place of any that it had. */
void arguments_replace(arguments *given, const char *name, const char *value);

/* Puts the flag, or the place of its config key, ahead of the error. Returns false. */
bool argument_blame(const arguments *given, const char *name, GError **error);

/* These leave `out` alone if the flag is absent. */
bool argument_percent(const arguments *given, const char *name, double *out, GError **error);
bool argument_switch(const arguments *given, const char *name, bool *out, GError **error);
#endif
