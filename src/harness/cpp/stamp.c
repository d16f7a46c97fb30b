#include "harness/cpp/stamp.h"

#include <string.h>

#include "base/files.h"

#define STAMP "benchgate-stamp.json"
#define CONFIGURING_VARIABLE "^(PATH|CC|CXX|(C|CXX|CPP|LD)FLAGS|(CC|CXX)_LD|CMAKE_\\w+|PKG_CONFIG\\w*)="

static json_t *settings_of(const struct cpp_tree *tree)
{
    json_t *variables = json_object(), *flags = json_array();
    for (char **variable = tree->site->environment; *variable; variable++)
        if (g_regex_match_simple(CONFIGURING_VARIABLE, *variable, G_REGEX_RAW, 0))
            json_object_set_new(variables, *variable, json_true());
    string_list words = words_join(tree->site->memory, cpp_tree_path_flags(tree), tree->site->recipe->build_flags);
    for (; *words; words++)
        json_array_append_new(flags, json_from_text(*words));
    return json_pack("{s:o, s:o}", "variables", variables, "flags", flags);
}

static const char *path_of(const struct cpp_tree *tree)
{
    return arena_printf(tree->site->memory, "%s/" STAMP, tree->build);
}

enum tree_state cpp_stamp_take(const struct cpp_tree *tree)
{
    g_autoptr(json_t) stamp = cpp_tree_read_json(tree, STAMP, NULL), settings = settings_of(tree);
    tree_remove(path_of(tree));
    if (!json_equal(json_at(stamp, "settings"), settings))
        return TREE_UNUSABLE;
    const char *path;
    json_t *known;
    json_object_foreach (json_at(stamp, "files"), path, known) {
        g_autofree char *digest = file_sha256(path, NULL);
        if (g_strcmp0(digest, json_string_value(known)) != 0)
            return TREE_OUTDATED;
    }
    return TREE_CURRENT;
}

bool cpp_stamp_write(const struct cpp_tree *tree, const GPtrArray *build_files, GError **error)
{
    json_t *files = json_object();
    for (guint i = 0; i < build_files->len; i++) {
        g_autofree char *digest = file_sha256(build_files->pdata[i], NULL);
        json_object_set_new(files, build_files->pdata[i], json_from_text(digest));
    }
    g_autoptr(json_t) stamp = json_pack("{s:o, s:o}", "settings", settings_of(tree), "files", files);
    g_autofree char *text = json_to_text(stamp);
    return file_replace(path_of(tree), text, strlen(text), error);
}
