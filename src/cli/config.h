/* The [gate] section of benchgate.ini, whose keys are flags. */
#ifndef CLI_CONFIG_H
#define CLI_CONFIG_H
#include "cli/arguments.h"

#define FAILING_VERDICTS "regression failed missing inconclusive incomparable unavailable"

/* Supplies the keys to `given`. Other kinds of section are left alone. */
bool config_supply_gate(const GPtrArray *sections, arguments *given, GError **error);
/* Brings the sections of a base commit's file, which any release may have written, to today's syntax. */
void config_migrate(const GPtrArray *sections);

#endif
