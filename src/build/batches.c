#include "build/batches.h"

#include "base/text.h"

/* Shared, added and missing rows. With further candidates there can be more kinds, and those rows then run alone. */
enum { MOST_KINDS_OF_BATCH = 3 };

/* One program of one benchmark, on all sides. */
struct pairing {
    const struct benchmark *benchmark;
    const char *name;
    size_t count;
    const struct build **builds;
    const struct program **programs; /* NULL on a side that lacks it */
    GHashTable **rows;               /* by the name that the candidates know them by */
    GPtrArray *names;                /* of all sides' rows, the candidates' first */
};

static void batch_free(void *pointer)
{
    struct batch *batch = pointer;
    for (size_t i = 0; i < batch->side_count; i++)
        g_clear_pointer(&batch->sides[i].rows, g_ptr_array_unref);
    g_free(batch->sides);
    g_free(batch);
}

static struct batch *add_batch(GPtrArray *batches, const struct build *const *builds, size_t count)
{
    struct batch *batch = g_new(struct batch, 1);
    const struct benchmark *benchmark = builds[BASE]->benchmark;
    *batch = (struct batch){benchmark, benchmark->name, .sides = g_new(struct batch_side, count), .side_count = count};
    for (size_t i = 0; i < count; i++)
        batch->sides[i] = (struct batch_side){builds[i], .status = builds[i]->status, .broken_name = benchmark->name};
    g_ptr_array_add(batches, batch);
    return batch;
}

static arena *memory_of(const struct pairing *pairing)
{
    return pairing->builds[BASE]->side->workspace->memory;
}

static const char *name_of_failure(const struct pairing *pairing)
{
    const char *benchmark = pairing->benchmark->name;
    return g_str_equal(pairing->name, ".") ? benchmark
                                           : arena_printf(memory_of(pairing), "%s/%s", benchmark, pairing->name);
}

static const struct row *any_row(const struct pairing *pairing, const char *name)
{
    const struct row *row = NULL;
    for (size_t i = pairing->count; !row && i-- > 0;)
        row = g_hash_table_lookup(pairing->rows[i], name);
    return row;
}

/* A listing that broke off does not show that a row is absent, so the side gets to try it. */
static const struct row *row_on(const struct pairing *pairing, size_t side, const char *name)
{
    const struct program *program = pairing->programs[side];
    const struct row *own = g_hash_table_lookup(pairing->rows[side], name);
    return own || !program || !program->failure || program->rows->len == 0 ? own : any_row(pairing, name);
}

static struct batch *start_batch(const struct pairing *pairing, const char *name, GPtrArray *batches)
{
    struct batch *batch = add_batch(batches, pairing->builds, pairing->count);
    batch->name = name;
    batch->is_group = any_row(pairing, name)->is_group;
    batch->qualifiers =
        batch->is_group ? arena_printf(memory_of(pairing), "%s\t%s", pairing->name, name) : pairing->name;
    for (size_t i = 0; i < pairing->count; i++) {
        struct batch_side *side = &batch->sides[i];
        side->program = pairing->programs[i];
        side->rows = g_ptr_array_new();
        if (side->status.kind != SERIES_MEASURED)
            continue;
        bool is_broken = side->program && side->program->failure && side->program->rows->len == 0;
        side->broken_name = is_broken ? name_of_failure(pairing) : NULL;
        if (is_broken)
            side->status = (struct status){SERIES_FAILED, (char *)side->program->failure};
        else if (!row_on(pairing, i, name))
            side->status = (struct status){SERIES_SKIPPED, (char *)NO_SUCH_BENCHMARK};
    }
    return batch;
}

static bool can_join(const struct pairing *pairing, const struct batch *batch, const char *name)
{
    bool starts_slowly = false;
    for (size_t i = 0; i < pairing->count; i++) {
        if (!row_on(pairing, i, name) != (batch->sides[i].rows->len == 0))
            return false;
        starts_slowly |= pairing->programs[i] && pairing->programs[i]->slow_to_start;
    }
    return starts_slowly;
}

static bool is_asked_for(const struct pairing *pairing, const struct row *row)
{
    for (string_list glob = pairing->benchmark->wanted_rows; glob && *glob; glob++)
        if (g_pattern_match_simple(*glob, row->name) || g_pattern_match_simple(*glob, row->id) ||
            g_pattern_match_simple(*glob, pairing->name))
            return true;
    return !pairing->benchmark->wanted_rows;
}

/* `dealt` counts the rows so far, of all programs, so that the shards come out even. */
static void add_rows(const struct pairing *pairing, unsigned *dealt, GPtrArray *batches)
{
    struct shard shard = pairing->builds[BASE]->side->workspace->shard;
    guint first = batches->len;
    for (guint i = 0; i < pairing->names->len; i++) {
        const char *name = pairing->names->pdata[i];
        const struct row *row = any_row(pairing, name);
        bool is_wanted = is_asked_for(pairing, row);
        if ((!is_wanted && !row->is_group) || (*dealt)++ % shard.count != shard.index - 1)
            continue;
        struct batch *batch = NULL;
        for (guint j = first; j < batches->len && j < first + MOST_KINDS_OF_BATCH && !batch; j++)
            batch = can_join(pairing, batches->pdata[j], name) ? batches->pdata[j] : NULL;
        if (batch)
            batch->name = pairing->name;
        else
            batch = start_batch(pairing, name, batches);
        batch->wanted = is_wanted ? NULL : pairing->benchmark->wanted_rows;
        for (size_t side = 0; side < pairing->count; side++)
            if (row_on(pairing, side, name))
                g_ptr_array_add(batch->sides[side].rows, (void *)row_on(pairing, side, name));
    }
}

