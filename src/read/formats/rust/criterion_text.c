/* criterion's console text. Each result sums up one process by its estimate of the time of an iteration. */
#include <math.h>

#include "read/formats/rust/cargo_log.h"

#define SAMPLE_HINT "give criterion's directory, target/criterion"
#define WARMING_UP ": Warming up for "

struct reader {
    struct cargo_log log;
    const char *target;  /* the program and its source, if cargo's stderr was kept */
    const char *above;   /* the last line that may be a long name */
    const char *running; /* the last benchmark that was announced, until it reports */
    json_t *unreported;  /* by name, announcements less results: stderr and stdout may be out of step */
};

/* The middle one of "time:   [low estimate high]", which must end its line. */
static bool scan_estimate(const char *text, struct figure *estimate)
{
    struct figure bound;
    const char *end = figure_scan(figure_scan(figure_scan(after_words(text, "time: ["), &bound), estimate), &bound);
    return end && *end == ']' && strchr("\n", *after_blanks(end + 1));
}

static bool is_announcement(const char *line)
{
    return text_after(line, "Benchmarking ") && memmem(line, strcspn(line, "\n"), WARMING_UP, strlen(WARMING_UP));
}

static bool claims(const char *text)
{
    struct figure estimate;
    for (const char *at = text; (at = strstr(at, "time: ")); at++)
        if (scan_estimate(at, &estimate))
            return true;
    return strstr(text, WARMING_UP) && any_line(text, is_announcement);
}

static void count_unreported(struct reader *reader, const char *name, int change)
{
    json_int_t count = json_integer_value(json_object_get(reader->unreported, name));
    json_object_set_new(reader->unreported, name, json_integer(count + change));
}

/* A name that comes again belongs to the next process. */
static struct series *series_for(struct reader *reader, const char *name, struct unit unit, GError **error)
{
    count_unreported(reader, name, -1);
    if (results_find(reader->log.process, name, reader->target, unit.metric) &&
        !cargo_log_end_process(&reader->log, error))
        return NULL;
    return results_get(reader->log.process, name, reader->target, NULL, unit);
}

static bool add_result(struct reader *reader, const char *name, struct figure estimate, GError **error)
{
    if (!text_is_set(name))
        return refuse(error, "this result has lost its benchmark's name");
    /* A project may plug in another measurement than time, such as cycles. */
    struct unit unit = unit_parse(estimate.unit);
    unit.better = BETTER_LOWER;
    if (strstr(estimate.unit, "\uFFFD") || strchr(estimate.unit, '?'))
        return refuse(error, "the unit of %s is damaged; save the output as UTF-8", name);
    struct series *series = series_for(reader, name, unit, error);
    if (!series)
        return false;
    if (g_str_equal(unit.name, "s"))
        series_see_tick(series, estimate.number.tick * unit.scale);
    if (g_strcmp0(name, reader->running) == 0)
        reader->running = NULL;
    reader->above = NULL;
    return add_summary(series, (struct summary){NAN, estimate.number.value, NAN, NAN}, unit.scale, SAMPLE_HINT, error);
}

static bool read_death(struct reader *reader, const char *death, GError **error)
{
    const char *name = g_steal_pointer(&reader->running);
    struct series *series = name ? series_for(reader, name, unit_parse("s"), error) : NULL;
    cargo_log_death(&reader->log, death, series);
    return series || !name;
}

/* Returns what follows the progress message: on a terminal, no newline ends it. */
static char *read_progress(struct reader *reader, char *line)
{
    char *analyzing = strstr(line, ": Analyzing"), *warming = strstr(line, WARMING_UP);
    if (!text_after(line, "Benchmarking ") || (!analyzing && strstr(line, "time: ")))
        return line;
    char *rest = analyzing ? g_strchug(analyzing + strlen(": Analyzing")) : line + strlen(line);
    if (warming && !analyzing && warming > line + strlen("Benchmarking ")) {
        *warming = '\0';
        reader->running = g_strstrip(line + strlen("Benchmarking "));
        count_unreported(reader, reader->running, 1);
    }
    return rest;
}

static bool read_line(void *state, struct console_line line, GError **error)
{
    struct reader *reader = state;
    if (cargo_log_take_cause(&reader->log, line.text))
        return true;
    const char *death = cargo_death_in(line.text);
    if (death)
        return read_death(reader, death, error);
    if (cargo_starts_program(line.text)) {
        reader->target = cargo_target_of(line.text);
        return cargo_log_end_process(&reader->log, error);
    }
    char *text = read_progress(reader, line.text), *label = g_strrstr(text, "time: ");
    struct figure estimate;
    if (label && scan_estimate(label, &estimate)) {
        *label = '\0';
        return add_result(reader, *text ? g_strchomp(text) : reader->above, estimate, error);
    }
    bool is_change = text_after(text, "time: ") && strchr(text, '%');
    if (!is_change && (strstr(text, "time:   [") || (line.is_unended && g_str_has_suffix(text, "time:"))))
        return refuse(error, "this result is damaged or cut short");
    if (is_change || text_after(text, "thrpt:") || text_after(text, "change:") || strstr(text, " outliers among "))
        reader->above = NULL;
    else if (*text && !text_after(text, "Warning: Unable to complete") && !text_after(text, "Gnuplot not found"))
        reader->above = text;
    return true;
}

static bool finish(void *state, GError **error)
{
    struct reader *reader = state;
    const char *name;
    json_t *count;
    json_object_foreach (reader->unreported, name, count)
        if (json_integer_value(count) > 0)
            return refuse(error, "the output is cut short: %s started and has no result", name);
    return cargo_log_end_process(&reader->log, error);
}

static bool read_criterion_text(const struct input *in, results *out, GError **error)
{
    g_autoptr(json_t) unreported = json_object();
    struct reader reader = {.log = cargo_log_start(out), .unreported = unreported};
    bool read = cargo_read_other_harnesses(&format_criterion_text, in, out, error) &&
                console_read(in, &reader, read_line, finish, error);
    cargo_log_clear(&reader.log);
    return read;
}

const struct format format_criterion_text = {"criterion-text", .claims_text = claims, .read_text = read_criterion_text};
