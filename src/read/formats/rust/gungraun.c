/* The console text of gungraun, which was iai-callgrind, and of iai. Each figure is a count from one process. */
#include "read/closings.h"
#include "read/formats/rust/cargo_log.h"

#define LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
#define IDENTIFIER LETTERS DIGITS "_"

struct reader {
    struct cargo_log log;
    struct closings closings;
    char *name;        /* of the open benchmark, or NULL */
    json_t *counts;    /* its figures by metric; the total comes last, and replaces those of single threads */
    char *tool;        /* what goes ahead of the metrics of a further Valgrind tool, or NULL */
    const char *above; /* the line before */
    bool is_comparison, has_bars, ends_in_name;
};

static bool is_closing(const char *line)
{
    return text_after(line, "Gungraun result: ") || text_after(line, "Iai-Callgrind result: ");
}

/* Reads "Label:  123", and returns what follows: the previous run's count after a bar, or the change from it. */
static const char *scan_count(const char *line, struct decimal *count)
{
    const char *figure = after_words(line + strspn(line, IDENTIFIER " +-"), ": ");
    const char *rest = figure && g_ascii_isdigit(*figure) ? decimal_scan(figure, count) : NULL;
    return rest && strchr("|(\n", *after_blanks(rest)) ? after_blanks(rest) : NULL;
}

static bool is_claiming_line(const char *line)
{
    struct decimal count;
    const char *rest = *line == 'I' || *line == 'E' ? scan_count(line, &count) : NULL;
    return is_closing(line) ||
           (rest && (text_after(line, "Estimated Cycles:") || (text_after(line, "Instructions:") && *rest == '|')));
}

static bool claims(const char *text)
{
    return (strstr(text, "Instructions: ") || strstr(text, " result: ")) && any_line(text, is_claiming_line);
}

/* Of "file::group::function id:arguments", up to the id: the arguments may be truncated. 0 for any other line. */
static size_t name_length(const char *line)
{
    size_t path = strspn(line, IDENTIFIER ":#");
    if (!strchr(" ", line[path]) || !memmem(line, path, "::", 2) || line[path - 1] == ':')
        return 0;
    size_t id = line[path] ? strspn(line + path + 1, IDENTIFIER) : 0;
    const char *rest = line + path + 1 + id;
    return id > 0 && (!*rest || *rest == ' ' || (*rest == ':' && rest[1] != ':')) ? path + 1 + id : path;
}

static struct series *series_for(struct reader *reader, const char *metric)
{
    struct unit unit = unit_parse("");
    unit.better = text_is_one_of(metric, METRIC_INSTRUCTIONS " estimated-cycles") ? BETTER_LOWER : BETTER_UNKNOWN;
    struct series *series = results_get(reader->log.process, reader->name, NULL, metric, unit);
    series->counted = true;
    series->secondary = !g_str_equal(metric, METRIC_INSTRUCTIONS);
    return series;
}

static void forget_benchmark(struct reader *reader)
{
    g_clear_pointer(&reader->name, g_free);
    g_clear_pointer(&reader->tool, g_free);
    json_object_clear(reader->counts);
    reader->is_comparison = reader->has_bars = false;
}

static bool end_benchmark(struct reader *reader, GError **error)
{
    /* Another harness in the same log may print a line that looks like a name. */
    if (json_object_size(reader->counts) == 0) {
        forget_benchmark(reader);
        return true;
    }
    const char *metric = json_object_iter_key(json_object_iter(reader->counts));
    if (results_find(reader->log.process, reader->name, NULL, metric) && !cargo_log_end_process(&reader->log, error))
        return false;
    json_t *count;
    json_object_foreach (reader->counts, metric, count)
        series_add_summary(series_for(reader, metric), summary_of_value(json_number_value(count)));
    forget_benchmark(reader);
    return true;
}

static bool end_process(struct reader *reader, GError **error)
{
    if (reader->ends_in_name && reader->name)
        return refuse(error, "the result of %s is damaged or cut short", reader->name);
    return end_benchmark(reader, error) && cargo_log_end_process(&reader->log, error);
}

static bool start_benchmark(struct reader *reader, const char *name, size_t length, GError **error)
{
    if (!end_benchmark(reader, error))
        return false;
    reader->name = g_strndup(name, length);
    return true;
}

