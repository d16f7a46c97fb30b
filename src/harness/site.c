#include "harness/site.h"

#include <string.h>

#include "assets/assets.h"
#include "base/error.h"
#include "base/files.h"
#include "base/limits.h"
#include "config/values.h"

string_list words_join_lists(arena *memory, const string_list *lists, size_t count)
{
    GPtrArray *words = g_ptr_array_new();
    for (size_t i = 0; i < count; i++)
        for (string_list word = lists[i]; word && *word; word++)
            g_ptr_array_add(words, (char *)arena_copy(memory, *word));
    g_ptr_array_add(words, NULL);
    return arena_adopt(memory, g_ptr_array_free(words, FALSE));
}

void site_queue(struct site *site, struct step step)
{
    struct step *kept = arena_array(site->memory, struct step, 1);
    *kept = step;
    kept->command.words = words_join(site->memory, step.command.words);
    kept->command.variables = words_join(site->memory, step.command.variables);
    g_queue_push_tail(&site->steps, kept);
}

struct program *site_add_program(struct site *site, const char *name, const char *path)
{
    struct program *program = arena_array(site->memory, struct program, 1);
    *program = (struct program){arena_adopt(site->memory, g_utf8_make_valid(name, -1)), arena_copy(site->memory, path),
                                .rows = g_ptr_array_new()};
    g_ptr_array_add(site->programs, program);
    return program;
}

struct row *site_add_row(struct site *site, struct program *program, const char *name, const char *id)
{
    for (guint i = 0; i < program->rows->len; i++)
        if (g_str_equal(((struct row *)program->rows->pdata[i])->id, id))
            return program->rows->pdata[i];
    struct row *row = arena_array(site->memory, struct row, 1);
    *row = (struct row){arena_adopt(site->memory, g_utf8_make_valid(name, -1)), .id = arena_copy(site->memory, id)};
    g_ptr_array_add(program->rows, row);
    return row;
}

bool site_wants(const struct site *site, const char *name)
{
    for (string_list glob = site->recipe->targets; glob && *glob; glob++)
        if (g_pattern_match_simple(*glob, name))
            return true;
    return !site->recipe->targets;
}

const char *site_find_tool(struct site *site, const char *name)
{
    const char *search = g_environ_getenv(site->environment, "PATH");
    g_auto(GStrv) directories = split_list(search ? search : "", ":");
    for (char **directory = directories; *directory; directory++) {
        g_autofree char *relative = g_build_filename(*directory, name, NULL);
        g_autofree char *path = g_canonicalize_filename(relative, site->directory);
        if (g_file_test(path, G_FILE_TEST_IS_EXECUTABLE) && !is_directory(path))
            return arena_copy(site->memory, path);
    }
    return NULL;
}

const char *site_need_tool(struct site *site, const char *name, const char *package, GError **error)
{
    const char *path = site_find_tool(site, name);
    if (!path)
        error_set(error, ERROR_TOOLCHAIN, "%s is not on PATH; install it (on Debian, the package %s)", name, package);
    return path;
}

/* A file that is written again looks new to a build tool. */
const char *site_write_asset(struct site *site, const char *name, GError **error)
{
    const char *path = arena_printf(site->memory, "%s/%s", site->work, name), *text = asset_text(name);
    g_autoptr(GString) old = file_read(path, MAX_CONFIG_BYTES, true, NULL);
    return (old && g_str_equal(old->str, text)) || file_replace(path, text, strlen(text), error) ? path : NULL;
}

/* A closing bracket or brace is plain text in every dialect, and Google Benchmark rejects it when it is escaped. */
const char *regex_for_text(arena *memory, const char *text)
{
    GString *pattern = g_string_new(NULL);
    for (; *text; text++)
        g_string_append_printf(pattern, "%s%c", strchr(".[{()*+?^$|\\", *text) ? "\\" : "", *text);
    return arena_adopt(memory, g_string_free(pattern, FALSE));
}

void site_clear(struct site *site)
{
    for (guint i = 0; i < site->programs->len; i++)
        g_ptr_array_unref(((struct program *)site->programs->pdata[i])->rows);
    g_ptr_array_unref(site->programs);
    g_queue_clear(&site->steps);
    arena_free(site->memory);
}
