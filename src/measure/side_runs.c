#include "measure/side_runs.h"

void side_runs_init(struct side_runs *side, const struct batch *batch, size_t index)
{
    const struct batch_side *listed = &batch->sides[index];
    const struct build *build = listed->build;
    *side = (struct side_runs){batch,
                               index,
                               build,
                               {listed->status.kind, g_strdup(listed->status.cause)},
                               results_new(),
                               .notes = g_ptr_array_new_with_free_func(g_free),
                               .cpu_usage = g_array_new(FALSE, FALSE, sizeof(struct cpu_usage)),
                               .broken_rows = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    results_absorb_remarks(side->measured, build->counts);
    copy_remarks(side->notes, "", build->notes);
    for (guint i = 0; i < build->counts->series->len; i++)
        results_adopt(side->measured, series_copy(results_at(build->counts, i)), NULL);
}

void side_runs_clear(struct side_runs *side)
{
    g_free(side->status.cause);
    g_free(side->tolerated_failure);
    results_free(side->measured);
    g_ptr_array_unref(side->notes);
    g_array_unref(side->cpu_usage);
    g_hash_table_unref(side->broken_rows);
    g_clear_pointer(&side->listed_rows, results_free);
}

bool side_runs_is_sound(const struct side_runs *side)
{
    return side->status.kind == SERIES_MEASURED;
}

bool side_runs_has_work(const struct side_runs *side)
{
    const GPtrArray *rows = side->batch->sides[side->index].rows;
    return side_runs_is_sound(side) && (!rows || g_hash_table_size(side->broken_rows) < rows->len);
}

void side_runs_clear_failure(struct side_runs *side)
{
    g_free(side->status.cause);
    side->status = (struct status){SERIES_MEASURED, NULL};
}
