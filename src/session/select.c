#include "session/select.h"

#include <glob.h>
#include <string.h>

#include "base/decode.h"
#include "base/error.h"
#include "base/files.h"
#include "base/limits.h"
#include "base/log.h"
#include "base/text.h"
#include "checkout/data.h"
#include "config/values.h"
#include "environment/machine.h"
#include "harness/survey.h"

static bool is_wanted(string_list filters, const char *name, const struct recipe *recipe)
{
    for (string_list filter = filters; filter && *filter; filter++)
        if (g_pattern_match_simple(*filter, name) || g_str_equal(*filter, recipe->name))
            return true;
    return !filters;
}

/* Spares a download: no name of this recipe can match a filter whose plain start rules it out. */
static bool may_be_wanted(string_list filters, const struct recipe *recipe)
{
    for (string_list filter = filters; filter && *filter; filter++)
        if (strncmp(*filter, recipe->name, MIN(strcspn(*filter, "*?"), strlen(recipe->name))) == 0)
            return true;
    return !filters;
}

static const char *why_skipped(struct workspace *workspace, const struct recipe *recipe)
{
    string_list platforms = recipe->platforms;
    for (string_list name = recipe->data; name && *name && machine_is_one_of(platforms); name++)
        platforms = suite_find_data(workspace->suite, *name)->platforms;
    if (machine_is_one_of(platforms))
        return NULL;
    g_autofree char *list = g_strjoinv(", ", (char **)platforms);
    return arena_printf(workspace->memory, "it is only for the platforms %s", list);
}

static char *stem_of(const char *path)
{
    char *stem = g_path_get_basename(path), *dot = strrchr(stem, '.');
    if (dot && dot > stem)
        *dot = '\0';
    return stem;
}

/* The matching files, relative to `directory`, whose own name may hold characters that mean something in a glob. */
static GPtrArray *matches_in(const char *directory, const char *pattern)
{
    g_autoptr(GRegex) special = g_regex_new("[][*?{}\\\\]", G_REGEX_RAW, 0, NULL);
    g_autofree char *escaped = g_regex_replace(special, directory, -1, 0, "\\\\\\0", 0, NULL);
    g_autofree char *full = g_strconcat(escaped, "/", pattern, NULL);
    GPtrArray *files = g_ptr_array_new_with_free_func(g_free);
    glob_t found;
    if (glob(full, GLOB_BRACE, NULL, &found) != 0)
        return files;
    for (size_t i = 0; i < found.gl_pathc; i++)
        if (!is_directory(found.gl_pathv[i]))
            g_ptr_array_add(files, g_strdup(found.gl_pathv[i] + strlen(directory) + 1));
    globfree(&found);
    return files;
}

/* A manifest is a file of names, beside the suite or in the archive; or else the names themselves. */
static GStrv names_in_manifest(const struct workspace *workspace, const char *manifest, const char *data_directory,
                               GError **error)
{
    for (string_list home = (const char *[]){workspace->suite->directory, data_directory, NULL}; *home; home++) {
        g_autofree char *path =
            g_path_is_absolute(manifest) ? g_strdup(manifest) : g_build_filename(*home, manifest, NULL);
        if (!g_file_test(path, G_FILE_TEST_IS_REGULAR))
            continue;
        g_autoptr(decoded) content = decode_file(path, MAX_CONFIG_BYTES, false, error);
        return content ? split_list(content->text->str, "\n") : NULL;
    }
    return split_list(manifest, ";, ");
}

static bool take_listed(GPtrArray *files, const char *name, GPtrArray *listed)
{
    for (guint i = 0; i < files->len; i++) {
        g_autofree char *stem = stem_of(files->pdata[i]), *base = g_path_get_basename(files->pdata[i]);
        if (g_str_equal(name, stem) || g_str_equal(name, base) || g_str_equal(name, files->pdata[i])) {
            g_ptr_array_add(listed, g_ptr_array_steal_index(files, i));
            return true;
        }
    }
    return false;
}

static bool apply_manifests(const struct workspace *workspace, const struct recipe *recipe, const char *directory,
                            GPtrArray **files, GError **error)
{
    g_autoptr(GPtrArray) listed = NULL;
    for (string_list data_name = recipe->data; data_name && *data_name; data_name++) {
        const struct data_set *data = suite_find_data(workspace->suite, *data_name);
        if (!data->manifest)
            continue;
        g_auto(GStrv) names = names_in_manifest(workspace, data->manifest, directory, error);
        if (!names)
            return false;
        listed = listed ? listed : g_ptr_array_new_with_free_func(g_free);
        for (char **name = names; *name; name++)
            if (**name != '#' && !take_listed(*files, *name, listed))
                return refuse(error, "each: no file matching %s is \"%s\", from the manifest of [data %s]",
                              recipe->each, *name, *data_name);
    }
    if (listed) {
        g_ptr_array_unref(*files);
        *files = g_steal_pointer(&listed);
    }
    return true;
}

