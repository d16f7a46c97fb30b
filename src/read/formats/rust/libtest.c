/* The text of cargo bench: Rust's own harness, and those that imitate it. Each line sums up one process. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/number.h"
#include "base/text.h"
#include "read/formats/rust/cargo_log.h"

/* libtest's spread is the range of its samples from the 5th to the 95th percentile; criterion's is a deviation. */
#define DEVIATIONS_IN_RANGE 3.29

struct reader {
    const struct input *in;
    results *out, *file; /* of the current process, and of those before it */
    programs *seen;
    const char *target;  /* the test binary and its source, if cargo's stderr was kept */
    const char *awaited; /* the last name; output can push its result onto a later line */
    struct series *panicked;
    size_t tests_left; /* of those that "running N tests" announced */
    bool is_running;   /* nothing followed `awaited` on its line */
    bool is_libtest, has_failure;
};

static bool is_claiming_line(const char *line)
{
    if (text_after(line, "test result: FAILED"))
        return true;
    const char *end = strchrnul(line, '\n');
    return (text_after(line, "test ") || text_after(line, "bench: ")) &&
           memmem(line, (size_t)(end - line), "bench: ", strlen("bench: ")) &&
           memmem(line, (size_t)(end - line), "(+/- ", strlen("(+/- "));
}

static bool is_cargo_failure(const char *line)
{
    return text_after(line, "error: bench failed");
}

/* cargo reports the failure of any harness in the same words. */
static bool claims(const char *text)
{
    return any_line(text, is_claiming_line) ||
           (any_line(text, is_cargo_failure) && !format_criterion_text.claims_text(text) &&
            !format_divan.claims_text(text) && !format_gungraun.claims_text(text));
}

static struct decimal grouped_number(const GMatchInfo *match, int group)
{
    g_autofree char *text = g_match_info_fetch(match, group);
    g_autoptr(GString) plain = g_string_new(text);
    g_string_replace(plain, ",", "", 0);
    struct decimal number;
    return decimal_parse(plain->str, &number) ? number : (struct decimal){NAN, 0};
}

static bool end_process(struct reader *reader, GError **error)
{
    g_autoptr(results) ended = reader->out;
    reader->out = results_new();
    reader->panicked = NULL;
    /* Where cargo named the program, namesakes are told apart already. */
    return reader->target ? results_absorb(reader->file, ended, error)
                          : programs_absorb(reader->seen, reader->file, ended, error);
}

static bool read_result(struct reader *reader, const GRegex *pattern, const char *text, GError **error)
{
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(pattern, text, 0, &match))
        return refuse(error, "the result of %s is damaged or cut short", reader->awaited);
    g_autofree char *spelled = g_match_info_fetch(match, 2);
    struct unit unit = unit_with_options(reader->in, spelled);
    struct decimal value = grouped_number(match, 1), rate = grouped_number(match, 4);
    struct summary stated = summary_of_value(value.value);
    stated.deviation = grouped_number(match, 3).value / (reader->is_libtest ? DEVIATIONS_IN_RANGE : 1);
    if (results_find(reader->out, reader->awaited, reader->target, unit.metric) && !end_process(reader, error))
        return false;
    struct series *series = results_get(reader->out, reader->awaited, reader->target, NULL, unit);
    if (g_str_equal(unit.name, "s"))
        series_see_tick(series, value.tick * unit.scale);
    if (!isnan(rate.value) && g_str_equal(unit.name, "s")) {
        struct unit megabytes = unit_parse("MB/s");
        struct series *throughput = results_get(reader->out, reader->awaited, reader->target, NULL, megabytes);
        throughput->secondary = true;
        series_add_summary(throughput, summary_of_value(rate.value * megabytes.scale));
    }
    reader->awaited = NULL;
    return add_summary(series, stated, unit.scale, "pass several files a side; no flag makes libtest keep samples",
                       error);
}

static void forget_binary(struct reader *reader)
{
    reader->tests_left = 0;
    reader->awaited = NULL;
}

static bool check_finished(const struct reader *reader, GError **error)
{
    if (reader->awaited && reader->is_running)
        return refuse(error, "the result of %s is damaged or cut short", reader->awaited);
    return reader->tests_left == 0 || refuse(error, "the output is cut short: %zu announced test%s did not report",
                                             reader->tests_left, plural(reader->tests_left));
}

