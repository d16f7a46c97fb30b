#include "read/formats/load/load_test.h"

/* Beyond this, one slow moment decides the figure, so it gates only when a rule asks. */
#define HIGHEST_GATED_PERCENTILE 99
/* In percent of all attempts. */
#define STRAY_FAILURES 0.1

struct series *add_percentile(results *out, const struct series *centre, double percent, double value)
{
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    g_autofree char *metric = g_strconcat("p", g_ascii_formatd(digits, sizeof digits, "%g", percent), NULL);
    struct series *series = results_get(out, centre->name, centre->qualifiers, metric, series_unit(centre));
    series->secondary = centre->secondary || percent > HIGHEST_GATED_PERCENTILE;
    series_add_summary(series, summary_of_value(value));
    return series;
}

void state_centre(struct series *series, bool is_median)
{
    g_free(series->workload);
    series->workload = g_strdup(is_median ? "median" : "mean");
}

static double failed_percent(struct failures failures)
{
    return failures.count > 0 ? 100 * failures.count / MAX(failures.count, failures.attempts) : 0;
}

void add_failure_row(results *out, const char *name, const char *qualifiers, struct failures failures)
{
    struct unit percent = unit_parse("%");
    percent.better = BETTER_LOWER;
    struct series *series = results_get(out, name, qualifiers, "failures", percent);
    series->secondary = false;
    series->floor = STRAY_FAILURES;
    series_add_summary(series, summary_of_value(failed_percent(failures)));
}

void fail_every_row(results *test, const char *cause)
{
    for (guint i = 0; i < test->series->len; i++)
        series_mark(results_at(test, i), SERIES_FAILED, cause);
}

void fail_if_too_many(results *test, struct failures failures, double most)
{
    if (failed_percent(failures) <= most)
        return;
    g_autofree char *cause = g_strdup_printf("%.0f of %.0f %s, which is more than %.0f%%", failures.count,
                                             MAX(failures.count, failures.attempts), failures.what, most);
    fail_every_row(test, cause);
}
