/* JMH's console text. A whole log has each fork's iterations; its closing table alone has only means. */
#include <stdlib.h>

#include "read/closings.h"
#include "read/formats/jmh/jmh_entry.h"

#define MODES "thrpt avgt sample ss"
enum { MOST_PARAMETERS = 100 };

/* The part of a log that is about one benchmark. */
struct section {
    bool is_open, is_warmup_fork, awaits_score, awaits_cause, takes_secondary;
    size_t forks, iterations, forks_announced, iterations_announced;
};

struct reader {
    const struct input *in;
    results *out;
    struct jmh_entry entry;
    struct closings closings;
    const char *mode; /* these three stand above the benchmark's name */
    size_t threads, iterations;
    struct section section;
    size_t sections;       /* since the last table */
    const char *header;    /* of the open table, or NULL */
    size_t rows_to_repeat; /* how many of its benchmarks the log has told of already */
    bool repeats_log;
    const char *row_above;
};

/* sbt, Maven and Ant put a tag such as "[info]" ahead of each line. */
static const char *after_tag(const char *line)
{
    size_t length = *line == '[' ? strcspn(line, "] \n") : 0;
    return length > 0 && line[length] == ']' ? after_blanks(line + length + 1) : line;
}

static bool is_header(const char *line)
{
    const char *title = after_words(line, "Benchmark ");
    for (size_t i = 0; title && *title == '(' && i < MOST_PARAMETERS; i++)
        title = after_blanks(title + strcspn(title, " \t\n"));
    return title && (after_words(title, "Mode Cnt Score") || after_words(title, "Mode Samples "));
}

static bool is_claiming_line(const char *line)
{
    return text_after(after_tag(line), "# Benchmark mode: ") || is_header(after_tag(line));
}

static bool claims(const char *text)
{
    return (strstr(text, " Mode ") || strstr(text, "# Benchmark mode: ")) && any_line(text, is_claiming_line);
}

static bool end_entry(void *state, GError **error)
{
    struct reader *reader = state;
    struct section section = reader->section;
    reader->section = (struct section){0};
    if (section.is_open && !reader->entry.failure &&
        (section.iterations == 0 || section.awaits_score || section.forks < section.forks_announced ||
         section.iterations < section.forks * section.iterations_announced))
        return refuse(error, "the output is cut short: %s lacks some of its iterations",
                      json_text_at(reader->entry.json, "benchmark"));
    return jmh_entry_close(&reader->entry, reader->in, reader->out, error);
}

static const char *mode_called(const char *label)
{
    return text_after(label, "Throughput")    ? "thrpt"
           : text_after(label, "Average")     ? "avgt"
           : text_after(label, "Sampling")    ? "sample"
           : text_after(label, "Single shot") ? "ss"
                                              : NULL;
}

static bool start_section(struct reader *reader, const char *name, size_t line, GError **error)
{
    if (!end_entry(reader, error))
        return false;
    if (!reader->mode)
        return refuse(error, "%s has no known \"# Benchmark mode:\" above it", name);
    jmh_entry_open(&reader->entry, name, reader->mode);
    json_object_set_new(reader->entry.json, "threads", json_real((double)reader->threads));
    reader->section = (struct section){.is_open = true, .iterations_announced = reader->iterations};
    reader->sections++;
    reader->header = NULL;
    if (!reader->closings.open_line)
        closings_open(&reader->closings, line);
    return true;
}

/* From "size = 10, kind = a, b)". */
static void read_parameters(struct reader *reader, const char *text)
{
    g_autofree char *list = g_strndup(text, strlen(text) - (g_str_has_suffix(text, ")") ? 1 : 0));
    g_auto(GStrv) pairs = g_regex_split_simple(", (?=[\\w$]+ = )", list, G_REGEX_RAW, 0);
    for (char **pair = pairs; *pair; pair++) {
        g_auto(GStrv) parts = g_strsplit(*pair, " = ", 2);
        if (g_strv_length(parts) == 2)
            json_object_set_new(json_object_get(reader->entry.json, "params"), parts[0], json_string(parts[1]));
    }
}

