/* The text of wrk and wrk2. Each block from "Running" to "Requests/sec" is one run. */
#include <math.h>
#include <string.h>

#include "base/number.h"
#include "base/text.h"
#include "read/formats/load/load_test.h"
#include "read/programs.h"

enum { MOST_PERCENTILES = 16 };

struct block {
    const char *url; /* NULL between blocks */
    double threads, connections;
    struct decimal mean, median; /* in seconds */
    struct {
        double percent;
        struct decimal time;
    } percentiles[MOST_PERCENTILES];
    size_t percentile_count;
    unsigned distributions;
    bool has_latency;
    double replies, unanswered, bad_replies;
};

static const char *after_heading(const char *line)
{
    const char *duration = text_after(line, "Running ");
    return duration && g_ascii_isdigit(*duration) ? text_after(duration + strcspn(duration, " \n"), " test @ ") : NULL;
}

static bool is_heading(const char *line)
{
    return after_heading(line) != NULL;
}

/* autocannon prints the same heading, but has no threads. */
static bool claims(const char *text)
{
    return strstr(text, " threads and ") && any_line(text, is_heading);
}

/* Reads `label` and the number after it. Returns the rest, or NULL; `text` may be NULL. */
static const char *scan_after(const char *text, const char *label, struct decimal *number)
{
    const char *rest = text ? text_after(text, label) : NULL;
    rest = rest ? rest + strspn(rest, " \t") : NULL;
    return rest && g_ascii_isdigit(*rest) ? decimal_scan(rest, number) : NULL;
}

static bool scan_time(const char *text, const char *label, struct decimal *time)
{
    const char *rest = scan_after(text, label, time);
    g_autofree char *suffix = rest ? g_strndup(rest, strcspn(rest, " \t")) : NULL;
    if (!suffix || !text_is_one_of(suffix, "us ms s m h"))
        return false;
    double scale = unit_parse(g_str_equal(suffix, "m") ? "min" : suffix).scale;
    *time = (struct decimal){time->value * scale, time->tick * scale};
    return true;
}

static bool read_socket_errors(struct block *block, const char *line)
{
    struct decimal connect, read, write, timeout;
    const char *rest = scan_after(scan_after(line, "Socket errors: connect", &connect), ", read", &read);
    if (!scan_after(scan_after(rest, ", write", &write), ", timeout", &timeout))
        return false;
    block->unanswered = connect.value + read.value + write.value;
    block->bad_replies += timeout.value; /* a late reply is among the requests, but not in the latency */
    return true;
}

static bool read_percentile(struct block *block, double percent, const char *text)
{
    struct decimal time;
    if (!scan_time(text, "%", &time))
        return false;
    if (percent == 50) {
        block->median = time;
    } else if (percent < 100 && block->percentile_count < MOST_PERCENTILES) {
        block->percentiles[block->percentile_count].percent = percent;
        block->percentiles[block->percentile_count++].time = time;
    }
    return true;
}

/* False if the line is one of wrk's, but damaged. */
static bool read_figure(struct block *block, const char *line)
{
    struct decimal number, connections;
    const char *rest = scan_after(line, "", &number);
    if (scan_after(rest, " threads and", &connections)) {
        block->threads = number.value;
        block->connections = connections.value;
    } else if (rest && text_after(rest, " requests in ")) {
        block->replies = number.value;
    } else if (rest && *rest == '%' && block->distributions == 1 && isnan(block->replies)) {
        return read_percentile(block, number.value, rest);
    } else if (text_after(line, "Latency Distribution")) {
        block->distributions++; /* wrk2's second one is not corrected for requests that were held up */
    } else if (text_after(line, "Latency") && !block->has_latency) {
        block->has_latency = true;
        return scan_time(line, "Latency", &block->mean) || strstr(line, "nan");
    } else if (text_after(line, "Socket errors")) {
        return read_socket_errors(block, line);
    } else if (text_after(line, "Non-2xx")) {
        if (!scan_after(line, "Non-2xx or 3xx responses:", &number))
            return false;
        block->bad_replies += number.value;
    }
    return true;
}

static void add_latency(const struct block *block, const char *load, results *test)
{
    struct series *time = results_get(test, block->url, load, METRIC_TIME, unit_parse("s"));
    bool has_median = block->median.value > 0;
    if (!has_median && block->mean.value == 0) {
        series_mark(time, SERIES_SKIPPED, "wrk recorded no latency");
        return;
    }
    struct summary stated = {has_median ? block->median.value : NAN, block->mean.value, NAN, NAN};
    add_summary(time, stated, 1, LOAD_TEST_HINT, NULL);
    state_centre(time, has_median);
    series_see_tick(time, has_median ? block->median.tick : block->mean.tick);
    for (size_t i = 0; i < block->percentile_count; i++) {
        struct decimal stated_time = block->percentiles[i].time;
        if (stated_time.value > 0) /* with pipelining, wrk prints 0 for those that it cannot tell */
            series_see_tick(add_percentile(test, time, block->percentiles[i].percent, stated_time.value),
                            stated_time.tick);
    }
}

static bool end_block(const struct block *block, const char *line, programs *seen, results *out, GError **error)
{
    struct decimal rate;
    if (!block->url)
        return refuse(error, "this result has lost the line \"Running ... test @ URL\"");
    if (!scan_after(line, "Requests/sec:", &rate) || rate.tick > 0.05 || !block->has_latency || isnan(block->replies))
        return refuse(error, "the result for %s is damaged or cut short", block->url);
    g_autoptr(results) test = results_new();
    g_autofree char *load = g_strdup_printf("threads=%.0f\tconnections=%.0f", block->threads, block->connections);
    add_latency(block, load, test);
    series_add_summary(results_get(test, block->url, load, NULL, unit_parse("req/s")), summary_of_value(rate.value));
    struct failures failures = {"requests failed", block->unanswered + block->bad_replies,
                                block->unanswered + block->replies};
    add_failure_row(test, block->url, load, failures);
    if (block->replies == 0)
        fail_every_row(test, "no request was answered");
    fail_if_too_many(test, failures, MOST_FAILURES);
    return programs_absorb(seen, out, test, error);
}

static bool check_closed(const struct block *block, GError **error)
{
    return !block->url || refuse(error, "the result for %s is cut short: it has no line \"Requests/sec\"", block->url);
}

static bool read_line(struct block *block, const char *line, programs *seen, results *out, GError **error)
{
    if (is_heading(line)) {
        if (!check_closed(block, error))
            return false;
        *block = (struct block){.url = after_heading(line), .replies = NAN};
    } else if (text_after(line, "Requests/sec:")) {
        if (!end_block(block, line, seen, out, error))
            return false;
        block->url = NULL;
    } else if (text_after(line, "unable to connect to ") || text_after(line, "unable to resolve ")) {
        remark(out->problems, "wrk: %s", line);
    } else if (block->url && !read_figure(block, line)) {
        return refuse(error, "the result for %s is damaged or cut short", block->url);
    }
    return true;
}

static bool read_wrk(const struct input *in, results *out, GError **error)
{
    struct block block = {0};
    g_autoptr(programs) seen = programs_new();
    char *cursor = in->content->text->str;
    size_t number = 0;
    bool read = true;
    for (char *line; read && (line = text_next_line(&cursor)); number++)
        read = read_line(&block, g_strstrip(line), seen, out, error);
    if (read && check_closed(&block, error))
        return true;
    g_prefix_error(error, "%s:%zu: ", in->path, number);
    return false;
}

const struct format format_wrk = {"wrk", .claims_text = claims, .read_text = read_wrk};