/* Where the other sides list nothing that this one lacks, no row of theirs would show that its listing failed. */
static void add_failures(const struct pairing *pairing, GPtrArray *batches)
{
    for (size_t i = 0; i < pairing->count; i++) {
        const struct program *program = pairing->programs[i];
        if (!program || !program->failure || program->rows->len < pairing->names->len)
            continue;
        struct batch *batch = add_batch(batches, pairing->builds, pairing->count);
        for (size_t side = 0; side < pairing->count; side++) {
            batch->sides[side].status = side == i ? (struct status){SERIES_FAILED, (char *)program->failure}
                                                  : (struct status){SERIES_SKIPPED, NULL};
            batch->sides[side].broken_name = name_of_failure(pairing);
        }
    }
}

static const struct program *program_named(const struct build *build, const char *name)
{
    for (guint i = 0; build_is_sound(build) && i < build->site.programs->len; i++)
        if (g_str_equal(((const struct program *)build->site.programs->pdata[i])->name, name))
            return build->site.programs->pdata[i];
    return NULL;
}

static void index_rows(struct pairing *pairing, size_t side, GHashTable *renames, GHashTable *seen)
{
    const struct program *program = pairing->programs[side] = program_named(pairing->builds[side], pairing->name);
    pairing->rows[side] = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; program && i < program->rows->len; i++) {
        struct row *row = program->rows->pdata[i];
        char *renamed = side == BASE && renames ? g_hash_table_lookup(renames, row->name) : NULL;
        char *name = renamed ? renamed : (char *)row->name;
        g_hash_table_insert(pairing->rows[side], name, row);
        if (g_hash_table_add(seen, name))
            g_ptr_array_add(pairing->names, name);
    }
}

static void add_program(const struct build **builds, size_t count, const char *name, GHashTable *renames,
                        unsigned *dealt, GPtrArray *batches)
{
    g_autofree const struct program **programs = g_new(const struct program *, count);
    g_autofree GHashTable **rows = g_new(GHashTable *, count);
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    struct pairing pairing = {builds[BASE]->benchmark, name, count, builds, programs, rows, names};
    for (size_t i = 1; i <= count; i++)
        index_rows(&pairing, i % count, renames, seen);
    add_rows(&pairing, dealt, batches);
    add_failures(&pairing, batches);
    for (size_t i = 0; i < count; i++)
        g_hash_table_unref(rows[i]);
}

/* Returns false if no side lists a program. */
static bool add_programs(const struct build **builds, size_t count, GHashTable *renames, unsigned *dealt,
                         GPtrArray *batches)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t side = 1; side <= count; side++) {
        const struct build *build = builds[side % count];
        for (guint i = 0; build_is_sound(build) && i < build->site.programs->len; i++) {
            const struct program *program = build->site.programs->pdata[i];
            if ((program->rows->len > 0 || program->failure) && g_hash_table_add(seen, (char *)program->name))
                add_program(builds, count, program->name, renames, dealt, batches);
        }
    }
    return g_hash_table_size(seen) > 0;
}

static void add_empty_harness(const struct build **builds, size_t count, GPtrArray *batches)
{
    struct batch *batch = add_batch(batches, builds, count);
    const char *cause = arena_printf(builds[BASE]->side->workspace->memory,
                                     "the build has no benchmark of %s; --verbose shows its steps, and the keys "
                                     "directory, targets and build-flags steer it",
                                     batch->benchmark->harness->title);
    for (size_t i = 0; i < count; i++)
        if (batch->sides[i].status.kind == SERIES_MEASURED)
            batch->sides[i].status = (struct status){SERIES_FAILED, (char *)cause};
}

GPtrArray *batches_of(built_side *const *all, size_t count, GHashTable *renames)
{
    GPtrArray *batches = g_ptr_array_new_with_free_func(batch_free);
    g_autofree const struct build **builds = g_new(const struct build *, count);
    unsigned dealt = 0;
    for (guint i = 0; i < all[BASE]->builds->len; i++) {
        for (size_t side = 0; side < count; side++)
            builds[side] = side_build(all[side], i);
        const struct benchmark *benchmark = builds[BASE]->benchmark;
        if (!benchmark->recipe->harness || benchmark->is_left_out)
            add_batch(batches, builds, count)->wanted = benchmark->wanted_rows;
        else if (!add_programs(builds, count, renames, &dealt, batches))
            add_empty_harness(builds, count, batches);
    }
    return batches;
}

const GPtrArray *batch_rows(const struct batch *batch)
{
    for (size_t i = batch->side_count; i-- > 0;)
        if (batch->sides[i].rows && batch->sides[i].rows->len > 0)
            return batch->sides[i].rows;
    return NULL;
}

const struct row *batch_find_row(const struct batch *batch, size_t side, const char *name)
{
    const GPtrArray *rows = batch->sides[side].rows;
    for (guint i = 0; rows && i < rows->len; i++)
        if (batch->is_group || g_str_equal(((const struct row *)rows->pdata[i])->name, name))
            return rows->pdata[i];
    return NULL;
}

const char *benchmark_of_series(const struct series *series)
{
    return series->design && series->design->benchmark ? series->design->benchmark : series->name;
}

bool batch_owns(const struct batch *batch, size_t side, const struct series *series)
{
    if (!g_str_equal(benchmark_of_series(series), batch->benchmark->name))
        return false;
    const char *rest = batch->qualifiers ? text_after(series->qualifiers, batch->qualifiers) : NULL;
    return batch->qualifiers ? rest && *rest == '\t' && batch_find_row(batch, side, series->name)
                             : !batch->benchmark->recipe->harness || !series->design;
}
