#include "calibrate/file.h"

#include <math.h>
#include <string.h>

#include "base/error.h"
#include "base/files.h"
#include "base/limits.h"
#include "model/save.h"
#include "read/documents.h"
#include "read/identity.h"

/* More digits would only make the diffs longer. */
enum { SIGNIFICANT_DIGITS = 4 };
#define LARGEST_NOISE 1e3

static int compare_identities(const void *left, const void *right)
{
    const struct series *a = *(const struct series *const *)left, *b = *(const struct series *const *)right;
    int order = strcmp(a->name, b->name);
    order = order ? order : strcmp(a->qualifiers, b->qualifiers);
    return order ? order : strcmp(a->metric, b->metric);
}

static json_t *entry_for(const struct series *series, const struct noise *noise)
{
    json_t *entry = series_identity_to_json(series);
    json_object_update_new(
        entry, json_pack("{s:i, s:f, s:f, s:f, s:o, s:o, s:o*}", "jobs", (int)noise->jobs, "runs_per_job",
                         noise->runs_per_job, "samples_per_job", noise->samples_per_job, "job_noise", noise->job,
                         "run_noise", json_from_number(noise->run), "sample_noise", json_from_number(noise->sample),
                         "best_tenth_noise", json_real(noise->best_tenth)));
    if (noise->shared_degrees > 0)
        json_object_set_new(entry, "shared_degrees", json_real(noise->shared_degrees));
    return entry;
}

bool noise_file_save(const noise_book *book, const char *path, GError **error)
{
    g_autoptr(GPtrArray) sorted = g_ptr_array_copy(book->subjects->series, NULL, NULL);
    g_ptr_array_sort(sorted, compare_identities);
    json_t *entries = json_array();
    for (guint i = 0; i < sorted->len; i++)
        json_array_append_new(entries, entry_for(sorted->pdata[i], noise_book_find(book, sorted->pdata[i])));
    g_autoptr(json_t) root = json_pack("{s:s, s:o, s:o}", "schema", "benchgate.noise/1", "context",
                                       context_to_json(book->subjects), "benchmarks", entries);
    g_autofree char *text = json_dump_by_row(root, "benchmarks", SIGNIFICANT_DIGITS);
    return file_replace(path, text, strlen(text), error);
}

static bool read_number(const json_t *entry, const char *key, double least, double most, double *out, GError **error)
{
    *out = json_number_at(entry, key);
    return (*out >= least && *out <= most) ||
           refuse(error, "\"%s\" should be a number from %g to %g", key, least, most);
}

static bool read_optional_noise(const json_t *entry, const char *key, double *out, GError **error)
{
    *out = NAN;
    return !json_at(entry, key) || json_is_null(json_at(entry, key)) ||
           read_number(entry, key, 0, LARGEST_NOISE, out, error);
}

static bool read_entry(const json_t *entry, noise_book *book, GError **error)
{
    struct noise noise = {0};
    double jobs;
    if (!read_number(entry, "jobs", 2, (double)MAX_FILES, &jobs, error) ||
        !read_number(entry, "runs_per_job", 1, (double)MAX_SAMPLES, &noise.runs_per_job, error) ||
        !read_number(entry, "samples_per_job", 0, MAX_MAGNITUDE, &noise.samples_per_job, error) ||
        !read_number(entry, "job_noise", 0, LARGEST_NOISE, &noise.job, error) ||
        (json_at(entry, "shared_degrees") &&
         !read_number(entry, "shared_degrees", 0, (double)MAX_SAMPLES, &noise.shared_degrees, error)) ||
        !read_optional_noise(entry, "run_noise", &noise.run, error) ||
        !read_optional_noise(entry, "sample_noise", &noise.sample, error) ||
        !read_optional_noise(entry, "best_tenth_noise", &noise.best_tenth, error))
        return false;
    noise.jobs = (unsigned)jobs;
    struct series *series = series_from_identity(entry, unit_parse(json_text_at(entry, "unit")), error);
    if (!series)
        return false;
    noise_book_add(book, series, noise);
    series_free(series);
    return true;
}

static bool read_book(const json_t *root, noise_book *book, GError **error)
{
    if (!json_check_schema(root, "noise", error))
        return false;
    const json_t *entries = json_at(root, "benchmarks");
    context_from_json(json_at(root, "context"), book->subjects);
    for (size_t i = 0; i < json_array_size(entries); i++)
        if (!read_entry(json_array_get(entries, i), book, error)) {
            g_prefix_error(error, "benchmarks[%zu]: ", i);
            return false;
        }
    return json_array_size(entries) > 0 || refuse(error, "it has no list of \"benchmarks\"");
}

noise_book *noise_file_load(const char *path, GError **error)
{
    g_autoptr(json_t) root = document_load(path, MAX_UNTRUSTED_FILE_BYTES, false, error);
    if (!root)
        return NULL;
    g_autoptr(noise_book) book = noise_book_new();
    if (read_book(root, book, error))
        return g_steal_pointer(&book);
    g_prefix_error(error, "%s: ", path);
    return NULL;
}
