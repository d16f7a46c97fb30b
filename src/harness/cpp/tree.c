#include "harness/cpp/tree.h"

#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "base/text.h"

static const char *real_path(arena *memory, const char *path)
{
    char *real = realpath(path, NULL);
    const char *copy = arena_copy(memory, real ? real : path);
    free(real);
    return copy;
}

struct cpp_tree cpp_tree_named(struct site *site, const char *name)
{
    return (struct cpp_tree){site, real_path(site->memory, site->directory),
                             arena_printf(site->memory, "%s/%s", real_path(site->memory, site->work), name)};
}

static const char *parent_of(arena *memory, const char *path)
{
    return arena_adopt(memory, g_path_get_dirname(path));
}

/* The way from one directory to another. It ends with a slash. */
static const char *way_between(arena *memory, const char *from, const char *to)
{
    const char *goal = arena_printf(memory, "%s/", to), *up = "";
    for (; !g_str_equal(from, "/") && !g_str_has_prefix(goal, arena_printf(memory, "%s/", from));
         from = parent_of(memory, from))
        up = arena_printf(memory, "%s../", up);
    const char *down = goal + strlen(from) + !g_str_equal(from, "/");
    return *up || *down ? arena_printf(memory, "%s%s", up, down) : "./";
}

static const char *checkout_of(arena *memory, const char *directory)
{
    for (const char *above = directory; !g_str_equal(above, "/"); above = parent_of(memory, above))
        if (g_file_test(arena_printf(memory, "%s/.git", above), G_FILE_TEST_EXISTS))
            return above;
    return directory;
}

/* CMake gives the compiler absolute paths, and Meson paths from the build directory. */
static string_list flags_that_hide(const struct cpp_tree *tree, const char *directory)
{
    arena *memory = tree->site->memory;
    const char *shown = way_between(memory, tree->source, directory);
    return words_join(memory, WORDS(arena_printf(memory, "-ffile-prefix-map=%s/=%s", directory, shown),
                                    arena_printf(memory, "-ffile-prefix-map=%s=%s",
                                                 way_between(memory, tree->build, directory), shown)));
}

/* The last flag that matches wins. */
string_list cpp_tree_path_flags(const struct cpp_tree *tree)
{
    arena *memory = tree->site->memory;
    const char *checkout = checkout_of(memory, tree->source);
    return words_join(memory, g_str_equal(checkout, tree->source) ? NULL : flags_that_hide(tree, checkout),
                      flags_that_hide(tree, tree->source),
                      WORDS(arena_printf(memory, "-ffile-prefix-map=%s/=build/", tree->build)));
}

bool cpp_tree_user_sets(const struct cpp_tree *tree, const char *option)
{
    g_autofree char *pattern = g_strdup_printf("^(-D|--)?\\Q%s\\E([:=]|$)", option);
    for (string_list flag = tree->site->recipe->build_flags; flag && *flag; flag++)
        if (g_regex_match_simple(pattern, *flag, G_REGEX_RAW, 0))
            return true;
    return false;
}

json_t *cpp_tree_read_json(const struct cpp_tree *tree, const char *path, GError **error)
{
    g_autofree char *whole = g_build_filename(tree->build, path, NULL);
    json_error_t cause;
    json_t *document = json_load_file(whole, 0, &cause);
    if (!document)
        error_set(error, ERROR_TOOLCHAIN, "%s: %s; try a newer version of the build tool", whole, cause.text);
    return document;
}

string_list json_texts_at(arena *memory, const json_t *array, const char *key)
{
    const char **texts = arena_array(memory, const char *, json_array_size(array) + 1);
    for (size_t i = 0, count = 0; i < json_array_size(array); i++) {
        const json_t *element = json_array_get(array, i);
        const char *text = key ? json_text_at(element, key) : json_string_value(element);
        if (text)
            texts[count++] = arena_copy(memory, text);
    }
    return texts;
}

string_list words_of_command(arena *memory, const char *command)
{
    g_auto(GStrv) words = NULL;
    return command && g_shell_parse_argv(command, NULL, &words, NULL) ? words_join(memory, (string_list)words) : NULL;
}
