/* k6's end-of-test summary: --summary-export, handleSummary's data, or the machine-readable layout. It is one run. */
#include <math.h>
#include <string.h>

#include "base/number.h"
#include "base/text.h"
#include "read/formats/load/load_test.h"

/* In percent, where the script has a threshold of its own for the failures and that was met. */
#define MOST_EXPECTED_FAILURES 10.0

#define MAIN_TIMES "http_req_duration iteration_duration group_duration grpc_req_duration"
#define OTHER_TIMES                                                                                                    \
    "http_req_blocked http_req_connecting http_req_tls_handshaking http_req_sending http_req_waiting "                 \
    "http_req_receiving ws_connecting ws_session_duration ws_ping"

struct test {
    const struct input *in;
    const json_t *metrics; /* by name */
    double seconds;        /* stated only by the layout that leaves out the rates */
    results *out;
};

static bool claims(const json_t *document)
{
    const json_t *metrics_by_name = json_at(document, "metrics");
    if (json_at(document, "metadata.k6Version"))
        return json_is_array(json_at(document, "results.metrics"));
    return json_is_object(metrics_by_name) &&
           (json_at(document, "root_group") || json_at(metrics_by_name, "iteration_duration"));
}

static json_t *index_metrics(const json_t *document)
{
    if (json_is_object(json_at(document, "metrics")))
        return json_incref(json_at(document, "metrics"));
    static const char *const lists[] = {"results.metrics", "results.checks.metrics"};
    json_t *by_name = json_object(), *metric;
    size_t i;
    for (size_t list = 0; list < G_N_ELEMENTS(lists); list++)
        json_array_foreach (json_at(document, lists[list]), i, metric)
            if (json_text_at(metric, "name"))
                json_object_set(by_name, json_text_at(metric, "name"), metric);
    return by_name;
}

static json_t *values_of(const json_t *metric)
{
    return json_at(metric, "values") ? json_at(metric, "values") : (json_t *)metric;
}

/* The number in "p(95)" or "p95", else NAN. */
static double percent_in(const char *key)
{
    struct decimal number;
    const char *rest = *key == 'p' ? decimal_scan(key + 1 + (key[1] == '('), &number) : NULL;
    return rest && (!*rest || g_str_equal(rest, ")")) ? number.value : NAN;
}

static bool is_trend(const json_t *metric)
{
    const char *key;
    json_t *value;
    json_object_foreach (values_of(metric), key, value)
        if (text_is_one_of(key, "avg med") || !isnan(percent_in(key)))
            return true;
    return g_strcmp0(json_text_at(metric, "type"), "trend") == 0;
}

static struct series *series_for_trend(const struct test *test, const char *name, const json_t *metric, double *scale)
{
    g_autofree char *untagged = g_strndup(name, strcspn(name, "{"));
    const char *contains = json_text_at(metric, "contains");
    bool is_time = contains ? g_str_equal(contains, "time")
                            : text_is_one_of(untagged, MAIN_TIMES " " OTHER_TIMES) ||
                                  text_after(name, "browser_http_req_duration");
    struct unit unit = is_time ? unit_parse("ms") : unit_with_options(test->in, NULL);
    struct series *series = results_get(test->out, name, test->in->stem, NULL, unit);
    series->secondary =
        !unit_is_known(unit) || text_is_one_of(untagged, OTHER_TIMES) || strstr(name, "{expected_response:true}");
    if (!contains && !unit_is_known(unit))
        remark(test->out->notes, "k6's --summary-export does not say which of a script's own trends are times, so "
                                 "they do not gate; add --unit ms, or save the data of handleSummary");
    *scale = unit.scale;
    return series;
}

static bool add_percentiles(results *out, const struct series *centre, json_t *values, double scale, GError **error)
{
    const char *key;
    json_t *value;
    json_object_foreach (values, key, value) {
        double percent = percent_in(key);
        if (isnan(percent) || percent == 50)
            continue;
        if (!json_is_number(value))
            return refuse(error, "%s of \"%s\" is not a number", key, centre->name);
        add_percentile(out, centre, percent, json_number_value(value) * scale);
    }
    return true;
}

