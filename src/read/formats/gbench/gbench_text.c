/* Google Benchmark's console table. A row is one repetition, or a statistic of several. */
#include <math.h>

#include "read/formats/gbench/gbench_tables.h"

struct reader {
    struct gbench_tables tables;
    size_t time_end;       /* the column at which the title Time ends, and the units below it; 0 before any header */
    bool is_unitless;      /* early releases print nanoseconds without a unit */
    const char *counters;  /* the titles after Iterations, with --benchmark_counters_tabular */
    const char *row_above; /* the line before, if it was a row */
};

static const char *after_titles(const char *line)
{
    const char *rest = after_words(line, "Benchmark Time CPU Iterations");
    return rest ? rest : after_words(line, "Benchmark Time(ns) CPU(ns) Iterations");
}

static bool is_header(const char *line)
{
    return after_titles(line);
}

static bool claims(const char *text)
{
    return strstr(text, " Iterations") && any_line(text, is_header);
}

static const char *next_word(const char *text)
{
    return after_blanks(text + strcspn(text, " \t"));
}

/* Such as "2.5k", "1.2Gi/s" or "30ns". Bytes always counted in 1024s, also before the "i" was printed. */
static void add_counter(json_t *row, const char *key, const char *text)
{
    static const char prefixes[] = "afpnum kMGTPE";
    struct decimal number;
    const char *rest = decimal_scan(text, &number);
    if (!rest || json_object_get(row, key))
        return;
    const char *prefix = g_ascii_isalpha(*rest) ? strchr(prefixes, *rest == 'K' ? 'k' : *rest) : NULL;
    bool is_binary = prefix && (rest[1] == 'i' || g_str_equal(key, "bytes_per_second"));
    double value = number.value * pow(is_binary ? 1024 : 1000, prefix ? (double)(prefix - strchr(prefixes, ' ')) : 0);
    rest += prefix ? 1 + (rest[1] == 'i') : 0;
    rest += strspn(rest, "/s");
    if (strchr(" ", *rest))
        json_object_set_new(row, key, json_real(value));
}

static void add_counters(json_t *row, const char *titles, const char *text)
{
    for (text = after_blanks(text); *text; text = next_word(text), titles = next_word(titles)) {
        const char *title = *titles ? titles : text;
        size_t length = strcspn(title, *titles ? " \t" : "= \t");
        g_autofree char *key = g_strndup(title, length);
        if (*titles || (length > 0 && text[length] == '='))
            add_counter(row, key, *titles ? text : text + length + 1);
    }
}

static const char *scan_time(const struct reader *reader, const char *text, struct figure *time)
{
    if (text && reader->is_unitless) {
        g_strlcpy(time->unit, "ns", sizeof time->unit);
        text = decimal_scan(after_blanks(text), &time->number);
        return text && *text == ' ' ? text : NULL;
    }
    text = figure_scan(text, time);
    return text && text_is_one_of(time->unit, "ns us ms s") ? text : NULL;
}

/* Whether the name that starts the line ends at `text`, and a row's figures or its failure follow. */
static bool add_row(struct reader *reader, const char *line, const char *text)
{
    const char *failure = text_after(text, "ERROR OCCURRED: '"), *skip = text_after(text, "SKIPPED: '");
    struct figure real, cpu;
    const char *count = scan_time(reader, scan_time(reader, text, &real), &cpu);
    struct decimal iterations;
    const char *rest = count ? decimal_scan(after_blanks(count), &iterations) : NULL;
    if (!failure && !skip && !(rest && strchr(" ", *rest) && g_str_equal(real.unit, cpu.unit)))
        return false;
    g_autofree char *name = g_strchomp(g_strndup(line, (size_t)(text - line)));
    if (failure || skip) {
        const char *quoted = failure ? failure : skip;
        g_autofree char *cause = g_strndup(quoted, strlen(quoted) - (g_str_has_suffix(quoted, "'") ? 1 : 0));
        gbench_tables_add_unmeasured(&reader->tables, name, failure, cause);
        return true;
    }
    double scale = unit_parse(real.unit).scale;
    json_t *row = json_pack("{s:s, s:f, s:f, s:s, s:f, s:[f, f]}", "name", name, "real_time", real.number.value,
                            "cpu_time", cpu.number.value, "time_unit", real.unit, "iterations", iterations.value,
                            "ticks", real.number.tick * scale, cpu.number.tick * scale);
    if (!row)
        return false;
    add_counters(row, reader->counters, rest);
    gbench_tables_add(&reader->tables, row);
    return true;
}

/* Other output may stand between the rows, but it has no unit of time right below the title Time. */
static bool has_time_in_place(const struct reader *reader, const char *line)
{
    const char *unit = strlen(line) + 1 >= reader->time_end ? line + reader->time_end - strlen(" ns") : "";
    return text_after(unit, " ns") || text_after(unit, " us") || text_after(unit, " ms") || text_after(unit, " s ");
}

static bool read_line(void *state, struct console_line line, GError **error)
{
    struct reader *reader = state;
    const char *above = g_steal_pointer(&reader->row_above), *counters = after_titles(line.text);
    if (counters) {
        reader->time_end = (size_t)(strstr(line.text, "Time") - line.text) + strlen("Time");
        reader->is_unitless = after_words(line.text, "Benchmark Time(ns)");
        reader->counters = strstr(counters, "UserCounters...") ? "" : after_blanks(counters);
        return gbench_end_table(&reader->tables, error);
    }
    for (const char *word = next_word(line.text); reader->time_end && *word; word = next_word(word))
        if (add_row(reader, line.text, word)) {
            reader->row_above = line.text;
            return true;
        }
    bool is_untimed = strstr(line.text, "_BigO ") || strstr(line.text, " %");
    if (reader->time_end && !is_untimed && (has_time_in_place(reader, line.text) || stops_in_a_row(line, above)))
        return refuse(error, "this row is damaged or cut short");
    reader->row_above = is_untimed ? above : NULL;
    return gbench_read_preamble(&reader->tables, line.text, error);
}

static bool finish(void *state, GError **error)
{
    struct reader *reader = state;
    return gbench_tables_flush(&reader->tables, error);
}

static bool read_gbench_text(const struct input *in, results *out, GError **error)
{
    struct reader reader = {.tables = gbench_tables_start(in, out)};
    bool read = console_read(in, &reader, read_line, finish, error);
    gbench_tables_clear(&reader.tables);
    return read;
}

const struct format format_gbench_text = {"gbench-text", .claims_text = claims, .read_text = read_gbench_text};
