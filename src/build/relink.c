#include "build/relink.h"

#include <math.h>
#include <string.h>
#include <unistd.h>

#include "base/files.h"
#include "base/interrupt.h"
#include "base/progress.h"
#include "base/text.h"
#include "build/content.h"
#include "build/redirect.h"
#include "environment/machine.h"
#include "environment/variables.h"
#include "process/process.h"
#include "process/trace_log.h"

#define RELINK_TIMEOUT 3600.0
/* The GNU linkers put this section ahead of all other code, and lld keeps the order of its inputs. The data moves by
 * whole cache lines, since lld puts some of it ahead of the code. The references keep it from being collected. */
#define PADDING_SOURCE                                                                                                 \
    ".section .text.unlikely,\"ax\"\n.balign 16\n.globl " PADDING_SYMBOL "\n.hidden " PADDING_SYMBOL                   \
    "\n" PADDING_SYMBOL ":\n"                                                                                          \
    ".long 1f-., 2f-., 3f-.\n.skip %u-12\n.set lines, %u\n.section .rodata\n1: .skip 64*lines\n.data\n2: .skip "       \
    "64*lines\n"                                                                                                       \
    ".bss\n3: .skip 64*lines\n.section .note.GNU-stack,\"\"\n"

/* Any two, and any four, lie evenly over a cache line. */
static unsigned padding_bytes(unsigned layout)
{
    static const unsigned within_a_line[] = {0, 32, 16, 48};
    return within_a_line[layout % 4] + layout / 4 * 64;
}

static bool run_traced(const struct build *build, struct command_line line, const char *directory)
{
    g_autoptr(arena) memory = arena_new();
    g_auto(GStrv) environment = line.script && line.script == build->side->setup ? side_environment(build->side, false)
                                                                                 : g_strdupv(build->environment);
    redirect_search_paths(build->side, &environment);
    variables_set_all(&environment, line.variables);
    variable_set(&environment, RELINK_VARIABLE, directory);
    g_autofree char *title =
        g_strdup_printf("further layouts of %s for the %s", build->benchmark->name, build->side->settings->name);
    g_autoptr(process) child = process_run(&(struct launch){
        line.script, line.directory ? line.directory : build->site.directory, environment, RELINK_TIMEOUT, OUTPUT_LOG,
        .words = line.words, .wrapper = footprint_wrapper(memory, arena_printf(memory, "%s/trace", directory)),
        .log_title = title, .echoes = build->side->workspace->is_verbose});
    return process_succeeded(child);
}

/* Go's linker needs none, so without an assembler the files are left empty. */
static void write_paddings(const struct build *build, const char *directory, unsigned layouts)
{
    for (unsigned layout = 1; layout < layouts; layout++) {
        g_autofree char *object = g_strdup_printf("%s/padding.%u.o", directory, layout),
                        *source = g_strdup_printf("%s/padding.s", directory);
        g_autofree char *text = g_strdup_printf(PADDING_SOURCE, padding_bytes(layout), layout);
        file_replace(source, text, strlen(text), NULL);
        g_autoptr(process) child =
            process_run(&(struct launch){NULL, directory, build->environment, RELINK_TIMEOUT, OUTPUT_LOG,
                                         .words = WORDS("as", source, "-o", object)});
        if (!process_succeeded(child))
            file_replace(object, "", 0, NULL);
    }
}

/* Cargo would take the program from there, and link nothing. */
static void remove_its_twin_in_deps(const char *path)
{
    g_autofree char *parent = g_path_get_dirname(path), *deps = g_build_filename(parent, "deps", NULL);
    g_autoptr(GPtrArray) names = directory_list(deps, NULL);
    for (guint i = 0; names && i < names->len; i++) {
        g_autofree char *other = g_build_filename(deps, names->pdata[i], NULL);
        if (same_file(other, path))
            unlink(other);
    }
}

static bool has_layouts(const char *stem, unsigned layouts)
{
    for (unsigned layout = 1; layout < layouts; layout++) {
        g_autofree char *path = g_strdup_printf("%s.%u", stem, layout);
        if (!g_file_test(path, G_FILE_TEST_IS_EXECUTABLE))
            return false;
    }
    return true;
}

