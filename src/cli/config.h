/* The [gate] and [rule] sections of benchgate.ini. */
#ifndef CLI_CONFIG_H
#define CLI_CONFIG_H
#include "cli/arguments.h"
#include "judge/policy.h"

/* Supplies the [gate] keys to `given` and adds the rules to `settings`. Other kinds of section are left alone. */
bool config_apply(const GPtrArray *sections, arguments *given, policy *settings, GError **error);
#endif
