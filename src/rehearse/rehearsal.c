#include "rehearse/rehearsal.h"

#include "base/text.h"
#include "environment/machine.h"
#include "rehearse/proof.h"
#include "rehearse/same_work.h"

/* A peak is only that of the largest process, and the page cache needs room too. */
#define USABLE_MEMORY 0.75

static char *shared_write(const footprint *writer, const footprint *user)
{
    const char *first = NULL;
    GHashTableIter paths;
    void *path, *uses;
    for (g_hash_table_iter_init(&paths, writer->paths); g_hash_table_iter_next(&paths, &path, &uses);)
        if (GPOINTER_TO_UINT(uses) & USE_WRITTEN && footprint_uses(user, path) && !is_runtime_cache(path) &&
            (!first || g_strcmp0(path, first) < 0))
            first = path;
    return first ? g_strdup_printf("one side writes %s, which the other uses", first) : NULL;
}

static char *find_clash(footprint *const *prints, size_t count)
{
    double bytes = 0;
    char *clash = NULL;
    for (size_t i = 0; i < count && !clash; i++) {
        bytes += prints[i] ? prints[i]->peak_bytes : 0;
        if (prints[i] && prints[i]->exclusive)
            clash = g_strconcat("it ", prints[i]->exclusive, NULL);
        for (size_t j = 0; j < count && prints[i] && !clash; j++)
            clash = j != i && prints[j] ? shared_write(prints[i], prints[j]) : NULL;
    }
    return clash || bytes < USABLE_MEMORY * machine_free_memory()
               ? clash
               : g_strdup("the sides would not fit in memory together");
}

static void note_used_files(change *between, const struct witness *side, const footprint *print)
{
    if (!print)
        return;
    GHashTableIter paths;
    void *path;
    for (g_hash_table_iter_init(&paths, print->paths); g_hash_table_iter_next(&paths, &path, NULL);) {
        struct placed placed = places_find(side->own, path);
        if (placed.place == PLACE_CHECKOUT)
            g_hash_table_add(between->used, g_strdup(placed.rest));
    }
}

static void compare_with_the_base(const struct batch *batch, footprint *const *prints, size_t side, change *between,
                                  struct rehearsal *seen)
{
    g_autoptr(places) before = places_of(batch->sides[BASE].build), after = places_of(batch->sides[side].build);
    struct witness pair[] = {{batch->sides[BASE].build, before, prints[BASE], true},
                             {batch->sides[side].build, after, prints[side], false}};
    seen->faults[side] = find_mixed_code(between, &pair[0], &pair[1]);
    if (!seen->faults[side] && prints[side]->broken_pipeline && !prints[BASE]->broken_pipeline)
        seen->faults[side] = g_strdup_printf("a program in its pipeline failed, and did not for the base: %s",
                                             prints[side]->broken_pipeline);
    seen->is_same = seen->is_same && !seen->faults[side] && did_the_same_work(between, &pair[0], &pair[1]);
    for (size_t i = 0; i < G_N_ELEMENTS(pair); i++) {
        note_used_files(between, &pair[i], pair[i].print);
        note_used_files(between, &pair[i], pair[i].build->footprint);
    }
}

static gboolean is_the_jvm(void *path, void *uses, G_GNUC_UNUSED void *unused)
{
    return GPOINTER_TO_UINT(uses) & USE_READ && g_str_has_suffix(path, "/libjvm.so");
}

static gboolean is_written_outside(void *path, void *uses, void *scratch)
{
    return GPOINTER_TO_UINT(uses) & USE_WRITTEN && !is_runtime_cache(path) && !path_within(path, scratch);
}

static bool is_self_contained(const struct batch *batch, footprint *const *prints)
{
    char *scratch = batch->sides[BASE].build->side->workspace->scratch;
    double bytes = 0;
    for (size_t i = 0; i < batch->side_count; i++) {
        if (!prints[i] || g_hash_table_find(prints[i]->paths, is_written_outside, scratch))
            return false;
        bytes += prints[i]->peak_bytes;
    }
    return !batch->benchmark->recipe->prepare && MOST_DUETS_AT_ONCE * bytes < USABLE_MEMORY * machine_free_memory();
}

struct rehearsal rehearsal_of(const struct batch *batch, footprint *const *prints, const GPtrArray *changes)
{
    struct rehearsal seen = {
        .is_same = true, .faults = g_new0(char *, batch->side_count), .side_count = batch->side_count};
    for (size_t i = 0; i < batch->side_count; i++) {
        seen.is_same &= prints[i] != NULL;
        if (prints[i] && prints[i]->was_refused)
            guess_footprint(batch->sides[i].build, prints[i]);
        seen.runs_a_jvm |= prints[i] && g_hash_table_find(prints[i]->paths, is_the_jvm, NULL);
        seen.was_refused |= prints[i] && prints[i]->was_refused;
        const char *gap = prints[i]                                        ? prints[i]->incomplete
                          : batch->sides[i].status.kind == SERIES_MEASURED ? "failed in its rehearsal"
                                                                           : NULL;
        if (gap && !seen.incomplete)
            seen.incomplete = g_strconcat("it ", gap, NULL);
    }
    for (size_t side = CANDIDATE; prints[BASE] && side < batch->side_count; side++)
        if (prints[side])
            compare_with_the_base(batch, prints, side, changes->pdata[side - CANDIDATE], &seen);
    seen.is_self_contained = is_self_contained(batch, prints);
    seen.clash = find_clash(prints, batch->side_count);
    return seen;
}

void rehearsal_clear(struct rehearsal *seen)
{
    for (size_t i = 0; i < seen->side_count; i++)
        g_free(seen->faults[i]);
    g_free(seen->faults);
    g_free(seen->incomplete);
    g_free(seen->clash);
}
