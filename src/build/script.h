/* How a user's command is handed to the shell. */
#ifndef BUILD_SCRIPT_H
#define BUILD_SCRIPT_H
#include "config/suite.h"

/* Whether `exec` ahead of it changes nothing but that no shell stays behind. */
bool is_one_program(const char *command);

/* What one side runs for a benchmark with a plain command. */
const char *script_of(arena *memory, const suite *stated, const struct side_settings *side,
                      const struct recipe *recipe);
#endif
