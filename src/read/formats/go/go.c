/* The text of `go test -bench` (golang.org/design/14313-benchmark-format), from one process or many in a row. */
#include "read/formats/go/go.h"

#include <math.h>
#include <string.h>

#include "base/limits.h"
#include "base/text.h"
#include "read/closings.h"
#include "read/formats/go/go_line.h"

/* Where the values in one position of the current benchmark's lines go. */
struct column {
    const char *spelled; /* NULL until a line has had this position */
    struct unit unit;
    const char *metric;
    bool beside_time, secondary, counted, is_time;
    size_t spelled_length;
    struct series *series; /* of the current benchmark, or NULL */
};

struct reader {
    results *out;
    const char *package;
    GHashTable *unit_facts; /* from `Unit` lines: a unit to the rest of its line */
    GPtrArray *open_runs;   /* the series that this process has added to */
    bool has_headers;
    size_t line;
    struct closings closings;

    const char *name; /* of the last result, which `columns` belongs to */
    struct column columns[GO_MOST_PAIRS];

    const char *awaited;    /* a name whose numbers have not come yet, because the benchmark printed something */
    bool is_running;        /* a tab followed `awaited`, so Go printed it and will print its numbers */
    const char *lost;       /* a name that was running, but gave way to another with no outcome */
    struct series *failure; /* waits for the indented line that gives its cause */
    const char *crash;      /* a line that would explain a FAIL */
    bool failure_explained;
};

static bool is_claiming_line(const char *line)
{
    struct go_pair pairs[GO_MOST_PAIRS];
    if (go_starts_with_name(line) && go_scan_result(go_skip_field(line), pairs))
        return true;
    return text_after(line, "goos: ") || text_after(line, "FAIL\t") || text_after(line, "--- FAIL: " GO_PREFIX);
}

static bool claims(const char *text)
{
    return any_line(text, is_claiming_line);
}

/* A benchmark may print its own name, which lacks the -N. */
static void give_way(struct reader *reader, const char *next)
{
    if (reader->awaited && reader->is_running && !(next && text_after(next, reader->awaited)))
        reader->lost = reader->awaited;
}

static void end_runs(struct reader *reader)
{
    for (guint i = 0; i < reader->open_runs->len; i++)
        series_end_run(reader->open_runs->pdata[i]);
    g_ptr_array_set_size(reader->open_runs, 0);
    reader->name = reader->awaited = NULL;
}

static const char *metric_for(const char *spelled, struct unit unit)
{
    if (text_is_one_of(spelled, "ns/op sec/op us/op µs/op ms/op s/op B/op allocs/op"))
        return unit.metric;
    return g_str_equal(spelled, "MB/s") ? METRIC_THROUGHPUT : spelled;
}

static struct column column_for(const struct reader *reader, const char *spelled, bool beside_time)
{
    struct unit unit = unit_parse(spelled);
    const char *facts = g_hash_table_lookup(reader->unit_facts, spelled);
    bool has_direction = facts && strstr(facts, "better=");
    if (has_direction)
        unit.better = strstr(facts, "better=higher") ? BETTER_HIGHER : BETTER_LOWER;
    const char *metric = metric_for(spelled, unit);
    return (struct column){
        .spelled = spelled,
        .unit = unit,
        .metric = metric,
        .beside_time = beside_time,
        .is_time = g_str_equal(unit.name, "s"),
        .spelled_length = strlen(spelled),
        .secondary = !has_direction && (metric == spelled || (beside_time && unit.better == BETTER_HIGHER)),
        .counted = text_is_one_of(spelled, "B/op allocs/op") || (facts && strstr(facts, "assume=exact")),
    };
}

static struct series *open_series(struct reader *reader, const struct column *column)
{
    struct series *series = results_get(reader->out, reader->name, reader->package, column->metric, column->unit);
    series->secondary = column->secondary;
    series->counted = column->counted;
    if (!series->has_open_run)
        g_ptr_array_add(reader->open_runs, series);
    /* One process prints a benchmark's lines together, so with no headers its return marks the next process. */
    else if (!reader->has_headers)
        series_end_run(series);
    return series;
}

/* B/op is a truncated average, so one byte means nothing. Nor does less than a word, where an operation makes no
 * allocation of its own and the bytes are a share of some setup. */
static double floor_of_bytes(const struct go_pair *pairs, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (text_after(pairs[i].unit, "allocs/op") && pairs[i].number.value == 0)
            return 8;
    return 2;
}

