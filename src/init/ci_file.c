#include "init/ci_file.h"

#include <string.h>

#include "assets/assets.h"
#include "base/error.h"
#include "base/text.h"
#include "environment/git.h"

#define ACTION_PLACEHOLDER "OWNER/benchgate@REF"
#define URL_PLACEHOLDER "https://example.org/OWNER/benchgate.git"
#define GITHUB_DEPTH "          fetch-depth: 0"
#define GITLAB_DEPTH "    GIT_DEPTH: 0"
#define TOOLCHAIN_MARK "Install your project's toolchain here"

/* These admit nothing that YAML, Groovy or a shell would act on, and no password. */
#define REPOSITORY "\\w[\\w.-]*/[\\w.-]+"
#define REF "\\w[\\w./+-]*"
#define URL "(?:https?://|(?:ssh|git)://(?:[\\w.-]+@)?|[\\w.-]+@)[\\w.-]+[:/][\\w.:/~+%-]*\\w"

static const struct ci_system {
    const char *name, *recipe, *path;
    const char *second_path, *how_to_add; /* for a system that has one file for all of a project's jobs */
} systems[] = {
    {"github", "same-job.yml", ".github/workflows/benchgate.yml", NULL, NULL},
    {"gitlab", "gitlab-ci.yml", ".gitlab-ci.yml", ".gitlab/benchgate.yml",
     "Add `- local: .gitlab/benchgate.yml` under `include:` in .gitlab-ci.yml. The new file has `workflow:` rules for\n"
     "  the whole pipeline, and its job is in the stage `test`; check both against yours."},
    {"jenkins", "Jenkinsfile", "Jenkinsfile", "Jenkinsfile.benchgate",
     "Copy the environment and the stage of Jenkinsfile.benchgate into your Jenkinsfile, or make it the script path\n"
     "  of a second multibranch pipeline."},
};

const char *ci_system_in_use(project *tree)
{
    if (project_has(tree, ".github", "workflows"))
        return "github";
    for (size_t i = 0; i < G_N_ELEMENTS(systems); i++)
        if (project_has(tree, ".", systems[i].path))
            return systems[i].name;
    g_autofree char *remote = git(".", NULL, "config", "remote.origin.url", NULL);
    return remote && has_match("[/@.]gitlab\\.", remote) ? "gitlab" : "github";
}

static bool fill_action(project *tree, GString *text, const char *source, GError **error)
{
    const char *action = arena_copy(tree->memory, source);
    const char *repository = *project_captures(tree, "\\Ahttps://github\\.com/(" REPOSITORY "?)(?:\\.git)?#", source);
    if (repository)
        action = arena_printf(tree->memory, "%s@%s", repository, strchr(source, '#') + 1);
    if (!has_match("\\A" REPOSITORY "(/[\\w.-]+)*@" REF "\\z", action))
        return refuse(error, "--source: GitHub needs the action as OWNER/REPO@REF, not \"%s\"", source);
    g_string_replace(text, ACTION_PLACEHOLDER, action, 0);
    return true;
}

static bool fill_url(project *tree, GString *text, const char *source, GError **error)
{
    const char *repository = *project_captures(tree, "\\A(" REPOSITORY ")@" REF "\\z", source);
    if (repository)
        source = arena_printf(tree->memory, "https://github.com/%s.git#%s", repository, strchr(source, '@') + 1);
    const char *url = *project_captures(tree, "\\A(" URL ")/?(?:#" REF ")?\\z", source);
    if (!url)
        return refuse(error,
                      "--source: expected OWNER/REPO@REF, a git URL with an optional #REF, or the URL of a .tar.gz; "
                      "a URL may have no password or query");
    const char *ref = strchr(source, '#');
    if (ref) {
        g_autoptr(GRegex) setting = g_regex_new("BENCHGATE_REF(: | = )\\K.*", 0, 0, NULL);
        const char *quoted = arena_printf(tree->memory, "'%s'", ref + 1);
        g_autofree char *pinned = g_regex_replace_literal(setting, text->str, -1, 0, quoted, 0, NULL);
        g_string_assign(text, pinned);
    }
    g_string_replace(text, URL_PLACEHOLDER, url, 0);
    return true;
}

/* Puts `steps` below the recipe's mark, as deeply indented as the mark. */
static void insert_steps(project *tree, GString *text, const char *steps)
{
    const char *mark = *project_captures(tree, "^(.*" TOOLCHAIN_MARK ".*\\n)", text->str);
    g_autoptr(GString) block = g_string_new(mark);
    g_auto(GStrv) lines = g_strsplit(steps, "\n", 0);
    for (char **line = lines; *line; line++)
        g_string_append_printf(block, "%*s%s\n", (int)strspn(mark, " "), "", *line);
    g_string_replace(text, mark, block->str, 1);
}

