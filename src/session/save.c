#include "session/save.h"

#include <string.h>
#include <unistd.h>

#include "base/files.h"
#include "base/log.h"
#include "model/save.h"
#include "read/directory.h"

#define METADATA_SCHEMA "benchgate.metadata/1"
#define OWN_FILE "^(results|shard-[0-9]+-of-[0-9]+)\\.json$"

static bool check_part(const char *directory, const char *part, GError **error)
{
    g_autofree char *path = g_build_filename(directory, part, NULL),
                    *probe = g_build_filename(path, "results.json", NULL);
    g_autoptr(GPtrArray) names = file_check_replaceable(probe, error) ? directory_list(path, error) : NULL;
    for (guint i = 0; names && i < names->len; i++)
        if (!g_regex_match_simple(OWN_FILE, names->pdata[i], G_REGEX_RAW, 0))
            return refuse(
                error,
                "%s: already holds %s, which would be read along with the new results; save to another directory", path,
                (const char *)names->pdata[i]);
    return names != NULL;
}

static bool check_metadata(const char *directory, GError **error)
{
    g_autofree char *path = g_build_filename(directory, METADATA_FILE, NULL);
    g_autoptr(json_t) old = json_load_file(path, 0, NULL);
    return !g_file_test(path, G_FILE_TEST_IS_REGULAR) || g_strcmp0(json_text_at(old, "schema"), METADATA_SCHEMA) == 0 ||
           refuse(error, "%s: is not benchgate's, and would be overwritten; save to another directory", path);
}

bool save_check(const char *directory, GError **error)
{
    bool is_fit = check_metadata(directory, error) && check_part(directory, BASE_DIRECTORY, error) &&
                  check_part(directory, CANDIDATE_DIRECTORY, error);
    g_autoptr(GArray) further = further_candidates_in(directory);
    for (guint i = 0; is_fit && i < further->len; i++) {
        g_autofree char *part = candidate_directory_name(g_array_index(further, size_t, i));
        is_fit = check_part(directory, part, error);
    }
    return is_fit;
}

/* An earlier session's files are replaced; only the other shards of the same split stay. */
static bool is_older_file(const char *name, const char *own_name)
{
    const char *split = strstr(own_name, "-of-");
    return g_regex_match_simple(OWN_FILE, name, G_REGEX_RAW, 0) && !g_str_has_suffix(name, split ? split : own_name);
}

static void remove_older_files(const char *path, const char *own_name)
{
    g_autoptr(GPtrArray) names = directory_list(path, NULL);
    for (guint i = 0; names && i < names->len; i++) {
        const char *name = names->pdata[i];
        g_autofree char *file = g_build_filename(path, name, NULL);
        if (is_older_file(name, own_name))
            unlink(file);
    }
}

static char *file_name_for(const results *side)
{
    const struct shard *shard = side->shards->len ? &g_array_index(side->shards, struct shard, 0) : NULL;
    return shard ? g_strdup_printf("shard-%u-of-%u.json", shard->index, shard->count) : g_strdup("results.json");
}

/* `more_context` may be NULL. */
static bool save_part(const char *directory, const char *part, const results *side, json_t *more_context,
                      GError **error)
{
    g_autofree char *name = file_name_for(side);
    g_autofree char *path = g_build_filename(directory, part, NULL), *file = g_build_filename(path, name, NULL);
    g_autoptr(json_t) saved = results_to_json(side);
    if (more_context)
        json_object_update(json_object_get(saved, "context"), more_context);
    g_autofree char *text = results_dump(saved);
    if (!file_replace(file, text, strlen(text), error))
        return false;
    remove_older_files(path, name);
    return true;
}

static bool save_candidates(const char *directory, const sides *both, GError **error)
{
    size_t count = sides_candidate_count(both);
    g_auto(GStrv) tags = sides_candidate_tags(both);
    for (size_t i = 0; i < count; i++) {
        g_autofree char *part = candidate_directory_name(i);
        g_autoptr(json_t) variant = json_pack("{s:o, s:I}", CONTEXT_VARIANT_LABEL, json_from_text(tags[i]),
                                              CONTEXT_VARIANT_COUNT, (json_int_t)count);
        if (!save_part(directory, part, sides_candidate(both, i), count > 1 ? variant : NULL, error))
            return false;
    }
    return true;
}

/* An earlier session may have had more candidates than this one. */
static void remove_surplus_candidates(const char *directory, const sides *both)
{
    g_autofree char *name = file_name_for(both->candidate);
    g_autoptr(GArray) further = further_candidates_in(directory);
    for (guint i = 0; i < further->len; i++) {
        size_t index = g_array_index(further, size_t, i);
        g_autofree char *part = candidate_directory_name(index), *path = g_build_filename(directory, part, NULL);
        g_autofree char *file = g_build_filename(path, name, NULL);
        if (index < sides_candidate_count(both) || g_file_test(path, G_FILE_TEST_IS_SYMLINK))
            continue;
        remove_older_files(path, name);
        unlink(file);
        rmdir(path);
    }
}

static bool save_metadata(const char *directory, const sides *both, GError **error)
{
    GTree *ci = both->ci;
    g_autoptr(json_t) metadata = json_pack("{s:s}", "schema", METADATA_SCHEMA);
    const char *number = g_tree_lookup(ci, "pull_request_number");
    if (number)
        json_object_set_new(metadata, "pull_request_number", json_integer(g_ascii_strtoll(number, NULL, 10)));
    for (const char *const *key = (const char *[]){"base_sha", "head_sha", "head_branch", "head_repository", NULL};
         *key; key++)
        if (g_tree_lookup(ci, *key))
            json_object_set_new(metadata, *key, json_from_text(g_tree_lookup(ci, *key)));
    if (both->acceptances->len > 0)
        json_object_set_new(metadata, "acceptances",
                            json_from_texts((const char *const *)both->acceptances->pdata, both->acceptances->len));
    if (both->base_config)
        json_object_set_new(metadata, "base_config", json_from_text(both->base_config));
    if (both->base_suite)
        json_object_set_new(metadata, "base_suite", json_from_text(both->base_suite));
    if (both->goes_by_base)
        json_object_set_new(metadata, "rules_from_base", json_true());
    if (both->heeds_trailers)
        json_object_set_new(metadata, "heeds_trailers", json_true());
    g_autofree char *path = g_build_filename(directory, METADATA_FILE, NULL), *text = json_dump_by_row(metadata, "", 0);
    return file_replace(path, text, strlen(text), error);
}

void save_warn_of_replacing(const char *directory, const sides *both)
{
    g_autofree char *path = g_build_filename(directory, CANDIDATE_DIRECTORY, NULL),
                    *own = file_name_for(both->candidate);
    g_autoptr(GPtrArray) names = directory_list(path, NULL);
    for (guint i = 0; names && i < names->len; i++)
        if (g_str_equal(names->pdata[i], own) || is_older_file(names->pdata[i], own)) {
            log_warning("this session replaces the one that was saved in %s; --resume would add to it", directory);
            return;
        }
}

bool save_sides(const char *directory, const sides *both, GError **error)
{
    if (!save_part(directory, BASE_DIRECTORY, both->base, NULL, error) || !save_candidates(directory, both, error))
        return false;
    remove_surplus_candidates(directory, both);
    return save_metadata(directory, both, error);
}
