/* Meson, asked through the files that `meson introspect` prints. A target is named by its path in the tree. */
#include <string.h>

#include "base/error.h"
#include "base/text.h"
#include "harness/cpp/tool.h"

static bool check(struct site *site, GError **error)
{
    return site_need_tool(site, "meson", "meson", error) && site_need_tool(site, "ninja", "ninja-build", error);
}

static bool first_configuration(const struct cpp_tree *tree, struct command_line *line, G_GNUC_UNUSED GError **error)
{
    line->words = words_join(tree->site->memory, WORDS("meson", "setup", tree->build, tree->source),
                             cpp_tree_user_sets(tree, "buildtype") ? NULL : WORDS("--buildtype=release"),
                             tree->site->recipe->build_flags);
    return true;
}

static string_list reconfiguration(const struct cpp_tree *tree)
{
    return words_join(tree->site->memory, WORDS("meson", "setup", "--reconfigure", tree->build, tree->source));
}

/* When it reconfigures, Meson 1.0 ignores new values for a compiler's options. */
static string_list option_setter(const struct cpp_tree *tree)
{
    return words_join(tree->site->memory, WORDS("meson", "configure", tree->build));
}

/* Meson 1.0 does not say what a target links, but the commands that it gave Ninja do. */
static string_list inquiry(const struct cpp_tree *tree)
{
    return words_join(tree->site->memory, WORDS("ninja", "-C", tree->build, "-t", "compdb", "-x"));
}

static const char *command_that_makes(const json_t *commands, const char *output)
{
    size_t i;
    json_t *entry;
    json_array_foreach (commands, i, entry)
        if (g_strcmp0(json_text_at(entry, "output"), output) == 0)
            return json_text_at(entry, "command");
    return NULL;
}

static void add_target(const struct cpp_tree *tree, const json_t *described, const json_t *commands,
                       struct cpp_model *model)
{
    arena *memory = tree->site->memory;
    const char *type = json_text_at(described, "type"), *definition = json_text_at(described, "defined_in");
    const char *path = json_texts_at(memory, json_at(described, "filename"), NULL)[0];
    const char *name = path ? text_after(path, arena_printf(memory, "%s/", tree->build)) : NULL;
    if (!type || !definition || !name)
        return;
    struct cpp_target *target = arena_array(memory, struct cpp_target, 1);
    *target = (struct cpp_target){
        .id = name,
        .name = name,
        .executable = g_str_equal(type, "executable") ? path : NULL,
        .directory = arena_adopt(memory, g_path_get_dirname(definition)),
        .link_words = words_of_command(memory, command_that_makes(commands, name)),
    };
    target->needs = target->link_words;
    size_t i;
    json_t *group;
    json_array_foreach (json_at(described, "target_sources"), i, group)
        target->sources = words_join(memory, target->sources, json_texts_at(memory, json_at(group, "sources"), NULL));
    g_hash_table_insert(model->targets, (char *)name, target);
}

/* Only now is it known what the project, the environment and the user's flags have made of this option. */
static void add_path_flags(const struct cpp_tree *tree, const char *option, json_t *flags, struct cpp_model *model)
{
    string_list present = json_texts_at(tree->site->memory, flags, NULL), wanted = cpp_tree_path_flags(tree);
    if (g_strv_contains(present, wanted[0]))
        return;
    for (; *wanted; wanted++)
        json_array_append_new(flags, json_from_text(*wanted));
    g_autofree char *list = json_to_text(flags);
    g_ptr_array_add(model->corrections, (char *)arena_printf(tree->site->memory, "-D%s=%s", option, list));
}

static void add_option(const struct cpp_tree *tree, const json_t *option, struct cpp_model *model)
{
    arena *memory = tree->site->memory;
    const char *name = json_text_at(option, "name");
    json_t *value = json_at(option, "value");
    if (name && text_is_one_of(name, "c_args cpp_args"))
        add_path_flags(tree, name, value, model);
    if (!name || strchr(name, ':') || g_strcmp0(json_text_at(option, "section"), "user") != 0)
        return;
    if (json_is_false(value))
        g_ptr_array_add(model->switches, (char *)arena_printf(memory, "%s=true", name));
    else if (g_strv_contains(json_texts_at(memory, json_at(option, "choices"), NULL), "enabled") &&
             g_strcmp0(json_string_value(value), "enabled") != 0)
        g_ptr_array_add(model->switches, (char *)arena_printf(memory, "%s=enabled", name));
}

static bool describe(const struct cpp_tree *tree, const char *answer, struct cpp_model *model, GError **error)
{
    g_autoptr(json_t) commands = json_loads(answer, 0, NULL);
    if (json_array_size(commands) == 0) {
        error_set(error, ERROR_TOOLCHAIN, "ninja did not list its commands; install Ninja 1.10 or later");
        return false;
    }
    g_autoptr(json_t) options = cpp_tree_read_json(tree, "meson-info/intro-buildoptions.json", error);
    g_autoptr(json_t) files =
        options ? cpp_tree_read_json(tree, "meson-info/intro-buildsystem_files.json", error) : NULL;
    g_autoptr(json_t) targets = files ? cpp_tree_read_json(tree, "meson-info/intro-targets.json", error) : NULL;
    if (!targets)
        return false;
    size_t i;
    json_t *each;
    json_array_foreach (options, i, each)
        add_option(tree, each, model);
    json_array_foreach (targets, i, each)
        add_target(tree, each, commands, model);
    for (string_list file = json_texts_at(tree->site->memory, files, NULL); *file; file++)
        g_ptr_array_add(model->build_files, (char *)*file);
    return true;
}

static string_list compilation(const struct cpp_tree *tree)
{
    arena *memory = tree->site->memory;
    return words_join(memory,
                      WORDS("ninja", "-C", tree->build, arena_printf(memory, "-j%u", MAX(tree->site->jobs, 1))));
}

const struct cpp_tool cpp_meson = {
    .name = "meson",
    .build_file = "meson.build",
    .cache = "meson-private",
    .check = check,
    .first_configuration = first_configuration,
    .reconfiguration = reconfiguration,
    .option_setter = option_setter,
    .inquiry = inquiry,
    .describe = describe,
    .compilation = compilation,
};
