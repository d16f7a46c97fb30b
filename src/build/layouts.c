#include "build/layouts.h"

#include <string.h>

#include "base/files.h"
#include "base/interrupt.h"
#include "base/text.h"
#include "build/content.h"
#include "build/relink.h"
#include "environment/git.h"

#define OTHER_PEOPLES_CODE "/(node_modules|(site|dist)-packages|\\.?venv)/"

struct layouts {
    GHashTable *files; /* a path to its struct varied */
    double seconds;
};

static void varied_free(void *pointer)
{
    struct varied *file = pointer;
    stand_in_free(file->place);
    g_free(file->path);
    g_free(file->stem);
    g_free(file);
}

layouts *layouts_new(void)
{
    layouts *all = g_new(layouts, 1);
    *all = (layouts){.files = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, varied_free)};
    return all;
}

void layouts_free(layouts *all)
{
    g_hash_table_unref(all->files);
    g_free(all);
}

static bool is_its_own_program(const places *own, const char *path, unsigned uses)
{
    struct placed placed = places_find(own, path);
    return (uses & (USE_READ | USE_WRITTEN)) == USE_READ && placed.place != PLACE_NONE &&
           !g_regex_match_simple(OTHER_PEOPLES_CODE, placed.rest, G_REGEX_RAW, 0) && content_is_program(path);
}

static bool may_be_built_again(const struct batch_side *side, const char *path)
{
    const struct build *build = side->build;
    bool has_a_build = side->program ? side->program->link.words != NULL
                                     : build->benchmark->recipe->build || build->side->workspace->suite->setup;
    const char *data = build->benchmark->data_directory;
    return has_a_build && !(data && path_within(path, data)) &&
           !git_succeeded(git(build_root(build), NULL, "ls-files", "--error-unmatch", "--", path, NULL));
}

/* Returns the struct varied of the side's programs, whether or not they have layouts. */
static GPtrArray *vary_side(layouts *all, const struct batch_side *side, const footprint *print, unsigned count)
{
    g_autoptr(places) own = places_of(side->build);
    g_autoptr(GPtrArray) fresh = g_ptr_array_new();
    GPtrArray *files = g_ptr_array_new();
    GHashTableIter paths;
    void *path, *uses;
    for (g_hash_table_iter_init(&paths, print->paths); g_hash_table_iter_next(&paths, &path, &uses);) {
        struct varied *file = g_hash_table_lookup(all->files, path);
        if (!file && is_its_own_program(own, path, GPOINTER_TO_UINT(uses))) {
            file = g_new(struct varied, 1);
            *file = (struct varied){g_strdup(path), .place = stand_in_new(path)};
            g_hash_table_insert(all->files, file->path, file);
            if (!print->was_refused && may_be_built_again(side, path))
                g_ptr_array_add(fresh, file);
        }
        if (file)
            g_ptr_array_add(files, file);
    }
    relink(side->build, side->program, fresh, count);
    return files;
}

struct variation layouts_make(layouts *all, const struct batch *batch, footprint *const *prints, unsigned count)
{
    double start = seconds_now();
    g_autoptr(GPtrArray) varied = g_ptr_array_new();
    struct variation made = {0};
    bool is_whole = true;
    for (size_t side = 0; side < batch->side_count && is_whole; side++) {
        g_autoptr(GPtrArray) files =
            prints[side] ? vary_side(all, &batch->sides[side], prints[side], count) : g_ptr_array_new();
        guint before = varied->len;
        for (guint i = 0; i < files->len; i++) {
            struct varied *file = files->pdata[i];
            if (file->stem)
                g_ptr_array_add(varied, file);
            made.is_aligned |= file->stem && file->is_aligned;
        }
        made.is_native |= files->len > 0;
        is_whole = varied->len > before || (!prints[side] && side != BASE);
    }
    all->seconds += seconds_now() - start;
    made.files = is_whole ? g_steal_pointer(&varied) : NULL;
    return made;
}

static bool put(struct varied *file, unsigned layout)
{
    if (layout == file->in_place)
        return true;
    g_autofree char *source = g_strdup_printf("%s.%u", file->stem, layout);
    file->in_place = layout > 0 && stand_in_put(file->place, source) ? layout : 0;
    if (file->in_place == 0)
        stand_in_restore(file->place);
    return file->in_place == layout;
}

bool layouts_put(const GPtrArray *files, unsigned layout)
{
    bool is_done = true;
    for (guint i = 0; files && i < files->len; i++)
        is_done &= put(files->pdata[i], layout);
    return is_done;
}

void layouts_restore(layouts *all)
{
    GHashTableIter files;
    void *file;
    for (g_hash_table_iter_init(&files, all->files); g_hash_table_iter_next(&files, NULL, &file);)
        put(file, 0);
}

double layouts_seconds(const layouts *all)
{
    return all->seconds;
}
