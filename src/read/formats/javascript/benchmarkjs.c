/* Benchmark.js: the lines "NAME x 1,234 ops/sec ±0.56% (90 runs sampled)", among whatever else the script printed. */
#include "base/number.h"
#include "read/formats/javascript/javascript.h"
#include "read/formats/listing.h"

#define RATE_UNIT " ops/sec"
#define AFTER_RATE "^" RATE_UNIT " +[^ 0-9]{1,4} ?([0-9.]++)% +\\(([0-9]++) runs? sampled\\)"
/* An Error prints as its enumerable properties, so that most often nothing follows the colon's space. */
#define FAILURE "^(\\S.*?): ( *$|\\w*Error\\b|(?:name|message|code|errno|generatedMessage): )"

static bool claims(const char *text)
{
    return strstr(text, RATE_UNIT) && (strstr(text, " runs sampled)") || strstr(text, " run sampled)"));
}

/* Drops the padding and the bullet that a script puts around a name. */
static char *bare_name(char *name)
{
    static const char *const bullets[] = {"- ", "* ", "• ", "✓ ", "✔ ", "> ", "# ", "// "};
    g_strstrip(name);
    for (size_t i = 0; i < G_N_ELEMENTS(bullets); i++)
        if (text_after(name, bullets[i]))
            return g_strchug(name + strlen(bullets[i]));
    return name;
}

static char *start_of_number(const char *line, char *end)
{
    while (end > line && strchr(DIGITS ",.", end[-1]))
        end--;
    return end;
}

static double number_in(const char *start, const char *end)
{
    g_autoptr(GString) plain = g_string_new(NULL);
    for (const char *at = start; at < end; at++) {
        if (*at != ',')
            g_string_append_c(plain, *at);
        else if (strspn(at + 1, DIGITS) != 3)
            return NAN;
    }
    struct decimal number;
    return decimal_parse(plain->str, &number) ? number.value : NAN;
}

static double captured_number(const GMatchInfo *match, int group)
{
    g_autofree char *text = g_match_info_fetch(match, group);
    return number_in(text, text + strlen(text));
}

static bool add_result(listing *list, char *line, char *unit, const GMatchInfo *match, GError **error)
{
    char *digits = start_of_number(line, unit);
    double rate = number_in(digits, unit);
    if (isnan(rate) || digits == line || !g_ascii_isspace(digits[-1]))
        return refuse(error, "this result's name or rate is damaged");
    *digits = '\0';
    if (g_str_has_suffix(g_strchomp(line), " x"))
        line[strlen(line) - strlen(" x")] = '\0';
    double deviation = deviation_from_margin(rate, captured_number(match, 1), captured_number(match, 2));
    return add_summary(listing_add(list, bare_name(line), "ops/s"), (struct summary){NAN, rate, NAN, deviation}, 1,
                       "pass several files a side; Benchmark.js prints no samples", error);
}

static bool is_broken_result(const char *line, const char *unit, bool is_unfinished)
{
    if (unit && strstr(unit, "±") && strstr(line, " x "))
        return true;
    const char *times = is_unfinished ? g_strrstr(line, " x ") : NULL;
    if (!times)
        return strstr(line, " sampled)") && unit;
    const char *rate = times + strlen(" x "), *rest = rate + strspn(rate, DIGITS ",.");
    return g_str_has_prefix(RATE_UNIT " ", rest);
}

/* Any log has lines that look like a failure, such as "TOKEN: ". They count only if they adjoin a result. */
struct reader {
    listing *list;
    GRegex *after_rate, *failure;
    guint sure_rows; /* the rows after these are failures that no result has adjoined yet */
    bool follows_result;
};

static void drop_stray_failures(struct reader *reader)
{
    listing_truncate(reader->list, reader->sure_rows);
    reader->follows_result = false;
}

static void read_other_line(struct reader *reader, char *line)
{
    g_autoptr(GMatchInfo) match = NULL;
    if (strstr(line, ": ") && g_regex_match(reader->failure, line, 0, &match)) {
        g_autofree char *name = g_match_info_fetch(match, 1);
        const char *cause = g_strstrip(line + strlen(name) + strlen(": "));
        series_mark(listing_add(reader->list, bare_name(name), "ops/s"), SERIES_FAILED,
                    *cause ? cause : "it threw an error");
        return;
    }
    drop_stray_failures(reader);
    if (!strstr(line, "astest") && !strstr(line, "lowest")) /* the closing line differs from run to run */
        listing_see_heading(reader->list, line);
}

static bool read_line(struct reader *reader, char *line, bool is_unfinished, GError **error)
{
    char *unit = g_strrstr(line, RATE_UNIT);
    g_autoptr(GMatchInfo) match = NULL;
    if (unit && g_regex_match(reader->after_rate, unit, 0, &match)) {
        if (!add_result(reader->list, line, unit, match, error))
            return false;
        reader->follows_result = true;
    } else if (is_broken_result(line, unit, is_unfinished)) {
        return refuse(error, "this result is damaged or cut short");
    } else if (*g_strchug(line)) {
        read_other_line(reader, line);
    }
    if (reader->follows_result)
        reader->sure_rows = reader->list->rows->len;
    return true;
}

static bool read_benchmarkjs(const struct input *in, results *out, GError **error)
{
    g_autoptr(GRegex) after_rate = g_regex_new(AFTER_RATE, G_REGEX_RAW, 0, NULL);
    g_autoptr(GRegex) failure = g_regex_new(FAILURE, G_REGEX_RAW, 0, NULL);
    g_autoptr(listing) list = listing_new();
    struct reader reader = {.list = list, .after_rate = after_rate, .failure = failure};
    char *cursor = with_plain_spaces(in->content->text->str);
    bool ends_in_line = !g_str_has_suffix(cursor, "\n");
    size_t number = 1;
    for (char *line; (line = text_next_line(&cursor)); number++) {
        if (!read_line(&reader, line, ends_in_line && !text_is_set(cursor), error)) {
            g_prefix_error(error, "%s:%zu: ", in->path, number);
            return false;
        }
    }
    drop_stray_failures(&reader);
    return listing_deliver(list, out, error);
}

const struct format format_benchmarkjs = {"benchmarkjs", .claims_text = claims, .read_text = read_benchmarkjs};
