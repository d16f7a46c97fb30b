#include "read/directory.h"

#include <math.h>
#include <string.h>
#include <sys/stat.h>

#include "base/files.h"
#include "base/limits.h"
#include "base/text.h"
#include "read/documents.h"
#include "read/formats.h"
#include "read/side.h"

static bool has_entry(const char *directory, const char *name, struct stat *status)
{
    g_autofree char *path = g_build_filename(directory, name, NULL);
    return lstat(path, status) == 0;
}

bool is_results_directory(const char *path)
{
    struct stat status;
    return has_entry(path, BASE_DIRECTORY, &status) || has_entry(path, CANDIDATE_DIRECTORY, &status) ||
           has_entry(path, METADATA_FILE, &status);
}

char *candidate_directory_name(size_t index)
{
    return index == 0 ? g_strdup(CANDIDATE_DIRECTORY) : g_strdup_printf(CANDIDATE_DIRECTORY "-%zu", index + 1);
}

GArray *further_candidates_in(const char *directory)
{
    GArray *indexes = g_array_new(FALSE, FALSE, sizeof(size_t));
    g_autoptr(GPtrArray) names = directory_list(directory, NULL);
    for (guint i = 0; names && i < names->len; i++) {
        const char *digits = text_after(names->pdata[i], CANDIDATE_DIRECTORY "-");
        guint64 number;
        if (digits && *digits != '0' && g_ascii_string_to_unsigned(digits, 10, 2, G_MAXINT, &number, NULL))
            g_array_append_vals(indexes, &(size_t){number - 1}, 1);
    }
    return indexes;
}

/* Returns false if the side is not there at all. */
static bool read_part(const char *directory, const char *name, const struct read_options *options, results **side,
                      GPtrArray *problems)
{
    struct stat status;
    if (!has_entry(directory, name, &status))
        return false;
    if (!S_ISDIR(status.st_mode)) {
        remark(problems, "%s is a symlink or a file, not a directory", name);
        return true;
    }
    g_autofree char *path = g_build_filename(directory, name, NULL);
    g_autoptr(GError) cause = NULL;
    if (!read_into(side, path, options, &cause) && !error_is(cause, ERROR_ABSENT))
        remark(problems, "%s", cause->message);
    return !error_is(cause, ERROR_ABSENT);
}

static bool lists(const GPtrArray *texts, const char *text)
{
    return g_ptr_array_find_with_equal_func((GPtrArray *)texts, text, g_str_equal, NULL);
}

static bool has_report(const results *side, const char *file)
{
    g_autofree char *title = g_strndup(file, strlen(file) - strlen(".json"));
    for (guint i = 0; i < side->series->len; i++) {
        const char *rest = text_after(results_at(side, i)->name, title);
        if (g_strcmp0(results_at(side, i)->source, file) == 0 && rest && *rest == '/')
            return true;
    }
    return false;
}

static void require_report(results *side, const char *file)
{
    if (has_report(side, file) || lists(side->unreadable, file))
        return;
    remark(side->problems, "%s: is absent, or holds another kind of report", file);
    remark(side->unreadable, "%s", file);
}

static void check_report_set(sides *both, results *candidate)
{
    const struct set_member *member = traits_of(both->base).report_set;
    for (member = member ? member : traits_of(candidate).report_set; member && member->file; member++) {
        if (member->required && !both->base_is_absent)
            require_report(both->base, member->file);
        if (member->required || has_report(both->base, member->file))
            require_report(candidate, member->file);
    }
}

static bool is_sha(const char *text)
{
    return text_consists_of(text, HEX_DIGITS) && (strlen(text) == 40 || strlen(text) == 64);
}

/* unitoken's metadata (schema_version 1) needs all three fields; benchgate's own may lack any. */
static bool check_metadata(const json_t *metadata, GError **error)
{
    bool is_own = json_at(metadata, "schema") != NULL, needs_all = json_at(metadata, "schema_version") != NULL;
    if (is_own && !json_check_schema(metadata, "metadata", error))
        return false;
    if (needs_all && json_number_at(metadata, "schema_version") != 1)
        return refuse(error, "its schema_version is not 1");
    double number = json_number_at(metadata, "pull_request_number");
    if ((needs_all || json_at(metadata, "pull_request_number")) &&
        !(number >= 1 && number <= G_MAXINT && number == floor(number)))
        return refuse(error, "pull_request_number is not a positive whole number");
    for (const char *const *key = (const char *[]){"base_sha", "head_sha", NULL}; *key; key++)
        if ((needs_all || json_at(metadata, *key)) && !is_sha(json_text_at(metadata, *key)))
            return refuse(error, "%s is not a whole commit hash", *key);
    return json_is_object(metadata) || refuse(error, "not a JSON object");
}

static void set_commit(results *side, const char *commit)
{
    if (commit)
        g_tree_remove(side->context, CONTEXT_COMMIT);
    results_describe(side, CONTEXT_COMMIT, commit);
}

