#include "harness/catch2_cases.h"

#include <string.h>

#include "base/files.h"
#include "base/limits.h"
#include "base/text.h"

#define HIDING_TAG "\"[^\"\\n]*\\[(\\.|!hide)"

GArray *catch2_cases_from_lines(arena *memory, char *text)
{
    GArray *cases = g_array_new(FALSE, FALSE, sizeof(struct test_case));
    /* A name that starts with # is printed in quotes. */
    g_autoptr(GRegex) pattern = g_regex_new("^(?|\"(#.*)\"|(.*))\\t@(.*):(\\d+)$", G_REGEX_RAW, 0, NULL);
    for (const char *line; (line = text_next_line(&text));) {
        g_autoptr(GMatchInfo) match = NULL;
        if (!g_regex_match(pattern, line, 0, &match))
            continue;
        g_autofree char *number = g_match_info_fetch(match, 3);
        struct test_case found = {arena_adopt(memory, g_strstrip(g_match_info_fetch(match, 1))),
                                  arena_adopt(memory, g_match_info_fetch(match, 2)),
                                  (unsigned)g_ascii_strtoull(number, NULL, 10)};
        g_array_append_val(cases, found);
    }
    return cases;
}

struct reader {
    arena *memory;
    GArray *cases, *benchmarks;
    guint kept_benchmarks; /* those of the test cases that have ended */
    double iterations;     /* in each sample of the open benchmark */
};

#define last_of(array, type) ((array)->len ? &g_array_index(array, type, (array)->len - 1) : NULL)

static void parse(const GMarkupParser *parser, const char *xml, struct reader *reader)
{
    g_autoptr(GMarkupParseContext) context = g_markup_parse_context_new(parser, 0, reader, NULL);
    g_markup_parse_context_parse(context, xml, -1, NULL);
}

static void read_listed_text(GMarkupParseContext *context, const char *text, gsize length, void *data,
                             G_GNUC_UNUSED GError **error)
{
    struct reader *reader = data;
    const char *element = g_markup_parse_context_get_element(context);
    if (!text_is_one_of(element, "Name File Line"))
        return;
    char *value = arena_adopt(reader->memory, g_strndup(text, length));
    if (g_str_equal(element, "Name"))
        g_array_append_vals(reader->cases, &(struct test_case){g_strstrip(value), .file = ""}, 1);
    struct test_case *open = last_of(reader->cases, struct test_case);
    if (open && g_str_equal(element, "File"))
        open->file = value;
    if (open && g_str_equal(element, "Line"))
        open->line = (unsigned)g_ascii_strtoull(value, NULL, 10);
}

GArray *catch2_cases_from_xml(arena *memory, const char *text)
{
    struct reader reader = {memory, .cases = g_array_new(FALSE, FALSE, sizeof(struct test_case))};
    const char *start = strstr(text, "<MatchingTests");
    parse(&(const GMarkupParser){.text = read_listed_text}, start ? start : "", &reader);
    return reader.cases;
}

static const char *start_of_line(const char *text, unsigned line)
{
    for (; line > 1 && *text; text++)
        line -= *text == '\n';
    return text;
}

static unsigned line_of_next_case(const GArray *cases, const struct test_case *which)
{
    unsigned next = G_MAXUINT;
    for (guint i = 0; i < cases->len; i++) {
        const struct test_case *other = &g_array_index(cases, struct test_case, i);
        if (other->line > which->line && other->line < next && g_str_equal(other->file, which->file))
            next = other->line;
    }
    return next;
}

static bool matches(const char *pattern, const char *text)
{
    return g_regex_match_simple(pattern, text, G_REGEX_MULTILINE | G_REGEX_RAW, 0);
}

enum suspicion catch2_suspect(const GArray *cases, const struct test_case *which, const char *directory)
{
    g_autofree char *path = g_canonicalize_filename(which->file, directory);
    g_autoptr(GString) source = file_read(path, MAX_FILE_BYTES, false, NULL);
    if (!source)
        return NAMES_BENCHMARKS;
    const char *start = start_of_line(source->str, which->line);
    const char *end = start_of_line(source->str, line_of_next_case(cases, which));
    g_autofree char *own_lines = g_strndup(start, (size_t)(end - start));
    if (matches("(?i)bench", own_lines))
        return NAMES_BENCHMARKS;
    /* A test case is hidden for a reason: it is slow, or fails, or does harm. */
    return matches(CATCH2_BENCHMARK_MACRO, source->str) && !matches(HIDING_TAG, own_lines) ? BESIDE_BENCHMARKS
                                                                                           : NO_BENCHMARKS;
}

static const char *attribute(const char **names, const char **values, const char *wanted)
{
    for (; *names; names++, values++)
        if (g_str_equal(*names, wanted))
            return *values;
    return "";
}

static double number_at(const char **names, const char **values, const char *wanted)
{
    return g_ascii_strtod(attribute(names, values, wanted), NULL);
}

static double seconds_at(const char **names, const char **values, const char *wanted)
{
    return number_at(names, values, wanted) * 1e-9;
}

static void read_tried_element(G_GNUC_UNUSED GMarkupParseContext *context, const char *element, const char **names,
                               const char **values, void *data, G_GNUC_UNUSED GError **error)
{
    struct reader *reader = data;
    const char *name = attribute(names, values, "name");
    if (g_str_equal(element, "TestCase")) {
        g_array_set_size(reader->benchmarks, reader->kept_benchmarks);
        g_array_append_vals(reader->cases, &(struct tried_case){.name = arena_copy(reader->memory, name)}, 1);
    }
    struct tried_case *open = last_of(reader->cases, struct tried_case);
    struct tried_benchmark *benchmark = last_of(reader->benchmarks, struct tried_benchmark);
    if (!open)
        return;
    if (g_str_equal(element, "BenchmarkResults")) {
        struct tried_benchmark found = {arena_copy(reader->memory, name), .test_case = open->name};
        found.sample_seconds = seconds_at(names, values, "estimatedDuration") / number_at(names, values, "samples");
        g_array_append_val(reader->benchmarks, found);
        reader->iterations = number_at(names, values, "iterations");
        open->has_benchmarks = true;
    } else if (g_str_equal(element, "mean") && benchmark) {
        /* Either figure may include a wait for the CPU, and Catch2 2 rounds its estimate down, even to 0. */
        double sampled = reader->iterations * seconds_at(names, values, "value");
        benchmark->sample_seconds = benchmark->sample_seconds > 0 ? MIN(benchmark->sample_seconds, sampled) : sampled;
    } else if (g_str_equal(element, "failed") && !open->message) {
        open->message = arena_copy(reader->memory, attribute(names, values, "message"));
    } else if (g_str_equal(element, "OverallResult")) {
        /* Catch2 2 passes a test case whose benchmark has thrown. */
        open->has_passed = !open->message && g_str_equal(attribute(names, values, "success"), "true");
        if (open->has_passed)
            reader->kept_benchmarks = reader->benchmarks->len;
    }
}

void catch2_read_trial(arena *memory, const char *xml, GArray *cases, GArray *benchmarks)
{
    struct reader reader = {memory, cases, benchmarks, .kept_benchmarks = benchmarks->len};
    parse(&(const GMarkupParser){.start_element = read_tried_element}, xml, &reader);
    g_array_set_size(benchmarks, reader.kept_benchmarks);
}
