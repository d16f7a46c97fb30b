/* One build tree of a C++ project, in a site's work directory. Returned texts live in the site's memory. */
#ifndef HARNESS_CPP_TREE_H
#define HARNESS_CPP_TREE_H
#include "base/json.h"
#include "harness/site.h"

struct cpp_tree {
    struct site *site;
    const char *source, *build; /* absolute, and without symlinks, as the tools report them */
};

struct cpp_tree cpp_tree_named(struct site *site, const char *name);

/* Compiler flags that make __FILE__ relative to the source directory, which is where the programs run. */
string_list cpp_tree_path_flags(const struct cpp_tree *tree);

/* Whether the user's `build-flags` set this option. */
bool cpp_tree_user_sets(const struct cpp_tree *tree, const char *option);

/* Reads a file that the build tool wrote. `path` is relative to the build directory. */
json_t *cpp_tree_read_json(const struct cpp_tree *tree, const char *path, GError **error);

/* The string at `key` in each object of the array, or with no key the array's own strings. */
string_list json_texts_at(arena *memory, const json_t *array, const char *key);
/* The words of a command line for the shell, or NULL. */
string_list words_of_command(arena *memory, const char *command);
#endif
