/* Catch2's XML reporter. What the program prints lands in it unescaped, even inside a tag, so it is often no XML:
 * the known tags are picked out, and only their attributes go through an XML parser. */
#include <math.h>
#include <string.h>

#include "base/limits.h"
#include "base/number.h"
#include "base/text.h"
#include "read/format.h"

#define TAG                                                                                                            \
    "<(/"                                                                                                              \
    "?(?:Catch2TestRun|Catch|TestCase|Section|BenchmarkResults|mean|standardDeviation|failed|OverallResult))(?=[\\s>/" \
    "])"                                                                                                               \
    "((?: [\\w-]+=\"[^\"]*+\")*+)"

struct reader {
    results *out;
    results *process;  /* between the root's tags */
    GPtrArray *scopes; /* the test case and its open sections */
    char *benchmark;   /* becomes a row only with a mean or a failure, since printed text can imitate its tag */
    struct summary stated;
    bool case_has_failure;
};

static bool claims(const char *text)
{
    return strstr(text, "<Catch2TestRun ") || strstr(text, "<Catch name=");
}

static void keep_attributes(G_GNUC_UNUSED GMarkupParseContext *context, G_GNUC_UNUSED const char *element,
                            const char **names, const char **values, void *attributes, G_GNUC_UNUSED GError **error)
{
    for (; *names; names++, values++)
        json_object_set_new(attributes, *names, json_from_text(*values));
}

static json_t *parse_attributes(const char *text)
{
    static const GMarkupParser parser = {.start_element = keep_attributes};
    json_t *attributes = json_object();
    g_autofree char *element = g_strconcat("<x", text, "/>", NULL);
    g_autoptr(GMarkupParseContext) context = g_markup_parse_context_new(&parser, 0, attributes, NULL);
    g_markup_parse_context_parse(context, element, -1, NULL);
    return attributes;
}

static double number_at(const json_t *attributes, const char *key)
{
    struct decimal number;
    const char *text = json_text_at(attributes, key);
    return text && decimal_parse(text, &number) ? number.value : NAN;
}

static struct series *open_series(struct reader *reader)
{
    g_autoptr(GString) scope = g_string_new(NULL);
    for (guint i = 0; i < reader->scopes->len; i++)
        g_string_append_printf(scope, "%s%s", i ? "\t" : "", (const char *)reader->scopes->pdata[i]);
    g_autofree char *name = g_steal_pointer(&reader->benchmark);
    g_autofree char *qualifiers = qualifier_for_repeat(reader->process, name, scope->str, METRIC_TIME);
    return results_get(reader->process, name, qualifiers, METRIC_TIME, unit_parse("s"));
}

static bool read_benchmark_tag(struct reader *reader, const char *tag, const json_t *attributes, GError **error)
{
    if (g_str_equal(tag, "mean")) {
        reader->stated.mean = number_at(attributes, "value");
    } else if (g_str_equal(tag, "standardDeviation") && number_at(attributes, "ci") != 0) { /* 0: not analysed */
        reader->stated.deviation = number_at(attributes, "value");
    } else if (g_str_equal(tag, "failed")) {
        series_mark(open_series(reader), SERIES_FAILED, json_text_at(attributes, "message"));
        reader->case_has_failure = true;
    } else if (g_str_equal(tag, "/BenchmarkResults")) {
        return add_summary(open_series(reader), reader->stated, 1e-9,
                           "pass several files a side; no flag makes Catch2 keep samples", error);
    }
    return true;
}

static bool read_scope_tag(struct reader *reader, const char *tag, const json_t *attributes, GError **error)
{
    const char *name = json_text_at(attributes, "name");
    if (g_str_equal(tag, "TestCase")) {
        g_ptr_array_set_size(reader->scopes, 0);
        reader->case_has_failure = false;
    }
    if (text_is_one_of(tag, "TestCase Section")) {
        g_ptr_array_add(reader->scopes, g_strdup(name ? name : ""));
    } else if (g_str_equal(tag, "/Section") && reader->scopes->len > 1) {
        g_ptr_array_remove_index(reader->scopes, reader->scopes->len - 1);
    } else if (g_str_equal(tag, "BenchmarkResults")) {
        text_replace(&reader->benchmark, name);
        reader->stated = summary_of_value(NAN);
    } else if (g_str_equal(tag, "OverallResult")) {
        if (g_strcmp0(json_text_at(attributes, "success"), "false") == 0 && !reader->case_has_failure &&
            reader->scopes->len)
            remark(reader->out->problems, "Catch2 test case \"%s\" failed", (const char *)reader->scopes->pdata[0]);
    } else if (reader->benchmark) {
        return read_benchmark_tag(reader, tag, attributes, error);
    }
    return reader->scopes->len <= MAX_NESTING ||
           refuse(error, "sections nest deeper than the limit of %d", MAX_NESTING);
}

static bool read_tag(struct reader *reader, const char *tag, const json_t *attributes, GError **error)
{
    if (text_is_one_of(tag, "Catch2TestRun Catch")) {
        if (reader->process)
            return refuse(error, "the report before this one is cut short");
        reader->process = results_new();
        describe_product(reader->out, CONTEXT_TOOL, "Catch2", json_text_at(attributes, "catch2-version"));
        return true;
    }
    if (!reader->process)
        return true;
    if (!text_is_one_of(tag, "/Catch2TestRun /Catch"))
        return read_scope_tag(reader, tag, attributes, error);
    g_autoptr(results) process = g_steal_pointer(&reader->process);
    return results_absorb(reader->out, process, error);
}

static bool read_tags(const struct input *in, struct reader *reader, GError **error)
{
    const char *text = in->content->text->str;
    g_autoptr(GRegex) pattern = g_regex_new(TAG, G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(pattern, text, 0, &match); g_match_info_matches(match); g_match_info_next(match, NULL)) {
        g_autofree char *tag = g_match_info_fetch(match, 1), *attribute_text = g_match_info_fetch(match, 2);
        g_autoptr(json_t) attributes = parse_attributes(attribute_text ? attribute_text : "");
        if (!read_tag(reader, tag, attributes, error)) {
            int start = 0;
            g_match_info_fetch_pos(match, 0, &start, NULL);
            g_prefix_error(error, "%s:%zu: ", in->path, line_number_at(text, text + start));
            return false;
        }
    }
    return !reader->process || refuse_line(in, line_number_at(text, strchr(text, '\0')), error,
                                           "the XML is cut short; was its producer interrupted?");
}

static bool read_catch2(const struct input *in, results *out, GError **error)
{
    g_autoptr(GPtrArray) scopes = g_ptr_array_new_with_free_func(g_free);
    struct reader reader = {.out = out, .scopes = scopes};
    bool read = read_tags(in, &reader, error);
    g_clear_pointer(&reader.process, results_free);
    g_free(reader.benchmark);
    return read;
}

const struct format format_catch2 = {"catch2", .claims_text = claims, .read_text = read_catch2};
