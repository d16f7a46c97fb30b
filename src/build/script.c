#include "build/script.h"

#include <string.h>

#include "base/text.h"

#define SIMPLE_COMMAND "^\\s*\"?(\\$\\{?(BIN|ROOT|D)\\b|[\\w./])[^\\s=;&|()`]*(\\s(>&\\d|[^;&|()`\\n])*)?$"
#define SHELL_WORDS                                                                                                    \
    ". alias bg break cd command continue echo eval exec exit export false fg getopts hash jobs kill local printf "    \
    "pwd read readonly return set shift source test time times trap true type ulimit umask unalias unset wait"

bool is_one_program(const char *command)
{
    static GRegex *simple;
    if (!simple)
        simple = g_regex_new(SIMPLE_COMMAND, G_REGEX_RAW, 0, NULL);
    const char *start = command + strspn(command, " \t\"");
    g_autofree char *first = g_strndup(start, strcspn(start, " \t\"<>"));
    return g_regex_match(simple, command, 0, NULL) && !text_is_one_of(first, SHELL_WORDS) &&
           !text_consists_of(first, DIGITS);
}

/* A program that takes the shell's place leaves its figures behind to the last. That also saves a fork, so it is done
 * for all sides or for none. */
static bool can_replace_the_shell(const suite *stated, const struct recipe *recipe)
{
    for (guint i = 0; i < stated->sides->len; i++) {
        const char *own = suite_side(stated, i)->command;
        if (!is_one_program(own ? own : recipe->command))
            return false;
    }
    return true;
}

const char *script_of(arena *memory, const suite *stated, const struct side_settings *side, const struct recipe *recipe)
{
    const char *own = side->command ? side->command : recipe->command;
    return own ? arena_printf(memory, "%s%s", can_replace_the_shell(stated, recipe) ? "exec " : "", own) : ":";
}
