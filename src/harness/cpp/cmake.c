/* CMake, asked through its file API. */
#include "base/error.h"
#include "base/files.h"
#include "base/text.h"
#include "harness/cpp/tool.h"

#define API ".cmake/api/v1"
#define CLIENT "client-benchgate"
#define CONFIGURATION "Release"

static bool check(struct site *site, GError **error)
{
    return site_need_tool(site, "cmake", "cmake", error);
}

static string_list reconfiguration(const struct cpp_tree *tree)
{
    return words_join(tree->site->memory, WORDS("cmake", "-S", tree->source, "-B", tree->build));
}

static bool write_queries(const struct cpp_tree *tree, GError **error)
{
    for (string_list kind = WORDS("codemodel-v2", "cache-v2", "cmakeFiles-v1"); *kind; kind++)
        if (!file_replace(arena_printf(tree->site->memory, "%s/" API "/query/" CLIENT "/%s", tree->build, *kind), "", 0,
                          error))
            return false;
    return true;
}

static bool first_configuration(const struct cpp_tree *tree, struct command_line *line, GError **error)
{
    struct site *site = tree->site;
    const char *hook = site_write_asset(site, "compile-flags.cmake", error);
    if (!hook || !write_queries(tree, error))
        return false;
    g_autofree char *flags = g_strjoinv(";", (char **)cpp_tree_path_flags(tree));
    line->words = words_join(site->memory, reconfiguration(tree),
                             WORDS("--no-warn-unused-cli", ("-DCMAKE_BUILD_TYPE=" CONFIGURATION),
                                   "-DCMAKE_BUILD_RPATH_USE_ORIGIN=ON",
                                   arena_printf(site->memory, "-DCMAKE_PROJECT_INCLUDE=%s", hook),
                                   arena_printf(site->memory, "-DBENCHGATE_COMPILE_FLAGS=%s", flags)),
                             site->recipe->build_flags);
    /* Unlike -G, the variable gives way to the user's flags and presets. */
    if (site_find_tool(site, "ninja") && !g_environ_getenv(site->environment, "CMAKE_GENERATOR"))
        line->variables = words_join(site->memory, WORDS("CMAKE_GENERATOR=Ninja"));
    return true;
}

static json_t *read_reply(const struct cpp_tree *tree, const json_t *reference, GError **error)
{
    const char *name = json_text_at(reference, "jsonFile");
    g_autofree char *path = g_strconcat(API "/reply/", name, NULL);
    return cpp_tree_read_json(tree, path, error);
}

/* Of several indexes, the one with the largest name is current. */
static json_t *read_index(const struct cpp_tree *tree, GError **error)
{
    arena *memory = tree->site->memory;
    g_autoptr(GPtrArray) names = directory_list(arena_printf(memory, "%s/" API "/reply", tree->build), NULL);
    for (guint i = names ? names->len : 0; i-- > 0;)
        if (text_after(names->pdata[i], "index-"))
            return cpp_tree_read_json(tree, arena_printf(memory, API "/reply/%s", (char *)names->pdata[i]), error);
    error_set(error, ERROR_TOOLCHAIN, "cmake did not describe the project; install CMake 3.15 or later");
    return NULL;
}

static const char *path_from(arena *memory, const char *directory, const char *path)
{
    return arena_adopt(memory, g_canonicalize_filename(path ? path : ".", directory));
}

