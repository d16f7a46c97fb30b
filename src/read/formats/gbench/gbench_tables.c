#include "read/formats/gbench/gbench_tables.h"

struct gbench_tables gbench_tables_start(const struct input *in, results *out)
{
    return (struct gbench_tables){in, out, programs_new(), json_array(), json_array(), json_object()};
}

void gbench_tables_clear(struct gbench_tables *tables)
{
    programs_free(tables->seen);
    json_decref(tables->table);
    json_decref(tables->process);
    json_decref(tables->names);
}

/* A statistic of the user's own, such as _max, follows the built-in ones and repeats their number of iterations. */
static bool gbench_continues_statistics(const json_t *above, const json_t *row)
{
    const char *name = json_text_at(row, "name"), *suffix = strrchr(name, '_'), *earlier = json_text_at(above, "name");
    return earlier && suffix && (g_str_has_suffix(earlier, "_stddev") || json_at(above, "run_type")) &&
           strncmp(name, earlier, (size_t)(suffix - name) + 1) == 0 && !strchr(earlier + (suffix - name) + 1, '_') &&
           json_equal(json_at(above, "iterations"), json_at(row, "iterations"));
}

void gbench_tables_add(struct gbench_tables *tables, json_t *row)
{
    if (gbench_continues_statistics(json_array_get(tables->table, json_array_size(tables->table) - 1), row))
        json_object_set_new(row, "run_type", json_string("aggregate"));
    json_array_append_new(tables->table, row);
}

void gbench_tables_add_unmeasured(struct gbench_tables *tables, const char *name, bool has_failed, const char *cause)
{
    json_array_append_new(tables->table,
                          json_pack("{s:s, s:b, s:s}", "name", name, has_failed ? "error_occurred" : "skipped", true,
                                    has_failed ? "error_message" : "skip_message", cause));
}

static void gbench_see_ticks(results *process, const json_t *row)
{
    const char *metrics_with_ticks[] = {METRIC_TIME, METRIC_CPU_TIME};
    g_autofree char *name = g_strdup(json_text_at(row, "name"));
    if (g_str_has_suffix(name, "_median") || g_str_has_suffix(name, "_mean"))
        *strrchr(name, '_') = '\0';
    for (size_t i = 0; i < G_N_ELEMENTS(metrics_with_ticks); i++) {
        struct series *series = results_find(process, name, NULL, metrics_with_ticks[i]);
        if (series && json_at(row, "ticks"))
            series_see_tick(series, json_number_value(json_array_get(json_at(row, "ticks"), i)));
    }
}

static bool gbench_end_process(struct gbench_tables *tables, GError **error)
{
    g_autoptr(results) process = results_new();
    g_autoptr(json_t) document = json_pack("{s:o}", "benchmarks", tables->process);
    const json_t *rows = tables->process;
    tables->process = json_array();
    json_decref(tables->names);
    tables->names = json_object();
    if (!format_gbench.read_json(tables->in, document, process, error))
        return false;
    for (size_t i = 0; i < json_array_size(rows); i++)
        gbench_see_ticks(process, json_array_get(rows, i));
    results_end_runs(process);
    return programs_absorb(tables->seen, tables->out, process, error);
}

bool gbench_end_table(struct gbench_tables *tables, GError **error)
{
    size_t i;
    json_t *row;
    json_array_foreach (tables->table, i, row)
        if (json_object_get(tables->names, json_text_at(row, "name")) && !gbench_end_process(tables, error))
            return false;
    json_array_foreach (tables->table, i, row)
        json_object_set_new(tables->names, json_text_at(row, "name"), json_true());
    json_array_extend(tables->process, tables->table);
    json_array_clear(tables->table);
    return true;
}

bool gbench_tables_flush(struct gbench_tables *tables, GError **error)
{
    return gbench_end_table(tables, error) && gbench_end_process(tables, error);
}

bool gbench_read_preamble(struct gbench_tables *tables, const char *line, GError **error)
{
    const char *count = text_after(line, "Run on (");
    g_autofree char *cpus = count ? g_strndup(count, strspn(count, DIGITS)) : NULL;
    results_describe(tables->out, CONTEXT_CPU_COUNT, cpus);
    return !count || gbench_tables_flush(tables, error);
}