static void read_metadata(const char *directory, sides *both)
{
    g_autofree char *path = g_build_filename(directory, METADATA_FILE, NULL);
    g_autoptr(GError) cause = NULL;
    g_autoptr(json_t) metadata = document_load(path, MAX_METADATA_BYTES, true, &cause);
    if (!metadata || !check_metadata(metadata, &cause)) {
        const char *detail = text_after(cause->message, path);
        if (!error_is(cause, ERROR_ABSENT))
            remark(both->problems, METADATA_FILE "%s%s", detail ? "" : ": ", detail ? detail : cause->message);
        return;
    }
    for (const char *const *key =
             (const char *[]){"pull_request_number", "base_sha", "head_sha", "head_branch", "head_repository", NULL};
         *key; key++) {
        g_autofree char *value = json_at(metadata, *key) ? json_to_text(json_at(metadata, *key)) : NULL;
        sides_set_ci(both, *key, value);
    }
    const json_t *acceptances = json_at(metadata, "acceptances");
    for (size_t i = 0; i < json_array_size(acceptances); i++)
        g_ptr_array_add(both->acceptances, json_to_text(json_array_get(acceptances, i)));
    text_replace(&both->base_config, json_text_at(metadata, "base_config"));
    text_replace(&both->base_suite, json_text_at(metadata, "base_suite"));
    both->goes_by_base = json_is_true(json_at(metadata, "rules_from_base"));
    both->heeds_trailers = json_is_true(json_at(metadata, "heeds_trailers"));
    set_commit(both->base, json_text_at(metadata, "base_sha"));
    set_commit(both->candidate, json_text_at(metadata, "head_sha"));
}

/* Returns how many candidates its session had, so that a lost one is noticed; 0 if it does not say. */
static size_t read_candidate(const char *directory, size_t index, const struct read_options *options, sides *both)
{
    g_autofree char *name = candidate_directory_name(index);
    if (index > 0)
        sides_add_candidate(both, name);
    results *side = results_new();
    if (!read_part(directory, name, options, &side, both->problems))
        remark(both->problems, "%s/ is absent or empty", name);
    sides_put_candidate(both, index, side);
    side_check_skipped(both->base, side, BASE_DIRECTORY, true, NULL);
    side_check_skipped(side, both->base, name, true, NULL);
    check_report_set(both, side);

    const char *label = results_context(side, CONTEXT_VARIANT_LABEL);
    const char *stated = results_context(side, CONTEXT_VARIANT_COUNT);
    guint64 count;
    if (!label || !stated || !g_ascii_string_to_unsigned(stated, 10, 2, G_MAXINT, &count, NULL))
        return 0;
    sides_label_candidate(both, index, label);
    g_tree_remove(side->context, CONTEXT_VARIANT_LABEL);
    g_tree_remove(side->context, CONTEXT_VARIANT_COUNT);
    return count;
}

/* The candidates share the limits of one side. Each has a row for every series of the base. */
static bool has_room_for_a_candidate(const sides *both)
{
    size_t rows = 0, samples = 0;
    for (size_t i = 0; i < sides_candidate_count(both); i++) {
        const results *side = sides_candidate(both, i);
        rows += MAX(side->series->len, both->base->series->len);
        for (guint j = 0; j < side->series->len; j++)
            samples += results_at(side, j)->length;
    }
    return sides_candidate_count(both) < MAX_CANDIDATES && rows < MAX_SERIES && samples < MAX_SAMPLES;
}

static void read_candidates(const char *directory, const struct read_options *options, sides *both)
{
    g_autoptr(GArray) further = further_candidates_in(directory);
    size_t count = further->len ? g_array_index(further, size_t, further->len - 1) + 1 : 1;
    for (size_t i = 0; i < count; i++) {
        if (i > 0 && !has_room_for_a_candidate(both)) {
            remark(both->problems,
                   "only %zu of %zu candidates were read: the limit is %d, with %zu rows and %zu samples in all", i,
                   count, MAX_CANDIDATES, MAX_SERIES, MAX_SAMPLES);
            return;
        }
        size_t stated = read_candidate(directory, i, options, both);
        count = MAX(count, stated);
    }
}

sides *read_results_directory(const char *path, const struct read_options *options, bool base_may_be_absent)
{
    struct read_options guarded = *options;
    guarded.untrusted = true;
    sides *both = sides_new(BASE_DIRECTORY, CANDIDATE_DIRECTORY);
    if (!read_part(path, BASE_DIRECTORY, &guarded, &both->base, both->problems)) {
        both->base_is_absent = base_may_be_absent;
        if (!base_may_be_absent)
            remark(both->problems, BASE_DIRECTORY "/ is absent or empty");
    }
    read_candidates(path, &guarded, both);
    read_metadata(path, both);
    return both;
}
