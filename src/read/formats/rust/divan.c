/* divan's console text: a tree whose leaves are benchmarks. Each tree sums up one process. */
#include <math.h>

#include "read/formats/rust/cargo_log.h"

#define BAR "│"
#define BRANCH "├─ "
#define LAST_BRANCH "╰─ "
#define PADDING "  "
#define SAMPLE_HINT "pass several files a side; no flag makes divan keep samples"
enum { FASTEST, SLOWEST, MEDIAN, MEAN, TIME_COLUMNS };
enum { DEEPEST_TREE = 64, LONGEST_PATH = 16384 };

struct node {
    size_t column, path_length;
    bool is_last;
};

struct reader {
    struct cargo_log log;
    GString *path; /* of the latest node, as divan's filters spell it: program::module::function::argument */
    struct node nodes[DEEPEST_TREE];
    size_t figures_column; /* where the header's titles start */
    size_t depth;          /* 0 outside a tree */
    bool is_running;       /* the latest node is a leaf whose figures are still to come */
};

/* Where the titles of the columns start, if that is at `text` or later in its line. */
static const char *find_titles(const char *text)
{
    const char *end = strchrnul(text, '\n');
    const char *titles = memmem(text, (size_t)(end - text), " fastest ", strlen(" fastest "));
    const char *rest = titles ? after_words(titles, " fastest " BAR " slowest " BAR " median " BAR " mean") : NULL;
    return rest && !memchr(rest, '"', (size_t)(end - rest)) ? titles : NULL;
}

static bool is_header(const char *line)
{
    return find_titles(line);
}

static bool claims(const char *text)
{
    return strstr(text, BAR " slowest") && any_line(text, is_header);
}

/* Reads a time and the bar after it, in seconds. */
static const char *scan_cell(const char *text, struct decimal *seconds)
{
    struct figure time;
    const char *end = figure_scan(text, &time);
    if (!end)
        return NULL;
    struct unit unit = unit_parse(g_str_equal(time.unit, "m")   ? "min"
                                  : g_str_equal(time.unit, "d") ? "day"
                                                                : time.unit);
    /* There are four significant digits, but zeros at the end are left out. */
    double tick = time.number.value >= 1 ? pow(10, floor(log10(time.number.value)) - 3) : 0.001;
    *seconds = (struct decimal){time.number.value * unit.scale, MIN(tick, time.number.tick) * unit.scale};
    return g_str_equal(unit.name, "s") ? after_words(end, " " BAR) : NULL;
}

static bool scan_times(const char *text, struct decimal times[TIME_COLUMNS])
{
    for (size_t i = 0; i < TIME_COLUMNS; i++)
        text = scan_cell(text, &times[i]);
    return text;
}

static struct series *take_leaf(struct reader *reader)
{
    reader->is_running = false;
    g_autofree char *repeat = qualifier_for_repeat(reader->log.process, reader->path->str, NULL, METRIC_TIME);
    struct series *series = results_get(reader->log.process, reader->path->str, repeat, NULL, unit_parse("s"));
    size_t open = reader->depth;
    while (open > 0 && reader->nodes[open - 1].is_last)
        open--;
    reader->depth = open > 0 ? reader->depth : 0;
    return series;
}

/* What a benchmark prints stands between its name and its figures, and may push them onto a later line. */
static bool read_outcome(struct reader *reader, const char *text, GError **error)
{
    struct decimal times[TIME_COLUMNS];
    if (text_after(text, "(ignored)")) {
        series_mark(take_leaf(reader), SERIES_SKIPPED, "it is ignored");
        return true;
    }
    if (!strstr(text, BAR))
        return true;
    if (!scan_times(text, times))
        return refuse(error, "the result of %s is damaged or cut short", reader->path->str);
    struct series *series = take_leaf(reader);
    series_see_tick(series, times[MEDIAN].tick);
    struct summary stated = {times[MEDIAN].value, times[MEAN].value, times[FASTEST].value, NAN};
    return add_summary(series, stated, 1, SAMPLE_HINT, error);
}

