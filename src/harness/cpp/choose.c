#include "harness/cpp/choose.h"

#include <string.h>

#include "base/files.h"
#include "base/limits.h"
#include "base/text.h"

#define BUILDS_BENCHMARKS "(?i)bench(marks?|marking|es)?([-_](enabled?|build))?$"
#define MAY_BUILD_BENCHMARKS                                                                                           \
    "(?i)bench|(^|(^|[-_])(build|enable|with|unit|perf|performance)[-_]?)test(s|ing)?$|^[^-_]+[-_]tests?$"
#define NEGATES_OR_FETCHES "(?i)(^|[-_])(no|disable|skip|without|system|external|download|fetch|install|run)([-_]|$)"
#define OPTION_OF_A_DEPENDENCY "^(BENCHMARK_(ENABLE|BUILD|USE)_|CATCH_|CMAKE_|FETCHCONTENT_|gtest_|gmock_)"

static bool is_own(const struct cpp_tree *tree, const struct cpp_target *target)
{
    g_autofree char *directory = g_strdup(target->directory);
    const char *below = text_after(directory, tree->source);
    if (!below || (*below && *below != '/'))
        return false;
    for (; *below; *strrchr(directory, '/') = '\0')
        if (is_foreign_directory(directory))
            return false;
    return true;
}

/* The target and the libraries that it links, at any depth. */
static GPtrArray *parts_of(const struct cpp_model *model, const struct cpp_target *target)
{
    GPtrArray *parts = g_ptr_array_new();
    g_ptr_array_add(parts, (void *)target);
    for (guint i = 0; i < parts->len; i++)
        for (string_list id = ((struct cpp_target *)parts->pdata[i])->needs; id && *id; id++) {
            struct cpp_target *needed = g_hash_table_lookup(model->targets, *id);
            if (needed && !needed->executable && !g_ptr_array_find(parts, needed, NULL))
                g_ptr_array_add(parts, needed);
        }
    return parts;
}

static bool links(const GPtrArray *parts, const char *library)
{
    g_autoptr(GRegex) pattern = g_regex_new(library, G_REGEX_RAW, 0, NULL);
    for (guint i = 0; i < parts->len; i++)
        for (string_list word = ((struct cpp_target *)parts->pdata[i])->link_words; word && *word; word++)
            if (g_regex_match(pattern, *word, 0, NULL))
                return true;
    return false;
}

/* `verdicts` remembers the answers, since many executables share a library. */
static bool has_benchmarks(const struct cpp_target *target, const GRegex *pattern, GHashTable *verdicts)
{
    void *verdict = NULL;
    if (g_hash_table_lookup_extended(verdicts, target, NULL, &verdict))
        return verdict;
    for (string_list source = target->sources; !verdict && source && *source; source++) {
        g_autoptr(GString) text = file_read(*source, MAX_FILE_BYTES, false, NULL);
        verdict = text && g_regex_match(pattern, text->str, 0, NULL) ? verdicts : NULL;
    }
    g_hash_table_insert(verdicts, (void *)target, verdict);
    return verdict;
}

static int compare_names(const void *left, const void *right)
{
    return strcmp((*(struct cpp_target *const *)left)->name, (*(struct cpp_target *const *)right)->name);
}

static bool user_names(const struct site *site, const struct cpp_target *target)
{
    return site->recipe->targets && g_strv_contains(site->recipe->targets, target->name);
}

/* Linking is not enough: a project may link everything to the harness, and its other programs must not be started. */
static bool uses_harness(const struct cpp_tree *tree, const GPtrArray *parts, const struct cpp_harness *harness,
                         GHashTable *verdicts)
{
    if (harness->library && !links(parts, harness->library))
        return false;
    g_autoptr(GRegex) pattern = g_regex_new(harness->source, G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    for (guint i = 0; i < parts->len; i++)
        if (is_own(tree, parts->pdata[i]) && has_benchmarks(parts->pdata[i], pattern, verdicts))
            return true;
    return false;
}

GPtrArray *cpp_choose_targets(const struct cpp_tree *tree, const struct cpp_model *model,
                              const struct cpp_harness *harness)
{
    GPtrArray *chosen = g_ptr_array_new();
    g_autoptr(GHashTable) verdicts = g_hash_table_new(NULL, NULL);
    g_autoptr(GList) targets = g_hash_table_get_values(model->targets);
    for (const GList *each = targets; each; each = each->next) {
        struct cpp_target *target = each->data;
        if (!target->executable || !site_wants(tree->site, target->name))
            continue;
        g_autoptr(GPtrArray) parts = parts_of(model, target);
        if (user_names(tree->site, target) || (is_own(tree, target) && uses_harness(tree, parts, harness, verdicts)))
            g_ptr_array_add(chosen, target);
    }
    g_ptr_array_sort(chosen, compare_names);
    return chosen;
}

void cpp_choose_switches(const struct cpp_tree *tree, const struct cpp_model *model, bool widely, GPtrArray *flags)
{
    for (guint i = 0; i < model->switches->len; i++) {
        const char *assignment = model->switches->pdata[i];
        g_autofree char *name = g_strndup(assignment, strcspn(assignment, "="));
        if (!has_match(widely ? MAY_BUILD_BENCHMARKS : BUILDS_BENCHMARKS, name) || cpp_tree_user_sets(tree, name) ||
            has_match(NEGATES_OR_FETCHES, name) || has_match(OPTION_OF_A_DEPENDENCY, name))
            continue;
        const char *flag = arena_printf(tree->site->memory, "-D%s", assignment);
        if (!g_ptr_array_find_with_equal_func(flags, flag, g_str_equal, NULL))
            g_ptr_array_add(flags, (char *)flag);
    }
}
