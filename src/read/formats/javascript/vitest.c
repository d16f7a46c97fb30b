/* vitest: --outputJson up to version 4, and the JSON reporter from version 5. One document is one process. */
#include "base/text.h"
#include "read/formats/javascript/javascript.h"

#define HINT "pass several files a side; vitest's report keeps no samples"

static bool is_output_json(const json_t *document)
{
    const json_t *file = json_array_get(json_at(document, "files"), 0);
    return json_text_at(file, "filepath") && json_is_array(json_at(file, "groups"));
}

/* The same reporter writes the results of ordinary tests. */
static bool holds_benchmarks(const json_t *file)
{
    const json_t *tests = json_at(file, "assertionResults");
    for (size_t i = 0; i < json_array_size(tests); i++)
        if (json_array_size(json_at(json_array_get(tests, i), "benchmarks")) > 0)
            return true;
    return tests && strstr(file_name_in(json_text_at(file, "name")), ".bench");
}

static bool claims(const json_t *document)
{
    const json_t *files = json_at(document, "testResults");
    for (size_t i = 0; i < json_array_size(files); i++)
        if (holds_benchmarks(json_array_get(files, i)))
            return true;
    return is_output_json(document);
}

static bool read_tasks(const char *group, const json_t *tasks, results *out, GError **error)
{
    if (!group || !json_is_array(tasks))
        return refuse(error, "a group has no name or no list of benchmarks");
    for (size_t i = 0; i < json_array_size(tasks); i++) {
        const json_t *task = json_array_get(tasks, i);
        if (!json_text_at(task, "name"))
            return refuse(error, "a benchmark of \"%s\" has no \"name\"", group);
        /* bench.from() shows a stored result, which this process did not measure. */
        if (json_is_true(json_at(task, "fromStore")))
            continue;
        g_autofree char *name = g_strconcat(group, " > ", json_text_at(task, "name"), NULL);
        struct series *time = new_time_series(out, name, NULL);
        if (!json_at(task, "period") && !json_at(task, "mean") && !json_at(task, "latency"))
            mark_thrown(time, json_at(task, "error"));
        else if (!add_tinybench_result(time, task, HINT, error))
            return false;
    }
    return true;
}

static bool read_groups(const json_t *file, results *out, GError **error)
{
    const json_t *groups = json_at(file, "groups");
    if (json_array_size(groups) == 0)
        remark(out->warnings, "%s gave no results: it failed to load, or all of it was skipped",
               file_name_in(json_text_at(file, "filepath")));
    for (size_t i = 0; i < json_array_size(groups); i++) {
        const json_t *group = json_array_get(groups, i);
        if (!read_tasks(json_text_at(group, "fullName"), json_at(group, "benchmarks"), out, error))
            return false;
    }
    return true;
}

static bool has_failed(const json_t *outcome)
{
    return g_strcmp0(json_text_at(outcome, "status"), "failed") == 0;
}

static void mark_failed_test(const char *file_name, const json_t *test, results *out)
{
    g_autoptr(GString) name = g_string_new(file_name);
    const json_t *suites = json_at(test, "ancestorTitles");
    for (size_t i = 0; i <= json_array_size(suites); i++) {
        const json_t *title = i < json_array_size(suites) ? json_array_get(suites, i) : json_at(test, "title");
        g_string_append_printf(name, " > %s", json_is_string(title) ? json_string_value(title) : "");
    }
    mark_thrown(new_time_series(out, name->str, NULL), json_array_get(json_at(test, "failureMessages"), 0));
}

static bool read_tests(const json_t *file, results *out, GError **error)
{
    const char *file_name = file_name_in(json_text_at(file, "name")), *message = json_text_at(file, "message");
    const json_t *tests = json_at(file, "assertionResults");
    bool any_failed = false;
    for (size_t i = 0; i < json_array_size(tests); i++) {
        const json_t *test = json_array_get(tests, i), *groups = json_at(test, "benchmarks");
        for (size_t j = 0; j < json_array_size(groups); j++) {
            const json_t *group = json_array_get(groups, j);
            const char *title = json_text_at(group, "name");
            g_autofree char *name = title ? g_strconcat(file_name, " > ", title, NULL) : NULL;
            if (!read_tasks(name, json_at(group, "tasks"), out, error))
                return false;
        }
        if (has_failed(test))
            mark_failed_test(file_name, test, out);
        any_failed |= has_failed(test);
    }
    if (has_failed(file) && !any_failed)
        remark(out->problems, "vitest: %s failed%s%s", file_name, text_is_set(message) ? ": " : "",
               message ? message : "");
    return true;
}

static int compare_paths(const void *left, const void *right, void *key)
{
    return g_strcmp0(json_text_at(*(json_t *const *)left, key), json_text_at(*(json_t *const *)right, key));
}

static bool read_vitest(G_GNUC_UNUSED const struct input *in, const json_t *document, results *out, GError **error)
{
    bool is_old = is_output_json(document);
    const json_t *listed = json_at(document, is_old ? "files" : "testResults");
    /* vitest orders files by their last durations, but namesakes must get the same numbers in every run. */
    g_autoptr(GPtrArray) files = g_ptr_array_new();
    for (size_t i = 0; i < json_array_size(listed); i++)
        g_ptr_array_add(files, json_array_get(listed, i));
    g_ptr_array_sort_with_data(files, compare_paths, (void *)(is_old ? "filepath" : "name"));
    for (guint i = 0; i < files->len; i++)
        if (!(is_old ? read_groups : read_tests)(files->pdata[i], out, error))
            return false;
    return true;
}

const struct format format_vitest = {"vitest", .claims_json = claims, .read_json = read_vitest};