static void describe(struct reader *reader, const char *key, const char *product, const char *text)
{
    g_autofree char *version = text ? g_strndup(text, strcspn(text, ", ")) : NULL;
    describe_product(reader->out, key, product, version);
}

static bool read_comment(struct reader *reader, const char *text, size_t line, GError **error)
{
    struct section *section = &reader->section;
    describe(reader, CONTEXT_TOOL, "JMH", text_after(text, "JMH version: "));
    describe(reader, CONTEXT_RUNTIME, "JDK", text_after(text, "VM version: JDK "));
    if (text_after(text, "Benchmark: "))
        return start_section(reader, text_after(text, "Benchmark: "), line, error);
    if (text_after(text, "Run complete")) {
        closings_close(&reader->closings);
        return end_entry(reader, error);
    }
    if (text_after(text, "Benchmark mode: "))
        reader->mode = mode_called(text_after(text, "Benchmark mode: "));
    else if (text_after(text, "Threads: "))
        reader->threads = strtoul(text_after(text, "Threads: "), NULL, 10);
    else if (text_after(text, "Measurement: "))
        reader->iterations = strtoul(text_after(text, "Measurement: "), NULL, 10);
    else if (section->is_open && text_after(text, "Parameters: ("))
        read_parameters(reader, text_after(text, "Parameters: ("));
    else if (text_after(text, "Warmup Fork: "))
        section->is_warmup_fork = true;
    else if (text_after(text, "Fork: ")) {
        section->is_warmup_fork = false;
        section->forks++;
        section->forks_announced = strstr(text, " of ") ? strtoul(strstr(text, " of ") + strlen(" of "), NULL, 10) : 1;
    }
    return true;
}

/* Early releases sum up an iteration of the mode sample as "n = 20, mean = 50 ms/op, p{...} = ...". */
static bool scan_iteration(const char *text, struct jmh_score *score)
{
    const char *mean = text_after(text, "n = ") ? strstr(text, ", mean = ") : NULL;
    struct figure figure;
    if (!mean || !figure_scan(mean + strlen(", mean = "), &figure))
        return jmh_scan_score(text, score);
    *score = (struct jmh_score){figure.number, false, text_intern(g_strchomp(g_strdelimit(figure.unit, ",", ' ')))};
    return true;
}

/* What a benchmark prints may push its score onto a later line. */
static void read_section_line(struct reader *reader, const char *text)
{
    struct section *section = &reader->section;
    const char *failure = strstr(text, "<failure"), *crash = strstr(text, "<forked VM failed");
    const char *label_end = strstr(text, ": ");
    struct jmh_score score;
    if (section->awaits_cause && *text) {
        reader->entry.failure = text;
        section->awaits_cause = false;
    } else if ((failure || crash) && !reader->entry.failure) {
        reader->entry.failure = failure ? failure : crash;
        section->awaits_cause = failure && text_after(failure, "<failure>");
    }
    if (text_after(text, "Iteration ") && !section->is_warmup_fork && strchr(text, ':')) {
        section->awaits_score = true;
        text = after_blanks(strchr(text, ':') + 1);
        text = text_after(text, "(*interrupt*)") ? text_after(text, "(*interrupt*)") : text;
    }
    if (section->awaits_score && scan_iteration(text, &score) && jmh_unit_fits(&reader->entry, score.unit)) {
        jmh_entry_add(&reader->entry, NULL, MAX(1, section->forks), score);
        section->iterations++;
        section->awaits_score = false;
        section->takes_secondary = true;
    } else if (section->takes_secondary && !section->awaits_score && label_end &&
               jmh_scan_score(label_end + 1, &score)) {
        g_autofree char *label = g_strndup(text, (size_t)(label_end - text));
        jmh_entry_add(&reader->entry, label, MAX(1, section->forks), score);
    } else {
        section->takes_secondary = false;
    }
}

/* The last word that names a mode, or NULL. */
static const char *find_mode(const char *row)
{
    const char *mode = NULL;
    for (const char *word = row; *(word = after_blanks(word + strcspn(word, " \t")));) {
        char copy[sizeof "samples"] = "";
        memcpy(copy, word, MIN(strcspn(word, " \t"), sizeof copy - 1));
        mode = text_is_one_of(copy, MODES) && g_ascii_islower(*copy) ? word : mode;
    }
    return mode;
}