static bool read_trend(const struct test *test, const char *name, const json_t *metric, GError **error)
{
    double scale;
    struct series *series = series_for_trend(test, name, metric, &scale);
    json_t *values = values_of(metric);
    const char *median = json_at(values, "med") ? "med" : "p(50)";
    struct summary stated = {json_number_at(values, median), json_number_at(values, "avg"), NAN, NAN};
    /* A threshold makes k6 list a trend that got no value, with zeros throughout. */
    if (!series->secondary && unit_is_timed(series->unit) && json_number_at(values, "max") == 0) {
        series_mark(series, SERIES_SKIPPED, "k6 recorded no time for it");
        return true;
    }
    if (!json_at(values, median) && !json_at(values, "avg"))
        series_mark(series, SERIES_SKIPPED, "k6's --summary-trend-stats has neither med nor avg");
    else if (!add_summary(series, stated, scale, LOAD_TEST_HINT, error))
        return false;
    state_centre(series, !isnan(stated.median));
    return add_percentiles(test->out, series, values, scale, error);
}

static bool read_rate(const struct test *test, const char *name, const json_t *values, GError **error)
{
    double rate = json_at(values, "rate") || !(test->seconds > 0) ? json_number_at(values, "rate")
                                                                  : json_number_at(values, "count") / test->seconds;
    struct series *series = results_get(test->out, name, test->in->stem, NULL, unit_parse("ops/s"));
    return add_summary(series, summary_of_value(rate), 1, LOAD_TEST_HINT, error);
}

/* --summary-export writes true for a threshold that was broken. */
static const char *broken_threshold(const json_t *metric)
{
    const char *condition;
    json_t *outcome;
    json_object_foreach (json_at(metric, "thresholds"), condition, outcome)
        if (json_is_true(outcome) || json_is_false(json_at(outcome, "ok")))
            return condition;
    return NULL;
}

/* A ratio calls the times that it was true "passes", even where that means a failed request. */
static struct failures failures_in(const json_t *values, const char *what, bool true_is_failure)
{
    double hits = json_number_at(values, json_at(values, "matches") ? "matches" : "passes");
    double total = json_at(values, "total") ? json_number_at(values, "total") : hits + json_number_at(values, "fails");
    return (struct failures){what, true_is_failure ? hits : total - hits, total};
}

static bool read_failures(const struct test *test, GError **error)
{
    static const struct {
        const char *metric, *row, *what;
        bool true_is_failure;
    } ratios[] = {
        {"http_req_failed", "http_req_failed", "requests failed", true},
        {"browser_http_req_failed", "browser_http_req_failed", "requests failed", true},
        {"checks", "checks", "checks failed", false},
        {"checks_succeeded", "checks", "checks failed", false},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(ratios); i++) {
        const json_t *metric = json_at(test->metrics, ratios[i].metric);
        if (!metric)
            continue;
        struct failures failures = failures_in(values_of(metric), ratios[i].what, ratios[i].true_is_failure);
        if (isnan(failures.attempts) || isnan(failures.count))
            return refuse(error, "\"%s\" does not say how many %s", ratios[i].metric, ratios[i].what);
        bool are_expected = json_object_size(json_at(metric, "thresholds")) > 0 && !broken_threshold(metric);
        add_failure_row(test->out, ratios[i].row, test->in->stem, failures);
        fail_if_too_many(test->out, failures, are_expected ? MOST_EXPECTED_FAILURES : MOST_FAILURES);
    }
    return true;
}

/* A limit on a time is the script's own budget. Any other says that the test did not go as it should. */
static void read_thresholds(const struct test *test)
{
    g_autofree char *cause = NULL;
    const char *name;
    json_t *metric;
    json_object_foreach ((json_t *)test->metrics, name, metric) {
        const char *condition = broken_threshold(metric);
        if (condition && is_trend(metric))
            remark(test->out->warnings, "k6's threshold %s on %s was broken.", condition, name);
        else if (condition && !cause)
            cause = g_strdup_printf("k6's threshold %s on %s was broken", condition, name);
    }
    if (cause)
        fail_every_row(test->out, cause);
}

static bool read_k6(const struct input *in, const json_t *document, results *out, GError **error)
{
    g_autoptr(json_t) by_name = index_metrics(document);
    const struct test test = {in, by_name, json_number_at(document, "config.duration"), out};
    describe_product(out, CONTEXT_TOOL, "k6", json_text_at(document, "metadata.k6Version"));
    const char *name;
    json_t *metric;
    json_object_foreach (by_name, name, metric) {
        if (is_trend(metric) && !read_trend(&test, name, metric, error))
            return false;
        if (text_is_one_of(name, "http_reqs iterations") && !read_rate(&test, name, values_of(metric), error))
            return false;
    }
    if (!read_failures(&test, error))
        return false;
    read_thresholds(&test);
    return true;
}

const struct format format_k6 = {"k6", .claims_json = claims, .read_json = read_k6};