static void add_values(struct reader *reader, const struct go_pair *pairs, size_t count)
{
    bool has_time = text_after(pairs[0].unit, "ns/op");
    for (size_t i = 0, used = 0; i < count; i++) {
        if (isnan(pairs[i].number.value)) {
            if (i == 0 && has_time)
                results_mark(reader->out, reader->name, reader->package, SERIES_FAILED, "its time is not a number");
            continue;
        }
        struct column *column = &reader->columns[used++];
        size_t length = pairs[i].unit_length;
        if (!column->spelled || column->spelled_length != length || !text_after(pairs[i].unit, column->spelled) ||
            column->beside_time != has_time) {
            g_autofree char *spelled = g_strndup(pairs[i].unit, length);
            *column = column_for(reader, text_intern(spelled), has_time);
        }
        if (!column->series)
            column->series = open_series(reader, column);
        series_add_sample(column->series, pairs[i].number.value * column->unit.scale);
        if (column->counted && g_str_equal(column->spelled, "B/op"))
            column->series->floor = floor_of_bytes(pairs, count);
        if (column->is_time)
            series_see_tick(column->series, pairs[i].number.tick * column->unit.scale);
    }
}

static void add_result(struct reader *reader, const char *name, const struct go_pair *pairs, size_t count)
{
    if (!reader->name || !g_str_equal(name, reader->name))
        for (size_t i = 0; i < GO_MOST_PAIRS && reader->columns[i].spelled; i++)
            reader->columns[i].series = NULL;
    give_way(reader, name);
    reader->name = name;
    reader->awaited = NULL;
    add_values(reader, pairs, count);
}

static void note_crash(struct reader *reader, const char *line)
{
    bool is_crash = text_after(line, "panic: ") || text_after(line, "fatal error: ") || text_after(line, "signal: ");
    if (is_crash && !reader->crash)
        reader->crash = line;
    if (is_crash)
        closings_close(&reader->closings);
    if (is_crash && reader->awaited) {
        results_mark(reader->out, reader->awaited, reader->package, SERIES_FAILED, line);
        reader->failure_explained = true;
        reader->awaited = NULL;
    }
}

/* Returns false for a result that is damaged. */
static bool read_benchmark_line(struct reader *reader, char *line, bool is_last)
{
    struct go_pair pairs[GO_MOST_PAIRS];
    bool has_tab = strchr(line, '\t'), is_stub = is_last && go_stops_in_unit(line);
    const char *name = line + strlen(GO_PREFIX), *rest = go_skip_blanks(go_cut_field(line));
    size_t count = go_scan_result(rest, pairs);
    if (count || (count = go_scan_result_after_output(rest, pairs))) {
        add_result(reader, name, pairs, count);
        return !is_stub;
    }
    if (!reader->awaited || !reader->is_running || (has_tab && !text_after(reader->awaited, name))) {
        give_way(reader, name);
        reader->awaited = name;
        reader->is_running = has_tab;
    }
    note_crash(reader, rest);
    return !g_ascii_isdigit(*rest) || !strstr(rest, " ns/op");
}

static void read_outcome(struct reader *reader, char *line, enum series_status status)
{
    go_cut_field(line);
    if (!go_starts_with_name(line))
        return;
    const char *name = line + strlen(GO_PREFIX);
    results_mark(reader->out, name, reader->package, status, NULL);
    reader->failure = results_find(reader->out, name, reader->package, METRIC_TIME);
    reader->failure_explained |= status == SERIES_FAILED;
    reader->awaited = NULL;
}

static void end_process(struct reader *reader, const char *failed)
{
    if (failed && !reader->failure_explained)
        remark(reader->out->problems, "Go package %s failed%s%s", failed, reader->crash ? ": " : "",
               reader->crash ? reader->crash : "");
    end_runs(reader);
    closings_close(&reader->closings);
    reader->crash = NULL;
    reader->failure_explained = false;
}

static void read_failed_package(struct reader *reader, char *package)
{
    const char *rest = go_skip_blanks(go_cut_field(package));
    if (*rest == '[') {
        remark(reader->out->problems, "Go package %s did not build %s", package, rest);
        package = NULL;
    }
    end_process(reader, package);
}

static void read_header(struct reader *reader, char *line)
{
    char *value = g_strstrip(go_cut_field(line));
    if (g_str_equal(line, "goos:"))
        closings_open(&reader->closings, reader->line);
    if (text_is_one_of(line, "goos: pkg:")) {
        give_way(reader, NULL);
        end_runs(reader);
        reader->has_headers = true;
    }
    if (g_str_equal(line, "pkg:"))
        reader->package = value;
    else if (g_str_equal(line, "cpu:"))
        results_describe(reader->out, CONTEXT_CPU, value);
    else if (g_str_equal(line, "goarch:"))
        results_describe(reader->out, CONTEXT_PLATFORM, value);
    else if (g_str_equal(line, "commit:"))
        results_describe(reader->out, CONTEXT_COMMIT, value);
    else if (text_is_one_of(line, "toolchain: go-version:"))
        results_describe(reader->out, CONTEXT_RUNTIME, value);
    else if (!reader->awaited)
        reader->has_headers |= reader->open_runs->len == 0;
}

static void read_unit_line(struct reader *reader, char *unit)
{
    const char *facts = go_cut_field(unit), *earlier = g_hash_table_lookup(reader->unit_facts, unit);
    g_hash_table_insert(reader->unit_facts, unit, g_strdup_printf("%.200s %.200s", facts, earlier ? earlier : ""));
    memset(reader->columns, 0, sizeof reader->columns);
}

