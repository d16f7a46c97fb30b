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

void warn_of_the_undecided(const judgement *judged, const struct benchgate_row *const *rows, GPtrArray *warnings)
{
    size_t settled = 0, open = 0, runs = 0;
    const struct design *design = NULL;
    bool suits_a_duet = false;
    for (guint i = 0; i < judged->findings->len; i++) {
        const struct finding *finding = judgement_at(judged, i);
        settled += rows[i]->counted_as && rows[i]->verdict < BENCHGATE_INCONCLUSIVE;
        if (!is_undecided(rows[i]))
            continue;
        open++;
        runs = MAX(runs, rows[i]->runs_to_settle);
        const struct design *own = finding->match.candidate ? finding->match.candidate->design : NULL;
        design = own && own->stop && rows[i]->runs_to_settle ? own : design;
        suits_a_duet |= own && own->suits_a_duet && !finding->obstacle && finding->evidence.basis == BASIS_RUNS;
    }
    if (open == 0)
        return;
    g_autofree char *time = duration_words(judged->both->seconds_to_settle);
    g_autofree char *need = runs && judged->both->seconds_to_settle > 0
                                ? g_strdup_printf("The rest would need about %s more", time)
                            : runs ? g_strdup_printf("The rest would need about %zu runs a side", runs)
                                   : g_strdup("The notes of the rest say what stands in the way");
    remark(warnings, "Settled: %zu of %zu row%s. %s%s%s.", settled, settled + open, plural(settled + open), need,
           remedy_for(design),
           design && suits_a_duet ? ", or add --duet if both sides may run at once, which is far more precise" : "");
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
    for (guint i = 0; i < judged->findings->len; i++) {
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
