#include "harness/project.h"

#include <string.h>

#include "base/decode.h"
#include "base/files.h"
#include "base/limits.h"
#include "base/log.h"
#include "base/text.h"

#define FOREIGN_NAMES                                                                                                  \
    "node_modules vendor third_party third-party thirdparty 3rdparty external extern subprojects testdata"

bool is_foreign_directory(const char *path)
{
    static const char *const marks[] = {".git", "pyvenv.cfg", "CMakeCache.txt", "meson-private", "CACHEDIR.TAG"};
    for (size_t i = 0; i < G_N_ELEMENTS(marks); i++) {
        g_autofree char *mark = g_build_filename(path, marks[i], NULL);
        if (g_file_test(mark, G_FILE_TEST_EXISTS))
            return true;
    }
    g_autofree char *name = g_path_get_basename(path);
    return text_is_one_of(name, FOREIGN_NAMES);
}

static bool add_files(project *tree, const char *directory, GPtrArray *directories, GError **error)
{
    g_autoptr(GPtrArray) names = directory_list(directory, error);
    for (guint i = 0; names && i < names->len; i++) {
        const char *path = project_path(tree, directory, names->pdata[i]);
        g_autofree char *visible = text_visible(path);
        if (!g_str_equal(visible, path))
            log_warning("%s was left out, since benchgate.ini cannot hold its name", path);
        else if (g_file_test(path, G_FILE_TEST_IS_REGULAR))
            g_ptr_array_add(tree->files, (char *)path);
        else if (is_directory(path) && !g_file_test(path, G_FILE_TEST_IS_SYMLINK) && !is_foreign_directory(path))
            g_ptr_array_add(directories, (char *)path);
    }
    return names != NULL;
}

project *project_survey(GError **error)
{
    g_autoptr(project) tree = g_new(project, 1);
    *tree = (project){arena_new(), g_ptr_array_new()};
    g_autoptr(GPtrArray) directories = g_ptr_array_new();
    if (!add_files(tree, ".", directories, error))
        return NULL;
    for (guint i = 0; i < directories->len; i++) {
        g_autoptr(GError) cause = NULL;
        if (!add_files(tree, directories->pdata[i], directories, &cause))
            log_warning("%s", cause->message);
    }
    return g_steal_pointer(&tree);
}

void project_free(project *tree)
{
    g_ptr_array_unref(tree->files);
    arena_free(tree->memory);
    g_free(tree);
}

const char *project_directory(project *tree, const char *path)
{
    return arena_adopt(tree->memory, g_path_get_dirname(path));
}

const char *project_path(project *tree, const char *directory, const char *name)
{
    return g_str_equal(directory, ".") ? arena_copy(tree->memory, name)
                                       : arena_printf(tree->memory, "%s/%s", directory, name);
}

const char *path_below(const char *directory, const char *path)
{
    if (g_str_equal(directory, path))
        return ".";
    return g_str_equal(directory, ".") ? path : path + strlen(directory) + 1;
}

bool project_has(project *tree, const char *directory, const char *name)
{
    return g_file_test(project_path(tree, directory, name), G_FILE_TEST_EXISTS);
}

const char *project_nearest(project *tree, const char *directory, const char *name)
{
    for (; !project_has(tree, directory, name); directory = project_directory(tree, directory))
        if (g_str_equal(directory, "."))
            return NULL;
    return directory;
}

static decoded *read_source(const char *path)
{
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return NULL;
    g_autoptr(GError) cause = NULL;
    decoded *content = decode_file(path, MAX_UNTRUSTED_FILE_BYTES, false, &cause);
    if (!content)
        log_warning("%s", cause->message);
    return content;
}

const char *project_text(project *tree, const char *path)
{
    g_autoptr(decoded) content = read_source(path);
    return content ? arena_copy(tree->memory, content->text->str) : "";
}

bool has_match(const char *pattern, const char *text)
{
    return g_regex_match_simple(pattern, text, G_REGEX_MULTILINE, 0);
}

static const char *const *finish_list(project *tree, GPtrArray *list)
{
    g_ptr_array_add(list, NULL);
    return arena_adopt(tree->memory, g_ptr_array_free(list, FALSE));
}

const char *const *project_find(project *tree, const char *path_pattern, const char *content_pattern)
{
    g_autoptr(GRegex) wanted = g_regex_new(path_pattern, 0, 0, NULL);
    GPtrArray *found = g_ptr_array_new();
    for (guint i = 0; i < tree->files->len; i++) {
        char *path = tree->files->pdata[i];
        g_autoptr(decoded) content = g_regex_match(wanted, path, 0, NULL) ? read_source(path) : NULL;
        if (content && has_match(content_pattern, content->text->str))
            g_ptr_array_add(found, path);
    }
    return finish_list(tree, found);
}

const char *const *project_captures(project *tree, const char *pattern, const char *text)
{
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    GPtrArray *found = g_ptr_array_new();
    for (g_regex_match(regex, text, 0, &match); g_match_info_matches(match); g_match_info_next(match, NULL))
        g_ptr_array_add(found, arena_adopt(tree->memory, g_match_info_fetch(match, 1)));
    return finish_list(tree, found);
}
