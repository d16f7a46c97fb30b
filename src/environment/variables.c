#include "environment/variables.h"

#include <string.h>

/* A hook gets these, and git would then work on the user's repository wherever it runs. They are those of
 * git rev-parse --local-env-vars but for GIT_CONFIG_COUNT, which only a user sets and which names no repository. */
static const char *const hidden[] = {
    "GITHUB_TOKEN",
    "BENCHGATE_GITLAB_TOKEN",
    "GIT_ALTERNATE_OBJECT_DIRECTORIES",
    "GIT_COMMON_DIR",
    "GIT_CONFIG",
    "GIT_CONFIG_PARAMETERS",
    "GIT_DIR",
    "GIT_GRAFT_FILE",
    "GIT_IMPLICIT_WORK_TREE",
    "GIT_INDEX_FILE",
    "GIT_INTERNAL_SUPER_PREFIX",
    "GIT_NO_REPLACE_OBJECTS",
    "GIT_OBJECT_DIRECTORY",
    "GIT_PREFIX",
    "GIT_REPLACE_REF_BASE",
    "GIT_SHALLOW_FILE",
    "GIT_WORK_TREE",
};

GStrv environment_for_children(void)
{
    GStrv environment = g_get_environ();
    for (size_t i = 0; i < G_N_ELEMENTS(hidden); i++)
        environment = g_environ_unsetenv(environment, hidden[i]);
    return environment;
}

const char *variables_compiler(GStrv environment)
{
    const char *compiler = g_environ_getenv(environment, "CC");
    return compiler && *compiler ? compiler : DEFAULT_COMPILER;
}

bool names_variable(const char *command, const char *name)
{
    g_autofree char *pattern = g_strconcat("\\$\\{?", name, "\\b", NULL);
    return command && g_regex_match_simple(pattern, command, G_REGEX_RAW, 0);
}

static gboolean append_value(const GMatchInfo *match, GString *out, void *environment)
{
    g_autofree char *name = g_match_info_fetch(match, 1);
    const char *value = g_str_equal(name, "CC") ? variables_compiler(environment) : g_environ_getenv(environment, name);
    g_string_append(out, value ? value : "");
    return FALSE;
}

char *variables_expand(const char *text, GStrv environment)
{
    if (!strchr(text, '$'))
        return g_strdup(text);
    g_autoptr(GRegex) pattern = g_regex_new(VARIABLE_PATTERN, G_REGEX_RAW, 0, NULL);
    return g_regex_replace_eval(pattern, text, -1, 0, 0, append_value, environment, NULL);
}

char *variables_path(const char *text, GStrv environment, const char *directory)
{
    g_autofree char *expanded = variables_expand(text, environment);
    return g_canonicalize_filename(expanded, directory);
}

void variable_set(GStrv *environment, const char *name, const char *value)
{
    *environment = value ? g_environ_setenv(*environment, name, value, TRUE) : g_environ_unsetenv(*environment, name);
}

void variables_assign(GStrv *environment, string_list assignments)
{
    for (; assignments && *assignments; assignments++) {
        g_auto(GStrv) parts = g_strsplit(*assignments, "=", 2);
        g_autofree char *value = variables_expand(parts[1], *environment);
        variable_set(environment, parts[0], value);
    }
}

void variables_set_all(GStrv *environment, string_list assignments)
{
    for (; assignments && *assignments; assignments++) {
        g_autofree char *name = g_strndup(*assignments, strcspn(*assignments, "="));
        variable_set(environment, name, *assignments + strlen(name) + 1);
    }
}