/* Returns false for a result that belongs to no name. */
static bool read_other_line(struct reader *reader, char *line)
{
    struct go_pair pairs[GO_MOST_PAIRS];
    size_t count = reader->awaited ? go_scan_result(line, pairs) : 0;
    if (count || (count = go_scan_result_after_output(line, pairs))) {
        if (!reader->awaited)
            return strstr(line, ".go:") != NULL; /* b.Log may quote a result */
        add_result(reader, reader->awaited, pairs, count);
    } else if (text_after(line, "--- FAIL: ") || text_after(line, "--- SKIP: ")) {
        read_outcome(reader, line + strlen("--- FAIL: "), line[4] == 'F' ? SERIES_FAILED : SERIES_SKIPPED);
    } else if (text_after(line, "FAIL\t") || text_after(line, "FAIL ")) {
        read_failed_package(reader, (char *)go_skip_blanks(line + strlen("FAIL")));
    } else if (g_str_equal(g_strchomp(line), "PASS") || text_after(line, "ok  ")) {
        give_way(reader, NULL);
        end_process(reader, NULL);
    } else if (g_str_equal(line, "FAIL")) {
        closings_close(&reader->closings);
    } else if (text_after(line, "Unit ")) {
        read_unit_line(reader, (char *)go_skip_blanks(line + strlen("Unit ")));
    } else {
        note_crash(reader, line);
        if (line != reader->crash && go_is_header(line))
            read_header(reader, line);
    }
    return true;
}

/* Most lines are a further sample of the benchmark before, which needs none of the questions that other lines raise. */
static bool read_further_sample(struct reader *reader, const char *line)
{
    struct go_pair pairs[GO_MOST_PAIRS];
    const char *name = reader->name && !reader->awaited ? text_after(line, GO_PREFIX) : NULL;
    const char *rest = name ? text_after(name, reader->name) : NULL;
    size_t count = rest && (*rest == ' ' || *rest == '\t') ? go_scan_result(rest, pairs) : 0;
    if (count)
        add_values(reader, pairs, count);
    return count > 0;
}

/* `is_last` is for a line that ends the text without a newline. */
static bool read_line(struct reader *reader, char *whole, bool is_last, GError **error)
{
    char *line = (char *)go_skip_blanks(whole);
    struct series *failure = g_steal_pointer(&reader->failure);
    if (failure && line != whole && *line && !text_after(line, "--- ")) {
        text_replace(&failure->cause, line);
        return true;
    }
    if (!is_last && read_further_sample(reader, line))
        return true;
    if ((*line == '#' || text_after(line, "//")) && !reader->awaited)
        return true;
    char *named = go_starts_with_name(line) ? line : NULL;
    if (!named && line == whole && !text_after(line, "--- "))
        named = go_find_name(line);
    char *outcome = named && strchr(go_skip_field(named), '-') ? strstr(named, "\t--- ") : NULL;
    if (!named || outcome)
        return read_other_line(reader, outcome ? outcome + 1 : line) ||
               refuse(error, "this result has lost its benchmark's name");
    return (read_benchmark_line(reader, named, is_last) && !(is_last && reader->awaited)) ||
           refuse(error, "the result of %s is damaged or cut short", named);
}

static bool read_lines(const struct input *in, char *cursor, struct reader *reader, GError **error)
{
    bool is_terminated = g_str_has_suffix(cursor, "\n");
    for (char *line; !reader->lost && (line = text_next_line(&cursor));) {
        reader->line++;
        if (!read_line(reader, line, !*cursor && !is_terminated, error)) {
            g_prefix_error(error, "%s:%zu: ", in->path, reader->line);
            return false;
        }
        if (reader->out->series->len > MAX_SERIES)
            return refuse_line(in, reader->line, error, "more than the limit of %zu benchmarks and metrics",
                               MAX_SERIES);
    }
    give_way(reader, NULL);
    if (reader->lost)
        return refuse_line(in, reader->line, error, "the result of " GO_PREFIX "%s is damaged or cut short",
                           reader->lost);
    if (!closings_check(&reader->closings, "PASS or FAIL", in, reader->out, error))
        return false;
    end_process(reader, reader->crash ? (reader->package ? reader->package : "under test") : NULL);
    return true;
}

bool go_read_text(const struct input *in, char *text, results *out, GError **error)
{
    g_autoptr(GHashTable) unit_facts = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    g_autoptr(GPtrArray) open_runs = g_ptr_array_new();
    struct reader reader = {.out = out, .unit_facts = unit_facts, .open_runs = open_runs};
    return read_lines(in, text, &reader, error) && go_strip_cpu_counts(out, error);
}

static bool read_go(const struct input *in, results *out, GError **error)
{
    return go_read_text(in, in->content->text->str, out, error);
}

const struct format format_go = {"go", .claims_text = claims, .read_text = read_go, .owns_line = go_is_plain_result};
