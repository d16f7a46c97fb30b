#include "session/own_builds.h"

#include <string.h>

#include "base/text.h"
#include "build/places.h"
#include "config/ini.h"

char *suite_file_of(const struct workspace *workspace)
{
    bool is_from_a_file = workspace->benchmarks->len > 0 && workspace_benchmark(workspace, 0)->recipe->section;
    g_autofree char *path = is_from_a_file ? g_canonicalize_filename(workspace->suite->file, workspace->home) : NULL;
    const char *rest = path ? path_within(path, workspace->home) : NULL;
    return text_is_set(rest) ? g_strdup(rest + 1) : NULL;
}

static bool start_alike(const char *left, const char *right)
{
    size_t length = left ? strcspn(left, " \t") : 0;
    return left && right ? length == strcspn(right, " \t") && strncmp(left, right, length) == 0 : left == right;
}

static bool runs_the_same_program(const struct recipe *old, const struct recipe *now)
{
    return g_strcmp0(old->harness, now->harness) == 0 && start_alike(old->command, now->command) &&
           start_alike(old->service, now->service);
}

static const struct recipe *former_recipe(const suite *old_suite, const struct recipe *now)
{
    const struct recipe *found = NULL;
    for (guint i = 0; i < old_suite->recipes->len; i++) {
        const struct recipe *old = old_suite->recipes->pdata[i];
        if (g_str_equal(old->name, now->name))
            return runs_the_same_program(old, now) ? old : NULL;
        found = !found && now->command && g_strcmp0(old->command, now->command) == 0 ? old : found;
    }
    return found;
}

static const struct recipe *with_build_of(arena *memory, const struct recipe *now, const struct recipe *old)
{
    struct recipe *own = arena_array(memory, struct recipe, 1);
    *own = *now;
    own->build = old->build && now->build ? arena_copy(memory, old->build) : now->build;
    own->build_flags = words_join(memory, old->build_flags);
    return own;
}

void use_own_builds(built_side *side)
{
    const struct workspace *workspace = side->workspace;
    g_autofree char *file = suite_file_of(workspace), *path = file ? g_build_filename(side->root, file, NULL) : NULL;
    g_autoptr(GPtrArray) sections = path ? ini_load(path, NULL) : NULL;
    g_autoptr(suite) old_suite = sections ? suite_from_sections(sections, NULL) : NULL;
    bool has_all = old_suite != NULL;
    for (guint i = 0; old_suite && i < side->builds->len; i++) {
        struct build *build = side_build(side, i);
        const struct recipe *now = build->benchmark->recipe, *old = former_recipe(old_suite, now);
        if (old)
            build->site.recipe = with_build_of(workspace->memory, now, old);
        has_all &= old != NULL;
    }
    if (has_all && old_suite->setup && side->setup)
        side->setup = arena_copy(workspace->memory, old_suite->setup);
}
