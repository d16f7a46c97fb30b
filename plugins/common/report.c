#include "common/report.h"

#include <math.h>

#include "base/text.h"

#define SMALLEST_DRAWN_THRESHOLD 0.001

bool emit(const struct benchgate_host *host, GString *text)
{
    host->write(host, text->str, text->len);
    g_string_free(text, TRUE);
    return true;
}

const char *pairs_get(struct benchgate_pairs pairs, const char *key)
{
    for (size_t i = 0; i < pairs.count; i++)
        if (g_str_equal(pairs.keys[i], key))
            return pairs.values[i];
    return NULL;
}

bool option_count(const struct benchgate_host *host, const char *key, unsigned least, unsigned most, unsigned *out)
{
    guint64 value;
    if (g_ascii_string_to_unsigned(host->option(host, key), 10, least, most, &value, NULL)) {
        *out = (unsigned)value;
        return true;
    }
    g_autofree char *message = g_strdup_printf("%s must be a whole number from %u to %u", key, least, most);
    host->fail(host, message);
    return false;
}

bool option_check_choice(const struct benchgate_host *host, const char *key, const char *choices)
{
    g_autofree char *message = g_strdup_printf("%s must be one of: %s", key, choices);
    return text_is_one_of(host->option(host, key), choices) || host->fail(host, message);
}

const char *section_title(enum benchgate_section section)
{
    static const char *const titles[] = {"Regressions",  "Failures",  "Suspects", "Improvements", "Not compared",
                                         "Inconclusive", "Unchanged", "Memory",   "Not gated"};
    return section < G_N_ELEMENTS(titles) ? titles[section] : "Other";
}

bool metric_is_implied(const struct benchgate_subject *subject)
{
    return text_is_one_of(subject->metric, "time value");
}

const char *value_text(const struct benchgate_measurement *measurement)
{
    return measurement ? measurement->shown.text : "–";
}

bool shows_estimates(const struct benchgate_comparison *report)
{
    for (size_t i = 0; i < report->row_count; i++) {
        const struct benchgate_measurement *candidate = report->rows[i]->candidate;
        if (candidate && !g_str_equal(candidate->shown.text, candidate->value.text))
            return true;
    }
    return false;
}

bool row_was_compared(const struct benchgate_row *row)
{
    return *row->interval_text;
}

struct benchgate_texts row_causes(const struct benchgate_row *row)
{
    return row->explanation ? row->explanation->sentences : (struct benchgate_texts){0};
}

char *means_text(const struct benchgate_comparison *report)
{
    if (report->mean_count == 0)
        return NULL;
    GString *text = g_string_new("Geometric mean:");
    for (size_t i = 0; i < report->mean_count; i++)
        g_string_append_printf(text, "%s %s %s (%zu rows)", i ? "," : "", report->means[i]->metric,
                               report->means[i]->change.text, report->means[i]->row_count);
    return g_string_free(g_string_append_c(text, '.'), FALSE);
}

bool is_plain_url(const char *url)
{
    return url && g_regex_match_simple("^https?://[A-Za-z0-9._~:/?#%=+-]{1,500}$", url, G_REGEX_DOLLAR_ENDONLY, 0);
}

char *subject_text(const struct benchgate_subject *subject)
{
    return metric_is_implied(subject) ? g_strdup(subject->title)
                                      : g_strdup_printf("%s (%s)", subject->title, subject->metric);
}

char *row_sentence(const struct benchgate_row *row)
{
    if (!row_was_compared(row))
        return g_strdup_printf("%s: %s", row->verdict_text, row->notes.count ? row->notes.items[0] : "not compared");
    bool has_bound = row->accepted || row->past_limit;
    return g_strdup_printf("%s: %s %s (%s), %s → %s; threshold %s; %zu and %zu runs%s%s", row->verdict_text,
                           row->subject.metric, row->change.text, row->interval_text, row->base->shown.text,
                           row->candidate->shown.text, row->threshold.text, row->base->runs, row->candidate->runs,
                           has_bound ? "; " : "", has_bound ? row->notes.items[0] : "");
}

bool has_open_questions(const struct benchgate_comparison *report)
{
    return report->problems.count > 0 || report->warnings.count > 0 ||
           (report->row_count > 0 && report->ranked[0]->section <= BENCHGATE_SECTION_SUSPECTS);
}

double axis_position(double worse_by, double threshold)
{
    return asinh(log(worse_by) / log1p(fmax(threshold, SMALLEST_DRAWN_THRESHOLD))) / asinh(1);
}
