#include "init/draft.h"

#include "assets/assets.h"
#include "harness/survey.h"

draft *draft_new(project *tree)
{
    draft *file = g_new(draft, 1);
    *file = (draft){.tree = tree,
                    .sections = g_string_new(NULL),

                    .harnesses = g_ptr_array_new(),
                    .drivers = g_ptr_array_new(),

                    .github_steps = g_ptr_array_new(),
                    .packages = g_ptr_array_new()};
    return file;
}

void draft_free(draft *file)
{
    g_string_free(file->sections, TRUE);

    g_ptr_array_unref(file->harnesses);
    g_ptr_array_unref(file->drivers);

    g_ptr_array_unref(file->github_steps);
    g_ptr_array_unref(file->packages);
    g_free(file);
}

static void add_once(GPtrArray *list, const char *text)
{
    if (text && !g_ptr_array_find_with_equal_func(list, text, g_str_equal, NULL))
        g_ptr_array_add(list, (char *)text);
}

const char *draft_join(draft *file, const GPtrArray *list, const char *separator)
{
    GString *joined = g_string_new(NULL);
    for (guint i = 0; i < list->len; i++)
        g_string_append_printf(joined, "%s%s", i ? separator : "", (const char *)list->pdata[i]);
    return arena_adopt(file->tree->memory, g_string_free(joined, FALSE));
}

static void open_benchmark(draft *file, const char *name)
{
    file->benchmark_count++;
    g_string_append_printf(file->sections, "\n[benchmark %s]\n", name);
}

/* Quotes keep a # or a ; in the path from starting a comment. */
static void add_path(draft *file, const char *key, const char *path)
{
    g_string_append_printf(file->sections, has_match("[#;'\"]|^ | $", path) ? "%s = \"%s\"\n" : "%s = %s\n", key, path);
}

void draft_add_harnesses(draft *file)
{
    g_autoptr(GArray) found = survey_harnesses(file->tree);
    for (guint i = 0; i < found->len; i++) {
        const struct surveyed *seen = &g_array_index(found, struct surveyed, i);
        open_benchmark(file, seen->name);
        g_string_append_printf(file->sections, "harness = %s\n", seen->harness->name);
        if (!g_str_equal(seen->sighting.directory, "."))
            add_path(file, "directory", seen->sighting.directory);
        add_once(file->harnesses, seen->harness->title);
        add_once(file->drivers, seen->harness->name);
        add_once(file->packages, seen->sighting.packages);
        add_once(file->github_steps, seen->sighting.github_step);
    }
    if (found->len > 0)
        g_string_append(file->sections, asset_text("harness.ini"));
}

void draft_add_command(draft *file, const char *command, const char *read)
{
    open_benchmark(file, "main");
    if (read)
        add_path(file, "read", read);
    g_string_append_printf(file->sections, "command = %s\n%s", command, asset_text("command.ini"));
}

const char *draft_text(draft *file)
{
    return arena_printf(file->tree->memory, "%s%s", asset_text("head.ini"),
                        file->benchmark_count > 0 ? file->sections->str : asset_text("example.ini"));
}
