#include "rehearse/sameness.h"

#include <string.h>

#include "base/files.h"
#include "environment/git.h"
#include "environment/variables.h"

static bool variable_differs(const char *assignment, const struct build *base, const struct build *candidate,
                             const char *named_in)
{
    g_autofree char *name = g_strndup(assignment, strcspn(assignment, "="));
    return (!named_in || names_variable(named_in, name)) &&
           g_strcmp0(g_environ_getenv(base->environment, name), g_environ_getenv(candidate->environment, name)) != 0;
}

/* Whether the user gave the sides different variables; with `named_in`, among those that this command expands. */
static bool variables_differ(const struct build *base, const struct build *candidate, const char *named_in)
{
    string_list lists[] = {base->side->settings->variables, candidate->side->settings->variables,
                           base->benchmark->recipe->env};
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
        for (string_list assignment = lists[i]; assignment && *assignment; assignment++)
            if (variable_differs(*assignment, base, candidate, named_in))
                return true;
    return false;
}

static bool runs_its_own(const struct build *base, const struct build *candidate)
{
    const struct recipe *recipe = base->benchmark->recipe;
    const char *command = build_command(base), *setup = base->side->workspace->suite->setup;
    if (!g_str_equal(command, build_command(candidate)) ||
        g_file_test(g_environ_getenv(base->environment, "BIN"), G_FILE_TEST_EXISTS))
        return true;
    g_autofree char *with_service = g_strjoin("\n", command, recipe->service, NULL);
    command = with_service;
    bool command_differs = names_variable(command, "SIDE") || variables_differ(base, candidate, command);
    if (!setup && !recipe->build)
        return command_differs || variables_differ(base, candidate, NULL);
    const char *builder = recipe->build ? recipe->build : setup;
    bool builds_apart =
        names_variable(builder, "SIDE") || names_variable(builder, "BIN") || names_variable(setup, "SIDE");
    /* Variables that the command itself reads, such as a size, are what is being compared. */
    return variables_differ(base, candidate, command) ||
           (builds_apart && (command_differs || names_variable(command, "BIN")));
}

static bool are_one_commit(const built_side *base, const built_side *candidate)
{
    g_autofree char *before = git(base->root, NULL, "rev-parse", "HEAD", NULL),
                    *after = git(candidate->root, NULL, "rev-parse", "HEAD", NULL);
    g_autofree char *edits = g_strcmp0(before, after) == 0 ? git(candidate->root, NULL, "--no-optional-locks", "status",
                                                                 "--porcelain", "--untracked-files=no", NULL)
                                                           : NULL;
    return edits && !*edits;
}

void warn_if_sides_are_one(const built_side *base, const built_side *candidate, GPtrArray *warnings)
{
    if (!same_file(base->root, candidate->root)) {
        bool settings_differ = base->settings->variables || candidate->settings->variables || base->settings->command;
        if (base->tree && !settings_differ && are_one_commit(base, candidate))
            remark(warnings, "The base is the very commit that is checked out, and no tracked file is edited, so the "
                             "code was compared with itself. On the main branch, use --base-ref HEAD~.");
        return;
    }
    for (guint i = 0; i < base->builds->len; i++) {
        const struct build *before = side_build(base, i), *after = side_build(candidate, i);
        const struct recipe *recipe = before->benchmark->recipe;
        if (!recipe->command || !build_is_sound(before) || !build_is_sound(after) || runs_its_own(before, after))
            continue;
        if (recipe->build || base->workspace->suite->setup)
            remark(warnings,
                   "Both sides build in one tree, but [benchmark %s] does not both build and run a path with $BIN or "
                   "$SIDE. If one side overwrites the other's program, the same program was measured twice.",
                   recipe->name);
        else if (!base->settings->command)
            remark(warnings,
                   "Both sides are one tree, and neither a variable nor the command of \"%s\" sets them apart, so the "
                   "same program was probably measured twice.",
                   recipe->name);
    }
}
