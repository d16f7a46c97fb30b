#include "report/measuring.h"

#include <math.h>

#include "base/text.h"
#include "report/overview.h"

static char *duration_words(double seconds)
{
    return seconds < 100 ? g_strdup_printf("%.0f s", 5 * ceil(seconds / 5))
                         : g_strdup_printf("%.0f min", ceil(seconds / 60));
}

static const char *remedy_for(const struct design *design)
{
    return !design || !design->stop        ? ""
           : design->stop == STOP_MAX_RUNS ? "; raise --max-runs or leave it out"
                                           : "; raise --budget";
}

void count_settled(struct settling *rows, const struct finding *finding, const struct benchgate_row *row)
{
    rows->settled += row->counted_as && row->verdict < BENCHGATE_INCONCLUSIVE;
    if (!is_undecided(row))
        return;
    rows->open++;
    rows->runs_needed = MAX(rows->runs_needed, row->runs_to_settle);
    const struct design *design = finding->match.candidate ? finding->match.candidate->design : NULL;
    if (design && design->stop && row->runs_to_settle)
        rows->stopped = design;
    rows->suits_a_duet |= design && design->suits_a_duet && !finding->obstacle && finding->evidence.basis == BASIS_RUNS;
}

void warn_of_the_undecided(const struct settling *rows, const sides *both, GPtrArray *warnings)
{
    if (rows->open == 0)
        return;
    g_autofree char *time = duration_words(both->seconds_to_settle);
    g_autofree char *need = !rows->runs_needed ? g_strdup("The notes of the rest say what stands in the way")
                            : both->seconds_to_settle > 0
                                ? g_strdup_printf("The rest would need about %s more", time)
                                : g_strdup_printf("The rest would need about %zu runs a side", rows->runs_needed);
    size_t count = rows->settled + rows->open;
    remark(warnings, "Settled: %zu of %zu row%s. %s%s%s.", rows->settled, count, plural(count), need,
           remedy_for(rows->stopped),
           rows->stopped && rows->suits_a_duet
               ? ", or add --duet if both sides may run at once, which is far more precise"
               : "");
}

void note_clocks(const judgement *judged, GPtrArray *notes)
{
    static const char *const descriptions[] = {
        [CLOCK_WALL] = "plain wall time",
        [CLOCK_LESS_WAIT] = "wall time less the wait for a CPU held by others",
        [CLOCK_DUET] = "a duet, with the sides at once on one CPU",
        [CLOCK_RELAY] = "a relay, with the sides paused in turn",
    };
    size_t counts[G_N_ELEMENTS(descriptions)] = {0}, timed = 0;
    for (size_t i = 0; i < judged->count; i++) {
        const struct finding *finding = judgement_at(judged, i);
        counts[finding->evidence.readings.clock] += finding->gated;
        timed += finding->gated && finding->evidence.readings.clock;
    }
    g_autoptr(GString) text = g_string_new(NULL);
    for (enum clock clock = CLOCK_WALL; clock <= CLOCK_RELAY; clock++) {
        if (counts[clock] > 0)
            g_string_append_printf(text, "%s%s", text->len ? "; " : "", descriptions[clock]);
        if (counts[clock] > 0 && counts[clock] < timed)
            g_string_append_printf(text, " (%zu row%s)", counts[clock], plural(counts[clock]));
    }
    if (timed > 0)
        remark(notes, "Clock: %s.", text->str);
}