/* The makers' own images have today's tools, and Debian's packages for any others. */
static const char *image_for(const draft *suite)
{
    static const char *const images[][2] = {
        {"go", "golang:1"}, {"criterion divan", "rust:1"}, {"vitest", "node:lts"}, {"pytest", "python:3"}};
    for (size_t i = 0; i < G_N_ELEMENTS(images); i++)
        for (guint j = 0; j < suite->drivers->len; j++)
            if (text_is_one_of(suite->drivers->pdata[j], images[i][0]))
                return images[i][1];
    return NULL;
}

static void add_gitlab_toolchain(draft *suite, GString *text)
{
    project *tree = suite->tree;
    const char *image = image_for(suite), *steps = draft_join(suite, suite->github_steps, "\n");
    if (image)
        g_string_replace(text, "debian:12", image, 1);
    g_autoptr(GString) lines = g_string_new(NULL);
    if (!image || suite->drivers->len > 1)
        g_string_printf(lines, "- apt-get install -qq %s >/dev/null\n", draft_join(suite, suite->packages, " "));
    const char *const *commands = project_captures(tree, "^- run: (.*)\n  working-directory", steps);
    const char *const *directories = project_captures(tree, "^  working-directory: \"(.*)\"", steps);
    for (; *commands; commands++, directories++) {
        g_autofree char *plain = g_strcompress(*directories), *directory = text_for_shell(plain);
        g_autofree char *line = g_strdup_printf("(cd %s && %s)", directory, *commands),
                        *quoted = g_strescape(line, NULL);
        g_string_append_printf(lines, "- \"%s\"\n", quoted);
    }
    insert_steps(tree, text, g_strchomp(lines->str));
}

static void add_toolchain(draft *suite, const char *system, GString *text, GString *to_do)
{
    if (suite->packages->len == 0 || g_str_equal(system, "jenkins"))
        g_string_append(to_do, "- Give the CI job the tools that build your project. A comment marks the place.\n");
    else if (g_str_equal(system, "github"))
        insert_steps(suite->tree, text, draft_join(suite, suite->github_steps, "\n"));
    else
        add_gitlab_toolchain(suite, text);
}

/* GitLab fetches the files of LFS by itself. */
static void complete_the_checkout(project *tree, GString *text)
{
    if (g_file_test(".gitmodules", G_FILE_TEST_EXISTS)) {
        g_string_replace(text, GITHUB_DEPTH, "          submodules: recursive\n" GITHUB_DEPTH, 1);
        g_string_replace(text, GITLAB_DEPTH, "    GIT_SUBMODULE_STRATEGY: recursive\n" GITLAB_DEPTH, 1);
    }
    if (text_is_set(arena_adopt(tree->memory, git(".", NULL, "ls-files", "--", ":(attr:filter=lfs)", NULL))))
        g_string_replace(text, GITHUB_DEPTH, "          lfs: true\n" GITHUB_DEPTH, 1);
}

bool ci_file_prepare(draft *suite, const char *system, const char *source, struct ci_file *out, GError **error)
{
    project *tree = suite->tree;
    const struct ci_system *known = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(systems); i++)
        if (g_ascii_strcasecmp(systems[i].name, system) == 0)
            known = &systems[i];
    if (!known)
        return refuse(error, "--ci: \"%s\" is not one of github, gitlab, jenkins and none", system);
    g_autofree char *prefix = git(".", NULL, "rev-parse", "--show-prefix", NULL);
    if (text_is_set(prefix))
        return refuse(error,
                      "a CI file works only at the repository's root, and this is %s; run init there, or add --ci none",
                      prefix);

    bool is_action = g_str_equal(known->name, "github");
    g_autoptr(GString) text = g_string_new(asset_text(known->recipe));
    if (source && !(is_action ? fill_action : fill_url)(tree, text, source, error))
        return false;

    g_autoptr(GString) to_do = g_string_new(NULL);
    bool is_second = known->second_path && project_has(tree, ".", known->path);
    out->path = is_second ? known->second_path : known->path;
    if (!source)
        g_string_append_printf(
            to_do,
            "- Fill in benchgate's address, since none is published. In %s, replace\n  %s with that of your copy.\n",
            out->path, is_action ? ACTION_PLACEHOLDER : URL_PLACEHOLDER);
    else if (g_str_has_suffix(source, ".tar.gz"))
        g_string_append_printf(to_do, "- Set BENCHGATE_SHA256 in %s to the tarball's SHA-256.\n", out->path);
    if (is_second)
        g_string_append_printf(to_do, "- %s\n", known->how_to_add);
    complete_the_checkout(tree, text);
    add_toolchain(suite, known->name, text, to_do);
    out->text = arena_copy(tree->memory, text->str);
    out->to_do = arena_copy(tree->memory, to_do->str);
    return true;
}
