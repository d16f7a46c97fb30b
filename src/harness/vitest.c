/* vitest: one row for each benchmark of the files such as parse.bench.ts. src/assets/vitest/ does the work. */
#include "base/text.h"
#include "harness/scripted.h"

#define PACKAGES_SCRIPT "benchgate_packages.mjs"

static const char *const assets[] = {
    "benchgate_vitest.mjs", "benchgate_folding.mjs", PACKAGES_SCRIPT,        "benchgate_provider.mjs",
    "benchgate_runner.mjs", "benchgate_session.mjs", "benchgate_timing.mjs", NULL,
};

static const char *github_step(project *tree, const char *package)
{
    static const struct {
        const char *lock, *command;
    } managers[] = {
        {"pnpm-lock.yaml", "corepack enable && pnpm install --frozen-lockfile"},
        {"yarn.lock", "corepack enable && yarn install --frozen-lockfile"},
        {"package-lock.json", "npm ci"},
        {"package.json", "npm install --no-package-lock"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(managers); i++) {
        const char *root = project_nearest(tree, package, managers[i].lock);
        g_autofree char *quoted = root ? g_strescape(root, NULL) : NULL;
        if (root)
            return arena_printf(tree->memory, "- run: %s\n  working-directory: \"%s\"", managers[i].command, quoted);
    }
    return NULL;
}

static void find(project *tree, GArray *sightings)
{
    if (!*project_find(tree, "(^|/)package\\.json$", "\"vitest\"\\s*:"))
        return;
    for (string_list file = project_find(tree, "\\.bench(mark)?\\.[cm]?[jt]sx?$", "\\bbench\\b"); *file; file++) {
        const char *package = project_nearest(tree, project_directory(tree, *file), "package.json");
        if (package)
            sightings_add(sightings, (struct sighting){package, "npm", github_step(tree, package)});
    }
}

static bool list_rows(struct site *site, const struct step_outcome *outcome, G_GNUC_UNUSED void *unused, GError **error)
{
    if (!scripted_check_tools(site, outcome->output, error))
        return false;
    const char *options = scripted_answer(site, outcome->output, "node options: ");
    if (!options)
        return true; /* this commit does not use vitest */
    struct scripted *scripted = site->state;
    const char *inherited = g_environ_getenv(site->environment, "NODE_OPTIONS");
    const char *variable = arena_printf(site->memory, "NODE_OPTIONS=%s %s", options, inherited ? inherited : "");
    scripted->variables = words_join(site->memory, text_is_set(options) ? WORDS(variable) : NULL);
    scripted_queue_listing(site, NULL);
    return true;
}

static bool build(struct site *site, GError **error)
{
    const char *node = site_need_tool(site, "node", "nodejs", error);
    struct scripted *scripted = node ? scripted_create(site, "vitest", assets, error) : NULL;
    if (!scripted)
        return false;
    scripted->interpreter = node;
    site_queue(site, (struct step){"installing the packages", scripted_build_command(site, PACKAGES_SCRIPT, "prepare"),
                                   .then = list_rows});
    return true;
}

static struct command_line run(arena *memory, const struct site *site, const struct run_request *request)
{
    return scripted_run_command(memory, site, request, NULL);
}

const struct harness harness_vitest = {
    .name = "vitest",
    .title = "vitest",
    .usual_seconds = 0.05,
    .shortest_seconds = 0.02,
    .find = find,
    .build = build,
    .run = run,
    .profiler = &(const struct runtime_profiler){"V8's profiler", "", NULL, read_folded},
};
