#include "report/bounds.h"

#include <math.h>

#include "base/text.h"
#include "judge/bounds.h"
#include "report/words.h"

enum { MOST_LINES_TO_PASTE = 500, LONGEST_PATTERN = 200 };

static const char *bound_text(arena *memory, const struct acceptance *acceptance)
{
    return acceptance->unit ? words_value(memory, acceptance->most, acceptance->unit, acceptance->most).text
                            : words_percent(memory, acceptance->most).text;
}

void note_bounds(arena *memory, const struct finding *finding, GPtrArray *notes)
{
    const struct bounds *bounds = &finding->bounds;
    if (bounds->acceptance)
        g_ptr_array_insert(notes, 0,
                           (char *)arena_printf(
                               memory, bounds->accepted ? "accepted up to %s: %s" : "past the %s that was accepted: %s",
                               bound_text(memory, bounds->acceptance), bounds->acceptance->reason));
    if (!bounds->past_limit)
        return;
    bool is_over = bounds->value > finding->question.policy.max;
    double limit = is_over ? finding->question.policy.max : finding->question.policy.min;
    const char *unit = finding->match.candidate->unit;
    g_ptr_array_insert(notes, 0,
                       (char *)arena_printf(memory, "%s is %s the limit of %s",
                                            words_value(memory, bounds->value, unit, bounds->value).text,
                                            is_over ? "over" : "under",
                                            words_value(memory, limit, unit, bounds->value).text));
}

void note_idle_acceptances(const judgement *judged, GPtrArray *notes)
{
    for (guint i = 0; !judged->both->is_partial && i < judged->settings->acceptances->len; i++) {
        const struct acceptance *acceptance = judged->settings->acceptances->pdata[i];
        size_t row = 0;
        while (row < judged->count && !acceptance_matches(acceptance, match_subject(&judgement_at(judged, row)->match)))
            row++;
        if (row == judged->count)
            remark(notes, "The acceptance \"%s\" matches no benchmark.", acceptance->text);
    }
}

/* A wildcard stands for what would end the pattern, the line or a shell's quotes, or what a log would break up. */
char *pattern_for_name(const char *name)
{
    GString *pattern = g_string_new(NULL);
    for (; *name && pattern->len < LONGEST_PATTERN; name = g_utf8_next_char(name)) {
        gunichar letter = g_utf8_get_char(name);
        bool is_safe =
            g_unichar_isgraph(letter) && letter != ';' && letter != '\'' && letter != '`' && !text_after(name, "##");
        g_string_append_unichar(pattern, is_safe ? letter : '?');
    }
    return g_string_free(g_string_append(pattern, *name ? "*" : ""), FALSE);
}

static bool can_be_accepted(const struct finding *finding)
{
    return finding->fails_gate && finding->verdict == BENCHGATE_REGRESSION && !finding->bounds.past_limit;
}

/* The interval's worse end, so that the next job's estimate will not be past it. */
static double worst_of(const struct finding *finding)
{
    return isfinite(finding->evidence.high) ? finding->evidence.high : finding->evidence.shift;
}

/* One acceptance covers all metrics of its benchmark. */
static double largest_percentage(const judgement *judged, const char *name)
{
    double largest = 0;
    for (size_t i = 0; i < judged->count; i++) {
        const struct finding *finding = judgement_at(judged, i);
        if (can_be_accepted(finding) && g_str_equal(finding->match.candidate->name, name))
            largest = fmax(largest, 100 * worsening_size(finding, worst_of(finding), false));
    }
    double step = largest < 10 ? 1 : 5;
    return step * ceil(largest / step);
}

/* NULL if no bound can be written. */
static char *bound_for(const judgement *judged, const struct finding *finding)
{
    double worst = worst_of(finding);
    if (!isnan(worsening_size(finding, worst, false)))
        return g_strdup_printf("%.0f%%", largest_percentage(judged, finding->match.candidate->name));
    const char *unit = finding->match.candidate->unit;
    double rounded_up = ceil(worst) == worst && worst < 1000 ? worst : worst * 1.01;
    return *unit && unit_is_known(unit_parse(unit)) ? g_strdup_printf("%.3g %s", rounded_up, unit) : NULL;
}

void add_how_to_accept(arena *memory, const judgement *judged, struct benchgate_comparison *report)
{
    bool as_trailer = judged->both->heeds_trailers;
    g_autoptr(GPtrArray) lines = g_ptr_array_new_with_free_func(g_free);
    for (size_t i = 0; i < judged->count && lines->len < MOST_LINES_TO_PASTE; i++) {
        const struct finding *finding = judgement_at(judged, i);
        if (!can_be_accepted(finding))
            continue;
        g_autofree char *pattern = pattern_for_name(finding->match.candidate->name),
                        *bound = bound_for(judged, finding);
        if (bound)
            remark(lines, as_trailer ? ACCEPTANCE_TRAILER ": %s up to %s: REASON" : "--accept '%s up to %s: REASON'",
                   pattern, bound);
    }
    for (guint i = 0; !as_trailer && i + 1 < lines->len; i++) { /* so that they are one command's flags */
        g_autofree char *line = lines->pdata[i];
        lines->pdata[i] = g_strconcat(line, " \\", NULL);
    }
    report->accepting_lines = texts_from(memory, lines);
    if (lines->len > 0)
        report->accepting_text = judged->both->may_lack_trailers
                                     ? "This clone is too shallow to show every commit's message, so fetch its whole "
                                       "history if the slowdown has been accepted. Otherwise, add this to the message "
                                       "of a commit that changes a file, with your reason:"
                                 : as_trailer ? "If the slowdown is intended, add this to the message of a commit that "
                                                "changes a file, with your reason:"
                                              : "If the slowdown is intended, run again with this, and your reason:";
}