/* Values that are empty or hold spaces are found by their place: each ends where its title does. */
static bool read_parameter_cells(struct reader *reader, const char *row, const char *mode, GError **error)
{
    const char *title = strchr(reader->header, '('), *start = row + strcspn(row, " \t");
    g_autofree char *cells = g_strndup(start, (size_t)(mode - start));
    g_auto(GStrv) words = jmh_words(cells);
    g_auto(GStrv) titles = jmh_words(reader->header);
    guint count = 0;
    while (*titles[count + 1] == '(')
        count++;
    bool is_plain = g_strv_length(words) == count;
    glong mode_end = g_utf8_strlen(row, mode - row) + (glong)strcspn(mode, " \t");
    if (!is_plain && mode_end != g_strrstr(reader->header, "Mode") - reader->header + (glong)strlen("Mode"))
        return refuse(error, "the parameters in this row do not line up with their titles");
    for (guint i = 0; i < count; i++) {
        title += strcspn(title, " \t");
        const char *end = is_plain ? start : g_utf8_offset_to_pointer(row, MIN(title - reader->header, mode_end));
        g_autofree char *value = is_plain ? g_strdup(words[i]) : g_strndup(start, (size_t)MAX(0, end - start));
        if (!g_str_equal(g_strstrip(value), "N/A"))
            json_object_set_new(json_object_get(reader->entry.json, "params"),
                                g_strchomp(g_strdelimit(titles[i + 1] + 1, ")", ' ')), json_string(value));
        start = MAX(start, end);
        title = after_blanks(title);
    }
    return true;
}

static bool read_row(struct reader *reader, struct console_line line, GError **error)
{
    const char *row = line.text, *mode = find_mode(row), *above = g_steal_pointer(&reader->row_above);
    g_autofree char *name = g_strndup(row, strcspn(row, " \t"));
    struct jmh_score score;
    if (!mode || !jmh_scan_score(mode + strcspn(mode, " \t"), &score))
        return !((mode && above) || stops_in_a_row(line, above)) || refuse(error, "this row is damaged or cut short");
    reader->row_above = row;
    char *label = strchr(name, ':');
    if (reader->repeats_log)
        return label || reader->rows_to_repeat-- > 0 ||
               refuse(error,
                      "the table has more benchmarks than the log above it; give the whole log, or only the table");
    const char *owner = json_text_at(reader->entry.json, "benchmark");
    if (label && owner && text_after(name, owner) == label) {
        jmh_entry_add(&reader->entry, label + 1, 0, score);
        return true;
    }
    if (!end_entry(reader, error))
        return false;
    g_autofree char *mode_name = g_strndup(mode, strcspn(mode, " \t"));
    jmh_entry_open(&reader->entry, name, mode_name);
    if (!label && !jmh_unit_fits(&reader->entry, score.unit))
        return refuse(error, "this row is damaged or cut short: %s is no unit of the mode %s", score.unit, mode_name);
    jmh_entry_add(&reader->entry, NULL, 0, score);
    return read_parameter_cells(reader, row, mode, error);
}

static bool read_line(void *state, struct console_line line, GError **error)
{
    struct reader *reader = state;
    line.text += after_tag(line.text) - line.text;
    if (is_header(line.text)) {
        reader->header = line.text;
        reader->row_above = NULL;
        reader->repeats_log = reader->sections > 0;
        reader->rows_to_repeat = reader->sections;
        reader->sections = 0;
        return end_entry(reader, error);
    }
    if (text_after(line.text, "# ") && !read_comment(reader, line.text + strlen("# "), line.number, error))
        return false;
    if (reader->section.is_open)
        read_section_line(reader, line.text);
    return !reader->header || read_row(reader, line, error);
}

static bool read_jmh_text(const struct input *in, results *out, GError **error)
{
    struct reader reader = {.in = in, .out = out};
    bool read = console_read(in, &reader, read_line, end_entry, error) &&
                closings_check(&reader.closings, "\"# Run complete\"", in, out, error);
    json_decref(reader.entry.json);
    return read;
}

const struct format format_jmh_text = {"jmh-text", .claims_text = claims, .read_text = read_jmh_text};
