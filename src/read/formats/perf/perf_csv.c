/* perf stat -x: a line for each event. An event that comes again is a further run. */
#include "read/formats/perf/perf.h"

enum { LONGEST_LINE = 500, MOST_LINES_TRIED = 20 };
enum group { GROUP_PLACE = 1, GROUP_VALUE, GROUP_SEPARATOR, GROUP_UNIT, GROUP_EVENT, GROUP_RUNNING };

/* Nothing is quoted, although an event may hold commas and the locale may write a decimal comma. */
#define PLACE "((?:\\d+\\.\\d{9}|summary|CPU\\d+|[SN]\\d[-\\w]*|\\S+-\\d+)[,;|\\t](?:[^,;|\\t]+[,;|\\t]){0,2}?)??"
#define OPENING "(\\d+(?:[.,]\\d+)?|<not \\w+>)([,;|\\t])([A-Za-z]*)\\3"
#define EVENT_AND_TIMES "([A-Za-z].*?)\\3(?:[\\d.,]+%\\3)?\\d+\\3(\\d{1,3}[.,]\\d\\d)(?:\\3|$)"
/* The times of an event, whatever stands before them. A line that only adds a derived metric starts empty. */
#define CLOSING "^[^,;|].{0,500}?[,;|\\t]\\d{4,}[,;|\\t]\\d{1,3}[.,]\\d\\d[,;|\\t]"

static GRegex *event_pattern(void)
{
    return g_regex_new("^" PLACE OPENING EVENT_AND_TIMES, G_REGEX_RAW, 0, NULL);
}

static bool is_event_at(const char *text, const char *inside)
{
    const char *start = inside;
    while (start > text && start[-1] != '\n' && inside - start < LONGEST_LINE)
        start--;
    g_autofree char *line = g_strndup(start, strnlen(start, LONGEST_LINE));
    line[strcspn(line, "\n")] = '\0';
    g_autoptr(GRegex) pattern = event_pattern();
    return g_regex_match(pattern, g_strstrip(line), 0, NULL);
}

static bool has_column_titles(const char *text)
{
    g_autofree char *head = g_strndup(text, LONGEST_LINE);
    return g_regex_match_simple("\\A(?:[^,;|\\t\\n]*\\n)*(?:[A-Za-z\"%][^,;|\\t\\n]*(?:[,;|\\t] *|\\n)){5}", head,
                                G_REGEX_RAW, 0);
}

/* A row of someone's table can have the same shape, so it takes perf's heading, or one of its common events with no
 * titles above it. */
static bool claims(const char *text)
{
    static const char *const marks[] = {"-clock",        "cycles",    "instructions", "branches",
                                        "duration_time", "user_time", "-faults",      "-misses"};
    const char *heading = strstr(text, "# started on "), *end = heading ? strchrnul(heading, '\n') : NULL;
    if (end && is_event_at(text, end + strspn(end, " \n")))
        return true;
    if (has_column_titles(text))
        return false;
    for (size_t i = 0; i < G_N_ELEMENTS(marks); i++) {
        const char *at = text;
        for (int tried = 0; tried < MOST_LINES_TRIED && (at = strstr(at, marks[i])); tried++) {
            if (is_event_at(text, at))
                return true;
            at = strchrnul(at, '\n');
        }
    }
    return false;
}

static char *number_in(const GMatchInfo *match, enum group group)
{
    return g_strdelimit(g_match_info_fetch(match, (int)group), ",", '.');
}

static bool read_event(const struct input *in, const GMatchInfo *match, results *out, GError **error)
{
    g_autofree char *place = g_match_info_fetch(match, GROUP_PLACE), *name = g_match_info_fetch(match, GROUP_EVENT);
    g_autofree char *unit = g_match_info_fetch(match, GROUP_UNIT), *value = number_in(match, GROUP_VALUE);
    g_autofree char *running = number_in(match, GROUP_RUNNING);
    if (*place)
        return refuse(error, PERF_SPLIT_ADVICE);
    return perf_add_event(in, (struct perf_event){name, value, unit, g_ascii_strtod(running, NULL)}, out, error);
}

static bool read_perf_csv(const struct input *in, results *out, GError **error)
{
    g_autoptr(GRegex) pattern = event_pattern();
    g_autoptr(GRegex) remnant = g_regex_new("^()" OPENING "[A-Za-z]|" CLOSING, G_REGEX_RAW, 0, NULL);
    bool has_last_newline = g_str_has_suffix(in->content->text->str, "\n");
    perf_report_death(in, out);
    char *cursor = in->content->text->str;
    size_t number = 0, empty_heading = 0;
    bool read = true;
    for (char *line; read && (line = text_next_line(&cursor)); number++) {
        g_autoptr(GMatchInfo) match = NULL;
        if (strlen(g_strstrip(line)) < LONGEST_LINE && g_regex_match(pattern, line, 0, &match)) {
            read = read_event(in, match, out, error);
            empty_heading = 0;
        } else if (text_after(line, "# started on ")) {
            if (empty_heading)
                break;
            empty_heading = number + 1;
        } else if (g_regex_match(remnant, line, 0, NULL) ||
                   (!*cursor && !has_last_newline && (g_ascii_isdigit(*line) || *line == '<'))) {
            read = refuse(error, "this count is damaged or cut short");
        }
    }
    if (read && empty_heading)
        return refuse_line(in, empty_heading, error, "this run has no counts; was perf interrupted?");
    if (read && perf_finish(out, error))
        return true;
    g_prefix_error(error, "%s:%zu: ", in->path, number);
    return false;
}

const struct format format_perf_csv = {"perf-csv", .claims_text = claims, .read_text = read_perf_csv};
