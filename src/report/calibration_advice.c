#include "report/calibration_advice.h"

#include <math.h>

#include "base/text.h"
#include "report/words.h"

#define ROOM_ABOVE_A_GAP 1.2
#define LARGEST_USEFUL_THRESHOLD 1.0

static bool needs_rule(const struct benchgate_noise_row *row)
{
    return row->too_noisy || row->two_peaked;
}

/* Rounded up to a figure that a person would write. INFINITY if it is too large to be of use. */
static double threshold_held(const struct finding *found)
{
    const struct benchgate_noise_row *row = found->row;
    double noise = row->too_noisy ? found->power.provable : found->power.resolved;
    double needed = fmax(noise, ROOM_ABOVE_A_GAP * found->gap), step = needed < 0.2 ? 1 : 5;
    double held = needed > LARGEST_USEFUL_THRESHOLD ? INFINITY : fmax(1, ceil(100 * needed / step)) * step / 100;
    return row->gated && !needs_rule(row) ? fmin(held, row->threshold.value) : held;
}

static struct benchgate_number words_held(arena *memory, double held)
{
    return isfinite(held) ? words_percent(memory, held) : (struct benchgate_number){NAN, "none"};
}

/* ? stands in for whatever would end, split or comment out the value in benchgate.ini. */
static const char *pattern_for(arena *memory, const char *name)
{
    g_autoptr(GRegex) awkward = g_regex_new("[\\p{C}\\p{Zl}\\p{Zp};,#*]|^[\\s\"']|\\s$", 0, 0, NULL);
    return arena_adopt(memory, g_regex_replace_literal(awkward, name, -1, 0, "?", 0, NULL));
}

/* benchgate.ini refuses a section that is there twice. */
static const char *unique_title(arena *memory, const struct finding *found, GHashTable *taken)
{
    g_autofree char *full = g_strdup_printf("%s %s", found->row->subject.name, found->series->metric);
    g_autoptr(GRegex) awkward = g_regex_new("[\\p{C}\\p{Zl}\\p{Zp}\\[\\]#]", 0, 0, NULL);
    const char *plain = arena_adopt(memory, g_regex_replace_literal(awkward, full, -1, 0, "_", 0, NULL)),
               *title = plain;
    for (unsigned number = 2; !g_hash_table_add(taken, (char *)title); number++)
        title = arena_printf(memory, "%s %u", plain, number);
    return title;
}

static bool reaches(GPatternSpec *glob, const struct finding *ruled, const struct finding *other)
{
    return g_str_equal(other->series->metric, ruled->series->metric) &&
           g_pattern_spec_match_string(glob, other->series->name);
}

/* A pattern also reaches a row's namesakes, and the last rule wins, so each must suit the noisiest that it reaches. */
static void add_rule(arena *memory, const struct finding *found, struct finding *all, size_t count, GHashTable *titles)
{
    const char *pattern = pattern_for(memory, found->series->name), **lines = arena_array(memory, const char *, 4);
    g_autoptr(GPatternSpec) glob = g_pattern_spec_new(pattern);
    g_autoptr(GPtrArray) reached = g_ptr_array_new();
    double ruled = 0;
    for (struct finding *other = all; other < all + count; other++)
        if (reaches(glob, found, other)) {
            g_ptr_array_add(reached, other);
            ruled = fmax(ruled, needs_rule(other->row) ? threshold_held(other) : 0);
        }
    for (guint i = 0; i < reached->len; i++) {
        struct finding *other = reached->pdata[i];
        other->ruled = fmax(other->ruled, ruled);
    }
    lines[0] = arena_printf(memory, "[rule noisy %s]", unique_title(memory, found, titles));
    lines[1] = arena_printf(memory, "match = %s", pattern);
    lines[2] = arena_printf(memory, "metric = %s", pattern_for(memory, found->series->metric));
    lines[3] = isinf(ruled) ? "gate = false" : arena_printf(memory, "threshold = %.0f%%", 100 * ruled);
    found->row->rule = (struct benchgate_texts){4, lines};
}

