#include "report/measuring.h"

#include "base/text.h"

void note_how_to_go_further(arena *memory, const struct finding *finding, GPtrArray *notes)
{
    static const char *const stops[STOP_COUNT] = {
        [STOP_MAX_RUNS] = "--max-runs ended it; raise that or leave it out",
        [STOP_BUDGET] = "the time ran out; raise --budget",
        [STOP_NO_PROSPECT] = "the time left could not have settled it; raise --budget",
    };
    const struct design *design = finding->match.candidate->design;
    if (!design || !design->stop || !finding->gated)
        return;
    size_t rounds = series_round_count(finding->match.candidate);
    bool gains = design->suits_a_duet && finding->evidence.readings.clock && finding->evidence.basis == BASIS_RUNS;
    g_ptr_array_add(
        notes,
        (char *)arena_printf(memory, "after %zu round%s %s%s", rounds, plural(rounds), stops[design->stop],
                             gains ? ", or add --duet if both sides may run at once, which is far more precise" : ""));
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
