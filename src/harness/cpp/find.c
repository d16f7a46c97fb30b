/* Sights C++ projects without configuring them. */
#include "harness/cpp/cpp.h"
#include "harness/cpp/tool.h"

#define SOURCE_FILES "\\.(cc|cpp|cxx|c\\+\\+|C)$"
#define DECLARES_PROJECT "^\\s*(?i:project)\\s*\\("
#define ADDS_NAME_OR_VARIABLE "^[^#\\n]*(?i:add_subdirectory)\\s*\\(\\s*\\S*(\\b\\Q%s\\E|\\})[\"/]*[\\s)]"

/* A folder of benchmarks may be a CMake project of its own, which the one above it does not build. */
static bool adds_subdirectory(project *tree, const char *text, const char *directory)
{
    g_autofree char *name = g_path_get_basename(directory);
    return has_match(arena_printf(tree->memory, ADDS_NAME_OR_VARIABLE, name), text);
}

static const char *root_of(project *tree, const char *source, const struct cpp_tool *tool)
{
    const char *root = NULL, *included = NULL, *directory = source;
    do {
        directory = project_directory(tree, directory);
        const char *text = project_text(tree, project_path(tree, directory, tool->build_file));
        if (*text && (!root || adds_subdirectory(tree, text, included))) {
            included = directory;
            root = has_match(DECLARES_PROJECT, text) ? directory : root;
        }
    } while (!g_str_equal(directory, "."));
    return root;
}

void cpp_find(project *tree, const struct cpp_harness *harness, GArray *sightings)
{
    for (string_list source = project_find(tree, SOURCE_FILES, harness->source); *source; source++) {
        const char *cmake = root_of(tree, *source, &cpp_cmake);
        const char *root = cmake ? cmake : root_of(tree, *source, &cpp_meson);
        const char *packages =
            arena_printf(tree->memory, "%s ninja-build pkg-config g++ %s", cmake ? "cmake" : "meson", harness->package);
        const char *step =
            arena_printf(tree->memory, "- run: sudo apt-get update -qq && sudo apt-get install -qq %s", packages);
        if (root)
            sightings_add(sightings, (struct sighting){root, packages, step});
    }
}