/* A name may hold two spaces itself, so it ends where the padding before the figures starts. But a thread count can
 * reach into their column, and a log may have lost its alignment. */
static const char *end_of_name(const struct reader *reader, struct node node, const char *name)
{
    const char *end = name;
    size_t column = node.column + (size_t)g_utf8_strlen(BRANCH, -1);
    for (; *end && column + strlen(PADDING) < reader->figures_column; column++)
        end = g_utf8_find_next_char(end, NULL);
    if ((*end && !text_after(end, PADDING)) || g_strstr_len(name, end - name, BAR))
        end = strstr(name, PADDING) ? strstr(name, PADDING) : name + strlen(name);
    while (end > name && end[-1] == ' ')
        end--;
    return end;
}

static bool read_node(struct reader *reader, struct node node, const char *name, GError **error)
{
    if (reader->is_running)
        series_mark(take_leaf(reader), SERIES_FAILED, "it printed no result");
    if (reader->depth == 0)
        return true;
    while (reader->depth > 1 && reader->nodes[reader->depth - 1].column >= node.column)
        reader->depth--;
    const char *end = end_of_name(reader, node, name);
    g_string_truncate(reader->path, reader->nodes[reader->depth - 1].path_length);
    g_string_append_len(g_string_append(reader->path, "::"), name, end - name);
    if (reader->depth == DEEPEST_TREE || reader->path->len > LONGEST_PATH)
        return refuse(error, "the tree passes the limit of %d levels or of %d bytes in a name", DEEPEST_TREE,
                      LONGEST_PATH);
    node.path_length = reader->path->len;
    reader->nodes[reader->depth++] = node;
    reader->is_running = !text_after(after_blanks(end), BAR);
    return !reader->is_running || read_outcome(reader, after_blanks(end), error);
}

static bool finish(void *state, GError **error)
{
    struct reader *reader = state;
    if (reader->depth > 0)
        return refuse(error, "the output is cut short: the tree stops at %s", reader->path->str);
    return cargo_log_end_process(&reader->log, error);
}

static bool read_header(struct reader *reader, struct console_line line, GError **error)
{
    if (!finish(reader, error))
        return false;
    line.text[find_titles(line.text) - line.text] = '\0';
    reader->figures_column = line.indent + (size_t)g_utf8_strlen(line.text, -1) + 1;
    g_string_assign(reader->path, g_strchomp(line.text));
    reader->nodes[reader->depth++] = (struct node){0, reader->path->len, true};
    return true;
}

static bool read_tree_line(struct reader *reader, struct console_line line, GError **error)
{
    const char *branch = line.text;
    while (text_after(branch, BAR))
        branch = after_blanks(branch + strlen(BAR));
    struct node node = {line.indent + (size_t)g_utf8_strlen(line.text, branch - line.text), 0,
                        text_after(branch, LAST_BRANCH)};
    if (node.is_last || text_after(branch, BRANCH))
        return read_node(reader, node, branch + strlen(BRANCH), error);
    return !reader->is_running || read_outcome(reader, line.text, error);
}

static bool read_line(void *state, struct console_line line, GError **error)
{
    struct reader *reader = state;
    if (cargo_log_take_cause(&reader->log, line.text))
        return true;
    if (is_header(line.text))
        return read_header(reader, line, error);
    if (reader->depth > 0 && !read_tree_line(reader, line, error))
        return false;
    const char *death = cargo_death_in(line.text);
    if (death) {
        cargo_log_death(&reader->log, death, reader->is_running ? take_leaf(reader) : NULL);
        reader->depth = 0;
    }
    return true;
}

static bool read_divan(const struct input *in, results *out, GError **error)
{
    g_autoptr(GString) path = g_string_new(NULL);
    struct reader reader = {.log = cargo_log_start(out), .path = path};
    bool read = cargo_read_other_harnesses(&format_divan, in, out, error) &&
                console_read(in, &reader, read_line, finish, error);
    cargo_log_clear(&reader.log);
    return read;
}

const struct format format_divan = {"divan", .claims_text = claims, .read_text = read_divan};
