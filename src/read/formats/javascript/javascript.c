#include "read/formats/javascript/javascript.h"

double deviation_from_margin(double mean, double percent, double count)
{
    /* Beyond this many samples, Student's quantile no longer changes. */
    const double many = 1e4;
    return count >= 2 ? mean * percent / 100 * sqrt(count) / gsl_cdf_tdist_Pinv(0.975, MIN(count, many) - 1) : NAN;
}

double deviation_from_quartile(double median, double quartile, double otherwise)
{
    return quartile > median ? 2 * (quartile - median) / NORMAL_IQR : otherwise;
}

bool add_tinybench_result(struct series *time, const json_t *result, const char *hint, GError **error)
{
    const json_t *stats = json_at(result, "latency") ? json_at(result, "latency") : result;
    if (json_array_size(json_at(stats, "samples")) > 0)
        return add_samples(time, json_at(stats, "samples"), 1e-3, error);
    double median = json_number_at(stats, json_at(stats, "p50") ? "p50" : "median");
    /* A call that is shorter than the clock's tick mostly measures as 0, and only the mean tells its time. */
    if (median == 0)
        median = NAN;
    double stated = json_number_at(stats, "sd");
    double deviation = deviation_from_quartile(median, json_number_at(stats, "p75"), stated > 0 ? stated : NAN);
    return add_summary(time,
                       (struct summary){median, json_number_at(stats, "mean"), json_number_at(stats, "min"), deviation},
                       1e-3, hint, error);
}

struct series *new_time_series(results *out, const char *name, const char *qualifiers)
{
    g_autofree char *repeat = qualifier_for_repeat(out, name, qualifiers, METRIC_TIME);
    return results_get(out, name, repeat, METRIC_TIME, unit_parse("s"));
}

bool mark_thrown(struct series *series, const json_t *thrown)
{
    const char *message = json_is_string(thrown) ? json_string_value(thrown) : json_text_at(thrown, "message");
    g_autofree char *first_line = message && *message ? g_strndup(message, strcspn(message, "\n")) : NULL;
    series_mark(series, SERIES_FAILED, first_line ? first_line : "it threw an error");
    return true;
}

const char *file_name_in(const char *path)
{
    const char *name = path ? path : "";
    for (const char *separator; (separator = strpbrk(name, "/\\"));)
        name = separator + 1;
    return name;
}