static void add_target(const struct cpp_tree *tree, const json_t *described, struct cpp_model *model)
{
    arena *memory = tree->site->memory;
    const char *type = json_text_at(described, "type");
    if (!type || !json_text_at(described, "id") || g_str_equal(type, "UTILITY"))
        return;
    const char **sources = (const char **)json_texts_at(memory, json_at(described, "sources"), "path");
    for (const char **source = sources; *source; source++)
        *source = path_from(memory, tree->source, *source);
    g_autofree char *link =
        g_strjoinv(" ", (char **)json_texts_at(memory, json_at(described, "link.commandFragments"), "fragment"));
    const char *artifact = json_text_at(json_array_get(json_at(described, "artifacts"), 0), "path");

    struct cpp_target *target = arena_array(memory, struct cpp_target, 1);
    *target = (struct cpp_target){
        .id = arena_copy(memory, json_text_at(described, "id")),
        .name = arena_copy(memory, json_text_at(described, "name")),
        .executable = g_str_equal(type, "EXECUTABLE") ? path_from(memory, tree->build, artifact) : NULL,
        .directory = path_from(memory, tree->source, json_text_at(described, "paths.source")),
        .sources = sources,
        .link_words = words_of_command(memory, link),
        .needs = json_texts_at(memory, json_at(described, "dependencies"), "id"),
    };
    g_hash_table_insert(model->targets, (char *)target->id, target);
}

static bool add_targets(const struct cpp_tree *tree, const json_t *code, struct cpp_model *model, GError **error)
{
    size_t i;
    json_t *each, *chosen = NULL;
    json_array_foreach (json_at(code, "configurations"), i, each)
        if (!chosen || g_strcmp0(json_text_at(each, "name"), CONFIGURATION) == 0)
            chosen = each;
    json_array_foreach (json_at(chosen, "targets"), i, each) {
        g_autoptr(json_t) described = read_reply(tree, each, error);
        if (!described)
            return false;
        add_target(tree, described, model);
    }
    return true;
}

static void add_switches(arena *memory, const json_t *cache, struct cpp_model *model)
{
    size_t i;
    json_t *entry;
    json_array_foreach (json_at(cache, "entries"), i, entry)
        if (g_strcmp0(json_text_at(entry, "type"), "BOOL") == 0 &&
            !text_is_one_of(json_text_at(entry, "value"), "ON TRUE YES Y 1"))
            g_ptr_array_add(model->switches, (char *)arena_printf(memory, "%s=ON", json_text_at(entry, "name")));
}

static void add_build_files(const struct cpp_tree *tree, const json_t *files, struct cpp_model *model)
{
    size_t i;
    json_t *input;
    json_array_foreach (json_at(files, "inputs"), i, input)
        if (!json_is_true(json_at(input, "isGenerated")) && !json_is_true(json_at(input, "isCMake")))
            g_ptr_array_add(model->build_files,
                            (char *)path_from(tree->site->memory, tree->source, json_text_at(input, "path")));
}

static bool describe(const struct cpp_tree *tree, G_GNUC_UNUSED const char *answer, struct cpp_model *model,
                     GError **error)
{
    g_autoptr(json_t) index = read_index(tree, error);
    const json_t *replies = json_at(index, "reply." CLIENT);
    g_autoptr(json_t) cache = index ? read_reply(tree, json_at(replies, "cache-v2"), error) : NULL;
    g_autoptr(json_t) files = cache ? read_reply(tree, json_at(replies, "cmakeFiles-v1"), error) : NULL;
    g_autoptr(json_t) code = files ? read_reply(tree, json_at(replies, "codemodel-v2"), error) : NULL;
    if (!code)
        return false;
    add_switches(tree->site->memory, cache, model);
    add_build_files(tree, files, model);
    return add_targets(tree, code, model, error);
}

static string_list compilation(const struct cpp_tree *tree)
{
    arena *memory = tree->site->memory;
    return words_join(memory, WORDS("cmake", "--build", tree->build, "--config", CONFIGURATION, "--parallel",
                                    arena_printf(memory, "%u", MAX(tree->site->jobs, 1)), "--target"));
}

const struct cpp_tool cpp_cmake = {
    .name = "cmake",
    .build_file = "CMakeLists.txt",
    .cache = "CMakeCache.txt",
    .check = check,
    .first_configuration = first_configuration,
    .reconfiguration = reconfiguration,
    .describe = describe,
    .compilation = compilation,
};