/* From "======= DHAT =======". The counts of the first tool that has instructions keep their plain names. */
static void start_tool(struct reader *reader, const char *heading)
{
    const char *start = heading + strspn(heading, "= ");
    g_autofree char *tool = g_ascii_strdown(start, (gssize)strcspn(start, " "));
    bool is_main = text_is_one_of(tool, "callgrind cachegrind") && !json_at(reader->counts, METRIC_INSTRUCTIONS);
    text_replace(&reader->tool, is_main ? NULL : tool);
    reader->is_comparison = false;
}

static bool read_count(struct reader *reader, const char *line, GError **error)
{
    struct decimal count;
    const char *rest = scan_count(line, &count);
    bool is_instructions = after_words(line, "Instructions: ");
    if (is_instructions && (!rest || (reader->has_bars && *rest != '|')))
        return refuse(error, "this count is damaged or cut short");
    if (!rest || reader->is_comparison || (reader->has_bars && *rest != '|'))
        return true;
    if (!reader->name)
        return !is_instructions || refuse(error, "this count has lost its benchmark's name");
    reader->has_bars = *rest == '|';
    g_autofree char *label = g_strdelimit(g_ascii_strdown(line, (gssize)strcspn(line, ":")), " ", '-');
    g_autofree char *metric = reader->tool ? g_strconcat(reader->tool, "-", label, NULL) : g_strdup(label);
    if (*rest == '|' || is_instructions || text_is_one_of(label, "estimated-cycles") || strstr(label, "-hits") ||
        strstr(label, "-accesses"))
        json_object_set_new(reader->counts, metric, json_real(count.value));
    return true;
}

static bool read_death(struct reader *reader, const char *death, GError **error)
{
    bool is_running = reader->name && json_object_size(reader->counts) == 0;
    closings_close(&reader->closings);
    if (!is_running && !end_benchmark(reader, error))
        return false;
    cargo_log_death(&reader->log, death, is_running ? series_for(reader, METRIC_INSTRUCTIONS) : NULL);
    forget_benchmark(reader);
    return true;
}

/* iai's names are bare words, known only by the count below them. */
static bool is_bare_name(const char *above, const char *line)
{
    return *above && text_consists_of(above, IDENTIFIER) && after_words(line, "Instructions: ") && !strchr(line, '|');
}

static bool read_line(void *state, struct console_line line, GError **error)
{
    struct reader *reader = state;
    const char *text = line.text, *above = reader->above, *death = cargo_death_in(text);
    reader->above = text;
    if (cargo_log_take_cause(&reader->log, line.text))
        return true;
    if (death || strstr(text, "_runner: Error"))
        return read_death(reader, death ? death : text, error);
    if (is_closing(text))
        closings_close(&reader->closings);
    if (is_closing(text) || cargo_starts_program(text))
        return end_process(reader, error);
    if (*text)
        reader->ends_in_name = name_length(text) > 0 && !strstr(text, "time: ");
    if (name_length(text) > 0)
        return start_benchmark(reader, text, name_length(text), error);
    if (reader->name && !reader->closings.open_line && after_words(text, "Instructions: "))
        closings_open(&reader->closings, line.number);
    if (above && is_bare_name(above, text) && !start_benchmark(reader, above, strlen(above), error))
        return false;
    if (reader->name && text_after(text, "======= "))
        start_tool(reader, text);
    reader->is_comparison |= text_after(text, "Comparison with ") != NULL;
    if (line.is_unended && after_words(text, "Instructions: ") && !strpbrk(text, "|("))
        return refuse(error, "this count is damaged or cut short");
    return read_count(reader, text, error);
}

static bool finish(void *reader, GError **error)
{
    return end_process(reader, error);
}

static bool read_gungraun(const struct input *in, results *out, GError **error)
{
    g_autoptr(json_t) counts = json_object();
    struct reader reader = {.log = cargo_log_start(out), .counts = counts};
    bool read = cargo_read_other_harnesses(&format_gungraun, in, out, error) &&
                console_read(in, &reader, read_line, finish, error) &&
                closings_check(&reader.closings, "\"result:\"", in, out, error);
    forget_benchmark(&reader);
    cargo_log_clear(&reader.log);
    return read;
}

const struct format format_gungraun = {"gungraun", .claims_text = claims, .read_text = read_gungraun};