static const char *threshold_advice(arena *memory, const struct benchgate_noise_row *row, double ruled)
{
    if (isnan(row->holds.value))
        return arena_printf(memory, "No useful threshold holds against a stored baseline, so %s.",
                            row->gated ? "its rule takes it out of the gate" : "it should stay out of the gate");
    if (!row->gated)
        return arena_printf(memory, "It is not gated. If it were, it could hold a threshold of %s.", row->holds.text);
    const char *effect =
        isinf(ruled) ? "takes it out of the gate" : arena_printf(memory, "sets %s", words_percent(memory, ruled).text);
    if (needs_rule(row))
        return arena_printf(memory, "It cannot hold its threshold of %s against a stored baseline, so its rule %s%s.",
                            row->threshold.text, effect,
                            ruled > row->holds.value ? ", to suit a noisier row that the rule also matches" : "");
    if (ruled > 0)
        return arena_printf(memory, "It holds its threshold of %s, but a noisier row's rule also matches it, and %s.",
                            row->threshold.text, effect);
    if (row->holds.value < row->threshold.value)
        return arena_printf(memory, "It holds its threshold of %s, and could hold %s.", row->threshold.text,
                            row->holds.text);
    return arena_printf(memory, "It holds its threshold of %s.", row->threshold.text);
}

static const char *one_job_advice(arena *memory, const struct benchgate_noise_row *row)
{
    const char *runs = row->runs_for_threshold ? arena_printf(memory, "about %zu", row->runs_for_threshold)
                                               : "an impractical number of";
    return arena_printf(memory, " With both sides in one job, as benchgate run measures them, %s takes %s runs a side.",
                        row->threshold.text, runs);
}

static const char *advice_for(arena *memory, const struct finding *found)
{
    const struct benchgate_noise_row *row = found->row;
    const char *peaks =
        found->gap > row->threshold.value
            ? arena_printf(memory, "Its runs fall into two groups, %s apart. ", words_noise(memory, found->gap).text)
            : "";
    return arena_printf(memory, "%sJobs differ by %s. %s%s", peaks, row->job_noise.text,
                        threshold_advice(memory, row, found->ruled),
                        needs_rule(row) ? one_job_advice(memory, row) : "");
}

static void advise_on_runner(arena *memory, const struct finding *findings, size_t count,
                             struct benchgate_calibration *report)
{
    size_t gated = 0, hopeless = 0, steady = 0;
    double largest = NAN;
    for (const struct finding *found = findings; found < findings + count; found++) {
        if (!found->row->gated)
            continue;
        gated++;
        hopeless += isnan(found->row->holds.value) != 0;
        steady += found->ruled == 0;
        largest = fmax(largest, found->row->holds.value);
    }
    report->holds = words_held(memory, largest);
    if (hopeless == gated) {
        report->holds_text = gated ? "Against a stored baseline, this runner can hold no useful threshold."
                                   : "No row is gated, so there is no threshold to hold.";
        return;
    }
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "Against a stored baseline, this runner can hold a threshold of %s on every gated row",
                    report->holds.text);
    if (hopeless > 0)
        g_string_append_printf(text, " but %zu, where no useful threshold holds", hopeless);
    if (steady > 0 && steady + hopeless < gated)
        g_string_append_printf(text, ". With the rules, %zu steady row%s can keep the present threshold", steady,
                               plural(steady));
    report->holds_text = arena_printf(memory, "%s.", text->str);
}

static const char *rules_lead(arena *memory, size_t rules, size_t ungating)
{
    const char *effect = ungating == 0       ? "raise the thresholds that this runner cannot hold"
                         : ungating == rules ? "stop gating the rows that can hold no threshold"
                                             : "raise the thresholds that this runner cannot hold, and stop gating "
                                               "the rows that can hold none";
    return rules ? arena_printf(memory, "To %s, paste these rules at the end of benchgate.ini:", effect) : NULL;
}

void calibration_advise(arena *memory, struct finding *findings, size_t count, struct benchgate_calibration *report)
{
    g_autoptr(GHashTable) titles = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < count; i++)
        if (needs_rule(findings[i].row))
            add_rule(memory, &findings[i], findings, count, titles);

    size_t ungating = 0;
    for (const struct finding *found = findings; found < findings + count; found++) {
        ungating += needs_rule(found->row) && isinf(found->ruled);
        found->row->holds = words_held(memory, threshold_held(found));
        found->row->advice = advice_for(memory, found);
    }
    report->rules_lead = rules_lead(memory, g_hash_table_size(titles), ungating);
    advise_on_runner(memory, findings, count, report);
}
