#include "read/formats/perf/perf.h"
#include "model/statistic.h"
#include "stats/describe.h"

#define MOST_RATIO_OF_RUNS 1.5

/* "instructions", from "instructions:u" or "cpu_core/instructions/u". */
static char *perf_plain_name(const char *name)
{
    const char *slash = strchr(name, '/'), *start = slash ? slash + 1 : name;
    return g_strndup(start, strcspn(start, ":/,"));
}

static const char *perf_metric(const char *plain, struct unit unit)
{
    if (g_str_equal(unit.name, "s"))
        return g_str_equal(plain, "duration_time") ? METRIC_TIME : METRIC_CPU_TIME;
    return g_str_equal(plain, "instructions") ? METRIC_INSTRUCTIONS : "count";
}

bool perf_add_event(const struct input *in, struct perf_event event, results *out, GError **error)
{
    if (g_str_equal(event.value, "<not supported>") || g_str_equal(event.value, "<not counted>"))
        return true;
    struct decimal number;
    if (!decimal_parse(event.value, &number))
        return refuse(error, "the count of %s is not a number", event.name);
    g_autofree char *plain = perf_plain_name(event.name);
    struct unit unit = unit_parse(event.unit);
    unit.better = BETTER_LOWER;
    struct series *series = results_get(out, event.name, in->stem, perf_metric(plain, unit), unit);
    if (!g_str_equal(series->unit, unit.name))
        return refuse(error, "%s is counted in two different units", event.name);
    series->secondary = !text_is_one_of(plain, "duration_time task-clock cpu-clock instructions cycles cpu-cycles");
    /* Cycles, misses and switches depend on what else the machine does. */
    series->counted = text_is_one_of(plain, "instructions branches branch-instructions") &&
                      event.percent_running >= 100 && (series->counted || series_run_count(series) == 0);
    if (unit_is_timed(unit.name))
        series_see_tick(series, number.tick * unit.scale);
    return add_summary(series, summary_of_value(number.value), unit.scale,
                       "run perf stat several times with --append; -r keeps only one figure", error);
}

void perf_report_death(const struct input *in, results *out)
{
    g_autoptr(GRegex) pattern = g_regex_new(
        "(?<=^|: |\\d )(?:Segmentation fault|Bus error|Illegal instruction|Floating point exception|Aborted|"
        "Killed|Terminated|Trace/breakpoint trap|Bad system call)(?=$| \\(core dumped\\)|  )",
        G_REGEX_RAW | G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(pattern, in->content->text->str, 0, &match))
        return;
    g_autofree char *death = g_match_info_fetch(match, 0);
    remark(out->problems, "the command that perf counted died: %s", death);
}

/* perf does not say what it ran, but the runs of one command do not differ this much. */
static bool check_one_command(const struct series *series, GError **error)
{
    double ratio = quantile(series_samples(series), 1) / quantile(series_samples(series), 0);
    return !g_str_equal(series->metric, METRIC_INSTRUCTIONS) || !(ratio > MOST_RATIO_OF_RUNS) ||
           refuse(error,
                  "its counts of %s are up to %.1f times apart, so they are of different commands; give each command a "
                  "file of its own",
                  series->name, ratio);
}

bool perf_finish(results *out, GError **error)
{
    for (guint i = 0; i < out->series->len; i++)
        if (!check_one_command(results_at(out, i), error))
            return false;
    for (guint i = 0; i < out->series->len; i++)
        if (!results_at(out, i)->secondary)
            return true;
    for (guint i = 0; i < out->series->len; i++)
        results_at(out, i)->secondary = false;
    return out->series->len > 0 || refuse(error, "perf counted none of the events; -e task-clock works everywhere");
}
