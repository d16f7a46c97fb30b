#include "measure/instrument.h"

void side_runs_init(struct side_runs *side, const struct build *build)
{
    *side = (struct side_runs){build,
                               {build->status.kind, g_strdup(build->status.cause)},
                               results_new(),
                               .notes = g_ptr_array_new_with_free_func(g_free)};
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
    g_clear_pointer(&side->listed_rows, results_free);
}

bool side_runs_is_sound(const struct side_runs *side)
{
    return side->status.kind == SERIES_MEASURED;
}
