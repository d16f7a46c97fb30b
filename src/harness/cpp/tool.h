/* What differs between the build tools of C++ projects. All texts and lists live in the site's memory. */
#ifndef HARNESS_CPP_TOOL_H
#define HARNESS_CPP_TOOL_H
#include "harness/cpp/tree.h"

/* An executable or a library. */
struct cpp_target {
    const char *id, *name;
    const char *executable; /* NULL for a library */
    const char *directory;  /* of the build file that defines it */
    string_list sources, link_words;
    string_list needs; /* among them, the ids of the libraries that it links */
};

/* What a tool says of a configured tree. Paths are absolute. */
struct cpp_model {
    GHashTable *targets;    /* struct cpp_target, by id */
    GPtrArray *switches;    /* for each of the project's options that is off, the NAME=VALUE that turns it on */
    GPtrArray *corrections; /* the -D flags that it takes to get benchgate's compiler flags in */
    GPtrArray *build_files;
};

struct cpp_tool {
    const char *name, *build_file;
    const char *cache; /* what in the tree remembers the options, and can go without the objects */
    bool (*check)(struct site *site, GError **error);
    /* Configures a tree that has no cache. */
    bool (*first_configuration)(const struct cpp_tree *tree, struct command_line *line, GError **error);
    string_list (*reconfiguration)(const struct cpp_tree *tree);
    /* What the -D flags follow, if that is not the reconfiguration but a command before it. */
    string_list (*option_setter)(const struct cpp_tree *tree);
    string_list (*inquiry)(const struct cpp_tree *tree); /* optional; its stdout is the `answer` */
    bool (*describe)(const struct cpp_tree *tree, const char *answer, struct cpp_model *model, GError **error);
    string_list (*compilation)(const struct cpp_tree *tree); /* the names of targets follow */
};

extern const struct cpp_tool cpp_cmake, cpp_meson;
#endif