static struct benchmark *add_if_wanted(struct workspace *workspace, const struct recipe *recipe, const char *name,
                                       string_list filters)
{
    return is_wanted(filters, name, recipe) ? workspace_add(workspace, recipe, name) : NULL;
}

static const char *each_pattern(const struct recipe *recipe)
{
    const char *relative = text_after(recipe->each, recipe->data ? "$D/" : "$ROOT/");
    return relative ? relative : recipe->each;
}

static char *name_for(const struct recipe *recipe, const char *file)
{
    g_autofree char *stem = stem_of(file);
    return g_strconcat(recipe->name, "/", stem, NULL);
}

static bool add_each(struct workspace *workspace, const struct recipe *recipe, string_list filters, GError **error)
{
    const char *data_directory = recipe->data ? data_directory_for(workspace, recipe, error) : NULL;
    if (recipe->data && !data_directory)
        return false;
    const char *directory = data_directory ? data_directory : workspace->home;
    g_autoptr(GPtrArray) files = matches_in(directory, each_pattern(recipe));
    if (!apply_manifests(workspace, recipe, directory, &files, error) ||
        (files->len == 0 &&
         !refuse(error, "each: %s matches no file in the %s", recipe->each, data_directory ? "data" : "checkout")))
        return ini_blame(recipe->section, NULL, error);
    for (guint i = 0; i < files->len; i++) {
        g_autofree char *name = name_for(recipe, files->pdata[i]);
        struct benchmark *benchmark = add_if_wanted(workspace, recipe, name, filters);
        if (benchmark) {
            benchmark->input = arena_copy(workspace->memory, files->pdata[i]);
            benchmark->data_directory = data_directory;
        }
    }
    return true;
}

static int compare_names(const void *left, const void *right)
{
    return strcmp((*(const struct benchmark *const *)left)->name, (*(const struct benchmark *const *)right)->name);
}

/* Dealt out in the order of the names, which no machine's locale or file system changes. */
static bool keep_shard(struct workspace *workspace, struct shard shard, GError **error)
{
    g_autoptr(GPtrArray) sorted = g_ptr_array_new();
    g_ptr_array_extend(sorted, workspace->benchmarks, NULL, NULL);
    g_ptr_array_sort(sorted, compare_names);
    for (guint i = 1; i < sorted->len; i++) {
        const struct benchmark *benchmark = sorted->pdata[i];
        if (compare_names(&sorted->pdata[i - 1], &sorted->pdata[i]) == 0)
            return refuse(error, "two benchmarks are named \"%s\"; rename a section or a file", benchmark->name) ||
                   ini_blame(benchmark->recipe->section, NULL, error);
    }
    workspace->shard = shard; /* a driver's rows are dealt out once they are listed */
    for (guint i = 0, dealt = 0; i < sorted->len; i++)
        if (!((const struct benchmark *)sorted->pdata[i])->recipe->harness && dealt++ % shard.count != shard.index - 1)
            g_ptr_array_remove(workspace->benchmarks, sorted->pdata[i]);
    return true;
}

/* A filter that names no benchmark may name a harness's row, which shows only once the harness has run. */
static void add_harnesses(struct workspace *workspace, string_list filters)
{
    const char **idle = arena_array(workspace->memory, const char *, g_strv_length((char **)filters) + 1);
    g_autoptr(GHashTable) chosen = g_hash_table_new(NULL, NULL);
    for (size_t count = 0; *filters; filters++) {
        bool names_one = false;
        for (guint i = 0; i < workspace->benchmarks->len; i++) {
            const struct benchmark *benchmark = workspace_benchmark(workspace, i);
            names_one |= is_wanted((const char *[]){*filters, NULL}, benchmark->name, benchmark->recipe);
            g_hash_table_add(chosen, (void *)benchmark->recipe);
        }
        if (!names_one)
            idle[count++] = *filters;
    }
    for (guint i = 0; *idle && i < workspace->suite->recipes->len; i++) {
        const struct recipe *recipe = workspace->suite->recipes->pdata[i];
        if (recipe_reports_rows(recipe) && !recipe->each && !g_hash_table_contains(chosen, recipe) &&
            !why_skipped(workspace, recipe))
            workspace_add(workspace, recipe, recipe->name)->wanted_rows = idle;
    }
}