static char *stem_in_the_cache(const struct build *build, const struct varied *file, bool is_aligned)
{
    g_autofree char *cache = machine_cache_directory("builds", NULL), *digest = file_sha256(file->path, NULL);
    const char *directory = cache && access(cache, W_OK) == 0 ? cache : build->side->workspace->scratch;
    return g_strdup_printf("%s/%s%s", directory, is_aligned ? ALIGNED_LINK : SHIFTED_LINK, digest ? digest : "");
}

static bool take_from_the_cache(const struct build *build, struct varied *file, unsigned layouts)
{
    for (int is_aligned = false; is_aligned <= true && !file->stem; is_aligned++) {
        g_autofree char *stem = stem_in_the_cache(build, file, is_aligned);
        file->is_aligned = is_aligned;
        file->stem = has_layouts(stem, layouts) ? g_steal_pointer(&stem) : NULL;
    }
    for (unsigned layout = 1; file->stem && layout < layouts; layout++) {
        g_autofree char *path = g_strdup_printf("%s.%u", file->stem, layout);
        cache_space_touch(build->side->workspace->cache_space, path);
    }
    return file->stem != NULL;
}

/* Its link is the one that gives this very program when nothing is changed. */
static void put_in_the_cache(const struct build *build, const struct varied *file, const char *directory,
                             unsigned layouts)
{
    g_autoptr(places) own = places_of(build);
    g_autoptr(GPtrArray) names = directory_list(directory, NULL);
    for (guint i = 0; names && i < names->len; i++) {
        g_autofree char *made = g_build_filename(directory, names->pdata[i], NULL);
        if (!g_str_has_suffix(made, ".0") || !content_is_same(made, own, file->path, own))
            continue;
        *strrchr(made, '.') = '\0';
        g_autofree char *stem = stem_in_the_cache(build, file, g_str_has_prefix(names->pdata[i], ALIGNED_LINK));
        for (unsigned layout = 1; layout < layouts; layout++) {
            g_autofree char *from = g_strdup_printf("%s.%u", made, layout),
                            *to = g_strdup_printf("%s.%u", stem, layout);
            if (!g_file_test(to, G_FILE_TEST_EXISTS))
                file_link_or_copy(from, to);
        }
    }
}

static bool are_all_there(const GPtrArray *files)
{
    for (guint i = 0; i < files->len; i++)
        if (!g_file_test(((const struct varied *)files->pdata[i])->path, G_FILE_TEST_EXISTS))
            return false;
    return true;
}

/* With only its programs gone, a build tool links them and compiles nothing. */
static void build_without(const struct build *build, const struct program *program, const GPtrArray *files,
                          const char *directory)
{
    for (guint i = 0; i < files->len; i++) {
        struct varied *file = files->pdata[i];
        remove_its_twin_in_deps(file->path);
        stand_in_put(file->place, NULL);
    }
    const char *script = build->site.recipe->build, *setup = build->side->setup;
    if (program || script)
        run_traced(build, program ? program->link : (struct command_line){.script = script}, directory);
    if (!program && setup && !are_all_there(files))
        run_traced(build, (struct command_line){.script = setup}, directory);
    for (guint i = 0; i < files->len; i++)
        stand_in_restore(((struct varied *)files->pdata[i])->place);
}

void relink(const struct build *build, const struct program *program, const GPtrArray *files, unsigned layouts)
{
    g_autoptr(GPtrArray) lacking = g_ptr_array_new();
    for (guint i = 0; i < files->len; i++)
        if (!take_from_the_cache(build, files->pdata[i], layouts))
            g_ptr_array_add(lacking, files->pdata[i]);
    const char *directory = workspace_new_place(build->side->workspace);
    if (lacking->len == 0 || interrupted() || !directory_create(directory, NULL))
        return;
    progress_update(0, NAN, "linking further layouts of the %s", build->side->settings->name);
    write_paddings(build, directory, layouts);
    build_without(build, program, lacking, directory);
    for (guint i = 0; i < lacking->len; i++) {
        put_in_the_cache(build, lacking->pdata[i], directory, layouts);
        take_from_the_cache(build, lacking->pdata[i], layouts);
    }
    tree_remove(directory);
}
