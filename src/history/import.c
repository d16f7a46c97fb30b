#include "history/import.h"

#include <math.h>
#include <string.h>

#include "base/limits.h"
#include "base/text.h"
#include "history/store.h"
#include "read/checks.h"
#include "read/documents.h"
#include "read/formats/gab.h"

/* The name that benchgate's own reader of that harness would give, or NULL for a row that is no benchmark. */
static char *native_name(const char *tool, const json_t *bench)
{
    const char *name = json_text_at(bench, "name"), *unit = json_text_at(bench, "unit");
    if (g_str_equal(tool, "go")) {
        g_autofree char *suffix = g_strconcat(" - ", unit, NULL);
        name = text_after(name, "Benchmark") ? name + strlen("Benchmark") : name;
        return g_strndup(name, strlen(name) - (g_str_has_suffix(name, suffix) ? strlen(suffix) : 0));
    }
    const char *listed = g_str_equal(tool, "jmh") ? strstr(name, " ( {") : NULL;
    g_autoptr(json_t) parameters = listed ? json_loads(strchr(listed, '{'), JSON_DISABLE_EOF_CHECK, NULL) : NULL;
    if (parameters) {
        g_autofree char *method = g_strndup(name, (size_t)(listed - name));
        return name_with_parameters(method, parameters);
    }
    const char *aggregate = g_str_equal(tool, "googlecpp") ? strrchr(name, '_') : NULL;
    if (aggregate && text_is_one_of(aggregate, "_mean _stddev _cv"))
        return NULL;
    return aggregate && g_str_equal(aggregate, "_median") ? g_strndup(name, (size_t)(aggregate - name))
                                                          : g_strdup(name);
}

/* Repetitions share a name. The last stands: Google Benchmark's median comes after them. */
static json_t *distinct_benches(const char *tool, const json_t *benches)
{
    g_autoptr(json_t) by_name = json_object();
    json_t *bench, *distinct = json_array();
    size_t i;
    json_array_foreach (benches, i, bench) {
        g_autofree char *name = json_text_at(bench, "name") ? native_name(tool, bench) : g_strdup("");
        g_autofree char *key = name ? g_strconcat(name, "\n", json_text_at(bench, "unit"), NULL) : NULL;
        if (name && json_object_set_new(bench, "name", json_string(name)) == 0)
            json_object_set(by_name, key, bench);
    }
    const char *key;
    json_object_foreach (by_name, key, bench)
        json_array_append(distinct, bench);
    return distinct;
}

static char *date_of(const json_t *run)
{
    if (json_text_at(run, "commit.timestamp"))
        return date_normalise(json_text_at(run, "commit.timestamp"));
    double seconds = json_number_at(run, "date") / 1000;
    g_autoptr(GDateTime) date = fabs(seconds) < 1e11 ? g_date_time_new_from_unix_utc((gint64)seconds) : NULL;
    g_autofree char *text = date ? g_date_time_format_iso8601(date) : NULL;
    return text ? date_normalise(text) : NULL;
}

static results *read_run(const json_t *run, const char *suite, const char *path, GError **error)
{
    const char *tool = json_text_at(run, "tool") ? json_text_at(run, "tool") : "",
               *message = json_text_at(run, "commit.message");
    g_autofree char *date = date_of(run), *subject = message ? g_strndup(message, strcspn(message, "\n")) : NULL;
    if (!date || !is_commit_id(json_text_at(run, "commit.id"))) {
        error_set(error, ERROR_INVALID, "it has no commit.id or no date");
        return NULL;
    }
    struct read_options options = {
        .better = text_is_one_of(tool, "customBiggerIsBetter benchmarkjs pytest") ? BETTER_HIGHER : BETTER_LOWER};
    struct input in = {.path = path, .options = &options};
    g_autoptr(json_t) benches = distinct_benches(tool, json_at(run, "benches"));
    g_autoptr(results) found = results_new(), job = results_new();
    if (!gab_read_benches(&in, benches, found, error) ||
        (found->series->len > 0 && !results_check(found, &in, "data.js", error)))
        return NULL;
    g_autoptr(GPtrArray) taken = results_take_series(found);
    for (guint i = 0; i < taken->len; i++) {
        if (suite)
            series_set_qualifiers(taken->pdata[i], suite);
        results_adopt(job, taken->pdata[i], NULL);
    }
    results_describe(job, CONTEXT_COMMIT, json_text_at(run, "commit.id"));
    results_describe(job, CONTEXT_DATE, date);
    results_describe(job, CONTEXT_SUBJECT, subject);
    results_describe(job, CONTEXT_COMMIT_URL, json_text_at(run, "commit.url"));
    return g_steal_pointer(&job);
}

static bool read_suites(const json_t *suites, const char *path, GPtrArray *jobs, GError **error)
{
    const char *suite;
    json_t *runs, *run;
    size_t i;
    json_object_foreach ((json_t *)suites, suite, runs)
        json_array_foreach (runs, i, run) {
            results *job = read_run(run, json_object_size(suites) > 1 ? suite : NULL, path, error);
            if (!job) {
                g_prefix_error(error, "%s: entry %zu of \"%s\": ", path, i + 1, suite);
                return false;
            }
            g_ptr_array_add(jobs, job);
        }
    return jobs->len > 0 || refuse(error, "%s: has no \"entries\"; expected github-action-benchmark's data.js", path);
}

bool import_gab_history(const char *directory, const char *path, struct import_counts *counts, GError **error)
{
    g_autoptr(decoded) content = decode_file(path, MAX_FILE_BYTES, false, error);
    if (!content)
        return false;
    /* It is never run as a script: the JSON after "window.BENCHMARK_DATA =" is all that is read. */
    g_autoptr(GError) damage = NULL;
    g_autoptr(json_t) documents = documents_find(strchrnul(content->text->str, '{'), path, &damage);
    if (damage)
        return refuse(error, "%s", damage->message);
    g_autoptr(GPtrArray) jobs = g_ptr_array_new_with_free_func((GDestroyNotify)results_free);
    if (!read_suites(json_at(json_array_get(documents, 0), "entries"), path, jobs, error))
        return false;
    for (guint i = 0; i < jobs->len; i++) {
        const results *job = jobs->pdata[i];
        struct commit commit = {results_context(job, CONTEXT_COMMIT), results_context(job, CONTEXT_DATE), NULL, NULL};
        bool is_new = false;
        if (job->series->len > 0 && !store_add(directory, job, &commit, &is_new, error))
            return false;
        ++*(is_new ? &counts->added : &counts->known);
    }
    return true;
}