static void read_failure_report(struct reader *reader, char *line)
{
    char *end = strstr(line, " stdout ----");
    if (text_after(line, "---- ") && end && end > line + strlen("----")) {
        *end = '\0';
        reader->panicked = results_find(reader->out, line + strlen("---- "), reader->target, METRIC_TIME);
    } else if (reader->panicked && *line && !(strstr(line, "panicked at") && g_str_has_suffix(line, ":"))) {
        text_replace(&reader->panicked->cause, line);
        reader->panicked = NULL;
    } else if (text_after(line, "error: could not compile") ||
               (text_after(line, "error: bench failed") && !reader->has_failure)) {
        remark(reader->out->problems, "cargo: %s", line);
        forget_binary(reader);
    }
}

/* The N of "running N tests", or -1. */
static long announced_tests(const char *line)
{
    const char *count = text_after(line, "running ");
    char *rest;
    long tests = count && g_ascii_isdigit(*count) ? strtol(count, &rest, 10) : -1;
    return tests >= 0 && (g_str_equal(rest, " tests") || g_str_equal(rest, " test")) ? tests : -1;
}

static char *dots_after_name(char *line)
{
    return text_after(line, "test ") ? strstr(line + strlen("test "), " ...") : NULL;
}

/* Moves `*line` on to the part that may hold an outcome. */
static bool read_heading(struct reader *reader, char **line, GError **error)
{
    char *dots = dots_after_name(*line);
    long tests = announced_tests(*line);
    if (dots) {
        *dots = '\0';
        reader->awaited = g_strstrip(*line + strlen("test "));
        reader->tests_left -= reader->tests_left > 0;
        *line = g_strchug(dots + strlen(" ..."));
        reader->is_running = text_after("bench:", *line) || dots_after_name(*line);
        return !dots_after_name(*line) || check_finished(reader, error); /* the next process took over the line */
    }
    if (tests >= 0) {
        if (!check_finished(reader, error) || !end_process(reader, error))
            return false;
        reader->tests_left = (size_t)tests;
        reader->is_libtest = tests > 0;
    } else if (text_after(*line, "test result: ")) {
        forget_binary(reader);
    } else if (cargo_starts_program(*line)) {
        reader->target = cargo_target_of(*line);
        reader->is_libtest = false;
    }
    return true;
}

static bool read_line(struct reader *reader, const GRegex *pattern, char *line, GError **error)
{
    if (!read_heading(reader, &line, error))
        return false;
    if (reader->awaited && (text_after(line, "bench:") || strstr(line, "ns/iter")))
        return read_result(reader, pattern, line, error);
    if (strstr(line, "bench: ") && g_regex_match(pattern, line, 0, NULL))
        return refuse(error, "this result has lost its benchmark's name");
    if (reader->awaited && g_str_equal(line, "FAILED")) {
        results_mark(reader->out, reader->awaited, reader->target, SERIES_FAILED, "it panicked");
        reader->has_failure = true;
    }
    /* Under cargo bench every ordinary test is "ignored", so that word marks no skipped benchmark. */
    if (text_is_one_of(line, "FAILED ok") || text_after(line, "ignored"))
        reader->awaited = NULL;
    read_failure_report(reader, line);
    return true;
}

static bool read_libtest(const struct input *in, results *out, GError **error)
{
    g_autoptr(GRegex) pattern =
        g_regex_new("bench: +([0-9,.]+) (\\S+) \\(\\+/- ([0-9,.]+)\\)(?: = ([0-9,.]+) MB/s)?", 0, 0, NULL);
    g_autoptr(programs) seen = programs_new();
    struct reader reader = {.in = in, .out = results_new(), .file = out, .seen = seen};
    char *cursor = in->content->text->str;
    size_t number = 0;
    bool read = true;
    for (char *line; read && (line = text_next_line(&cursor)); number++)
        read = read_line(&reader, pattern, g_strstrip(line), error);
    read = read && check_finished(&reader, error) && end_process(&reader, error);
    results_free(reader.out);
    for (guint i = 0; read && !reader.target && i < out->series->len; i++)
        read = programs_check_pooled(results_at(out, i), error);
    if (read)
        return true;
    g_prefix_error(error, "%s:%zu: ", in->path, number);
    return false;
}

const struct format format_libtest = {"libtest", .claims_text = claims, .read_text = read_libtest};