static bool check_harness(const struct recipe *recipe, GError **error)
{
    if (!recipe->harness || harness_named(recipe->harness))
        return true;
    g_autoptr(GString) known = g_string_new(NULL);
    for (const struct harness *const *each = harnesses; *each; each++)
        g_string_append_printf(known, "%s%s", known->len ? ", " : "", (*each)->name);
    error_set(error, ERROR_INVALID, "harness: \"%s\" is not one of %s; for any other, give a command and read",
              recipe->harness, known->str);
    return ini_blame(recipe->section, NULL, error);
}

bool select_found_benchmarks(suite *stated, GError **error)
{
    g_autoptr(project) tree = project_survey(error);
    g_autoptr(GArray) found = tree ? survey_harnesses(tree) : NULL;
    for (guint i = 0; found && i < found->len; i++) {
        const struct surveyed *seen = &g_array_index(found, struct surveyed, i);
        suite_add_harness(stated, seen->name, seen->harness->name, seen->sighting.directory);
        log_line("found benchmarks of %s in %s", seen->harness->title,
                 g_str_equal(seen->sighting.directory, ".") ? "this directory" : seen->sighting.directory);
    }
    stated->was_found = true;
    return found != NULL;
}

bool select_benchmarks(struct workspace *workspace, const struct selection *selection, GError **error)
{
    for (guint i = 0; i < workspace->suite->recipes->len; i++) {
        const struct recipe *recipe = workspace->suite->recipes->pdata[i];
        if (!check_harness(recipe, error))
            return false;
        const char *skipped = why_skipped(workspace, recipe);
        if (recipe->each && !skipped) {
            if (may_be_wanted(selection->filters, recipe) && !add_each(workspace, recipe, selection->filters, error))
                return false;
            continue;
        }
        struct benchmark *benchmark = add_if_wanted(workspace, recipe, recipe->name, selection->filters);
        if (benchmark)
            benchmark->skipped = skipped;
    }
    if (selection->filters)
        add_harnesses(workspace, selection->filters);
    if (workspace->benchmarks->len == 0)
        return refuse(error, "--filter matches no benchmark; --list shows their names");
    if (!keep_shard(workspace, selection->shard, error))
        return false;
    for (guint i = 0; i < workspace->benchmarks->len; i++) {
        struct benchmark *benchmark = workspace_benchmark(workspace, i);
        if (benchmark->recipe->data && !benchmark->skipped && !benchmark->data_directory &&
            !(benchmark->data_directory = data_directory_for(workspace, benchmark->recipe, error)))
            return false;
    }
    return true;
}

static void add_deleted_projects(struct workspace *workspace, const struct selection *selection, const char *base_root)
{
    g_autoptr(project) tree = NULL;
    g_autoptr(GArray) found = survey_checkout(base_root, &tree, NULL);
    for (guint i = 0; found && i < found->len; i++) {
        const struct surveyed *seen = &g_array_index(found, struct surveyed, i);
        bool is_kept = false;
        for (guint j = 0; j < workspace->suite->recipes->len; j++)
            is_kept |= g_str_equal(((const struct recipe *)workspace->suite->recipes->pdata[j])->name, seen->name);
        struct recipe *recipe = arena_array(workspace->memory, struct recipe, 1);
        *recipe = (struct recipe){.name = arena_copy(workspace->memory, seen->name), .harness = seen->harness->name};
        struct benchmark *benchmark =
            is_kept ? NULL : add_if_wanted(workspace, recipe, recipe->name, selection->filters);
        if (benchmark)
            benchmark->skipped = "the candidate no longer has these benchmarks";
    }
}

/* The first shard takes them all, since they cost no measuring. */
void select_deleted(struct workspace *workspace, const struct selection *selection, const char *base_root)
{
    if (workspace->suite->was_found && selection->shard.index == 1)
        add_deleted_projects(workspace, selection, base_root);
    for (guint i = 0; selection->shard.index == 1 && i < workspace->suite->recipes->len; i++) {
        const struct recipe *recipe = workspace->suite->recipes->pdata[i];
        if (!recipe->each || recipe->data || why_skipped(workspace, recipe))
            continue;
        g_autoptr(GPtrArray) kept = matches_in(workspace->home, each_pattern(recipe)),
                             old = matches_in(base_root, each_pattern(recipe));
        g_autoptr(GHashTable) names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
        for (guint j = 0; j < kept->len; j++)
            g_hash_table_add(names, name_for(recipe, kept->pdata[j]));
        for (guint j = 0; j < old->len; j++) {
            char *name = name_for(recipe, old->pdata[j]);
            struct benchmark *benchmark =
                g_hash_table_add(names, name) ? add_if_wanted(workspace, recipe, name, selection->filters) : NULL;
            if (benchmark)
                benchmark->skipped =
                    arena_printf(workspace->memory, "the candidate no longer has %s", (const char *)old->pdata[j]);
        }
    }
}
