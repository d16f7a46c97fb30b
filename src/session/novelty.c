#include "session/novelty.h"

#include <string.h>

#include "base/files.h"
#include "base/text.h"
#include "environment/git.h"
#include "harness/survey.h"
#include "session/own_builds.h"

/* A file that was only moved is not among them. NULL if git cannot tell. */
static GStrv files_added_since(const built_side *base)
{
    const char *home = base->workspace->home;
    g_autofree char *commit = git(base->root, NULL, "rev-parse", "--verify", "HEAD", NULL);
    if (!commit && base->tree)
        commit = git(base->tree->top, NULL, "rev-parse", "--verify", "HEAD", NULL);
    g_auto(GStrv) added = commit ? git_paths(home, NULL, "diff", "--name-only", "--relative", "--find-renames",
                                             "--diff-filter=A", commit, "--", NULL)
                                 : NULL;
    g_autofree char *head = git(home, NULL, "rev-parse", "--verify", "HEAD", NULL);
    /* Against HEAD, untracked files are the work in progress. In a CI job they are only what the job generated. */
    g_auto(GStrv) untracked = added && g_strcmp0(head, commit) == 0
                                  ? git_paths(home, NULL, "ls-files", "--others", "--exclude-standard", NULL)
                                  : NULL;
    if (!untracked)
        return g_steal_pointer(&added);
    g_autoptr(GStrvBuilder) all = g_strv_builder_new();
    g_strv_builder_addv(all, (const char **)added);
    g_strv_builder_addv(all, (const char **)untracked);
    return g_strv_builder_end(all);
}

/* `inside` also accepts a command that names a directory above the file. */
static bool names_file(const char *command, const char *file, bool inside)
{
    g_auto(GStrv) words = g_strsplit_set(command ? command : "", " \t\n\"';&|()<=", -1);
    for (char **word = words; *word; word++) {
        const char *rooted = text_after(*word, "$ROOT/");
        g_autofree char *path = g_canonicalize_filename(rooted ? rooted : *word, "/");
        const char *rest = path[1] && **word != '/' ? text_after(file, path + 1) : NULL;
        if (rest && (!*rest || (inside && *rest == '/')))
            return true;
    }
    return false;
}

/* Commands such as `cargo bench` name no file, so for a new suite a new file that is named like a benchmark counts too.
 */
static bool needs_an_added_file(const struct recipe *recipe, GStrv added, const char *new_suite)
{
    for (char **file = added; file && *file; file++) {
        if (g_strcmp0(*file, new_suite) == 0 || strstr(*file, "benchgate"))
            continue;
        if (names_file(recipe->command, *file, new_suite) || names_file(recipe->build, *file, new_suite) ||
            names_file(recipe->service, *file, new_suite) ||
            (new_suite && g_regex_match_simple("bench|/jmh/", *file, G_REGEX_CASELESS | G_REGEX_RAW, 0)))
            return true;
    }
    return false;
}

static bool has_entry(const GPtrArray *sections, const char *kind, const char *key, const char *value)
{
    for (guint i = 0; value && i < sections->len; i++) {
        const struct ini_section *section = sections->pdata[i];
        for (guint j = 0; g_str_equal(section->kind, kind) && j < section->entries->len; j++) {
            const struct ini_entry *entry = section->entries->pdata[j];
            if (g_str_equal(entry->name, key) && g_str_equal(entry->verbatim, value))
                return true;
        }
    }
    return false;
}

/* A section that was only renamed still has its commands. */
static bool lists_recipe(const GPtrArray *sections, const struct recipe *recipe)
{
    for (guint i = 0; i < sections->len; i++) {
        const struct ini_section *section = sections->pdata[i];
        if (g_str_equal(section->kind, "benchmark") && g_str_equal(section->name, recipe->name))
            return true;
    }
    return has_entry(sections, "benchmark", "command", recipe->command) &&
           (!recipe->build || has_entry(sections, "benchmark", "build", recipe->build));
}

static bool has_project(const built_side *base, const struct recipe *recipe)
{
    g_autoptr(project) tree = NULL;
    g_autoptr(GArray) found = survey_checkout(base->root, &tree, NULL);
    return found && survey_has(found, recipe);
}

void find_new_benchmarks(built_side *base)
{
    const struct workspace *workspace = base->workspace;
    if (base->builds->len == 0 || same_file(base->root, workspace->home) || suite_side(workspace->suite, BASE)->command)
        return;
    g_autofree char *file = suite_file_of(workspace),
                    *old_file = file ? g_build_filename(base->root, file, NULL) : NULL;
    bool has_suite = old_file && g_file_test(old_file, G_FILE_TEST_EXISTS);
    g_autoptr(GPtrArray) old_suite = has_suite ? ini_load(old_file, NULL) : NULL;
    g_auto(GStrv) added = has_suite ? NULL : files_added_since(base);
    /* A suite that a job generates is in no commit, so its absence from the base says nothing. */
    const char *new_suite = file && added && g_strv_contains((const char *const *)added, file) ? file : NULL;
    base->has_the_setup = old_suite && has_entry(old_suite, "suite", "setup", base->setup);
    for (guint i = 0; i < base->builds->len; i++) {
        struct build *build = side_build(base, i);
        const struct recipe *recipe = build->benchmark->recipe;
        if (recipe->harness)
            build->novelty = has_project(base, recipe) ? ESTABLISHED : NEW_IN_CANDIDATE;
        else if (old_suite ? !lists_recipe(old_suite, recipe) : needs_an_added_file(recipe, added, new_suite))
            build->novelty = NEW_IN_CANDIDATE;
        else if (new_suite)
            build->novelty = UNLISTED;
    }
}
