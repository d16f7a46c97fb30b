/* pytest-benchmark: one row for each test that uses the fixture `benchmark`. src/assets/pytest/ does the work. */
#include "base/error.h"
#include "base/text.h"
#include "harness/scripted.h"

#define BENCHMARK_FUNCTION "^[ \\t]*(async )?def (test|bench)\\w*\\(([^)]*,)?\\s*(\\w+_)?benchmark\\s*[,:)]"
/* It prints the real program, which starts faster than a shim such as pyenv's. */
#define PROBE                                                                                                          \
    "import importlib.util as u, sys\n"                                                                                \
    "if sys.version_info >= (3, 8) and u.find_spec('pytest_benchmark'): print('interpreter:', sys.executable)"

static const char *const assets[] = {
    "benchgate_pytest.py",  "benchgate_extensions.py", "benchgate_imports.py",
    "benchgate_listing.py", "benchgate_plugin.py",     "benchgate_prepare.py",
    "benchgate_sampler.py", "benchgate_timing.py",     NULL,
};

static const char *root_of(project *tree, const char *file)
{
    for (const char *directory = project_directory(tree, file);; directory = project_directory(tree, directory))
        if (g_str_equal(directory, ".") || project_has(tree, directory, "pyproject.toml") ||
            project_has(tree, directory, "setup.py"))
            return directory;
}

static const char *github_step(project *tree, const char *root)
{
    bool is_package =
        project_has(tree, root, "setup.py") ||
        has_match("^\\[(project|build-system)\\]", project_text(tree, project_path(tree, root, "pyproject.toml")));
    const char *wanted = is_package ? " ." : "";
    for (string_list list = WORDS("requirements.txt", "requirements-dev.txt", "requirements-test.txt"); *list; list++)
        if (project_has(tree, root, *list))
            wanted = arena_printf(tree->memory, "%s -r %s", wanted, *list);
    g_autofree char *quoted = g_strescape(root, NULL);
    return arena_printf(tree->memory,
                        "- run: python3 -m venv .venv && .venv/bin/pip install pytest-benchmark%s\n"
                        "  working-directory: \"%s\"",
                        wanted, quoted);
}

static void find(project *tree, GArray *sightings)
{
    for (string_list file = project_find(tree, "\\.py$", BENCHMARK_FUNCTION); *file; file++) {
        const char *root = root_of(tree, *file);
        sightings_add(sightings, (struct sighting){root, "python3-pytest-benchmark", github_step(tree, root)});
    }
}

static bool list_rows(struct site *site, const struct step_outcome *outcome, G_GNUC_UNUSED void *unused, GError **error)
{
    if (!scripted_check_tools(site, outcome->output, error))
        return false;
    scripted_queue_listing(site, WORDS("PYTHONDONTWRITEBYTECODE="));
    return true;
}

static void probe(struct site *site, string_list interpreters);

static bool prepare_or_probe_the_next(struct site *site, const struct step_outcome *outcome, void *subject,
                                      GError **error)
{
    struct scripted *scripted = site->state;
    string_list interpreters = subject;
    scripted->interpreter = scripted_answer(site, outcome->output ? outcome->output : "", "interpreter: ");
    if (scripted->interpreter) {
        site_queue(site, (struct step){"preparing the imports",
                                       scripted_build_command(site, scripted->script, "prepare"), .then = list_rows});
    } else if (interpreters[1]) {
        probe(site, interpreters + 1);
    } else {
        error_set(error, ERROR_TOOLCHAIN,
                  "%s lacks pytest-benchmark, or is older than Python 3.8; install pytest-benchmark in the project's "
                  "virtual environment (or, on Debian, the package python3-pytest-benchmark)",
                  interpreters[0]);
        return false;
    }
    return true;
}

/* In the user's checkout, so that a .python-version of the base cannot choose another interpreter. */
static void probe(struct site *site, string_list interpreters)
{
    site_queue(site, (struct step){"looking for pytest-benchmark",
                                   {WORDS(interpreters[0], "-B", "-c", (PROBE)), .directory = site->home},
                                   prepare_or_probe_the_next,
                                   (void *)interpreters,
                                   .may_fail = true});
}

static const char *python_in(struct site *site, const char *directory, const char *below)
{
    const char *path = arena_printf(site->memory, "%s/%s", directory, below);
    return g_file_test(path, G_FILE_TEST_IS_EXECUTABLE) ? path : NULL;
}

/* The active one, or else the closest in the user's checkout, since a workspace has one for all its members. */
static const char *virtual_environment(struct site *site)
{
    const char *active = g_environ_getenv(site->environment, "VIRTUAL_ENV");
    const char *python = text_is_set(active) ? python_in(site, active, "bin/python") : NULL;
    for (const char *directory = site->home; !python && !g_str_equal(directory, "/");) {
        python = python_in(site, directory, ".venv/bin/python");
        python = python ? python : python_in(site, directory, "venv/bin/python");
        if (g_file_test(arena_printf(site->memory, "%s/.git", directory), G_FILE_TEST_EXISTS))
            break;
        directory = arena_adopt(site->memory, g_path_get_dirname(directory));
    }
    return python;
}

static string_list interpreters_on_path(struct site *site)
{
    const char *search = g_environ_getenv(site->environment, "PATH");
    g_auto(GStrv) directories = g_strsplit(search ? search : "", ":", -1);
    const char **found = arena_array(site->memory, const char *, g_strv_length(directories) + 1), **next = found;
    for (char **directory = directories; *directory; directory++) {
        g_autofree char *absolute = g_canonicalize_filename(*directory, site->home);
        *next = python_in(site, absolute, "python3");
        next += *next != NULL;
    }
    return found;
}

static bool build(struct site *site, GError **error)
{
    const char *own = virtual_environment(site);
    string_list interpreters = own ? words_join(site->memory, WORDS(own)) : interpreters_on_path(site);
    if (!interpreters[0]) {
        error_set(error, ERROR_TOOLCHAIN,
                  "python3 is not on PATH; install it (on Debian, the package python3-pytest-benchmark)");
        return false;
    }
    struct scripted *scripted = scripted_create(site, "pytest", assets, error);
    if (!scripted)
        return false;
    scripted->takes_iterations = true;
    scripted->variables =
        words_join(site->memory, WORDS(arena_printf(site->memory, "PYTHONPYCACHEPREFIX=%s/bytecode", site->work)));
    probe(site, interpreters);
    return true;
}

static struct command_line run(arena *memory, const struct site *site, const struct run_request *request)
{
    const char *seed = request->purpose == PURPOSE_COUNT ? "PYTHONHASHSEED=0" : NULL;
    return scripted_run_command(memory, site, request, WORDS("PYTHONDONTWRITEBYTECODE=1", seed));
}

const struct harness harness_pytest = {
    .name = "pytest",
    .title = "pytest-benchmark",
    .usual_seconds = 0.04,
    .shortest_seconds = 0.02,
    .find = find,
    .build = build,
    .run = run,
    .profiler = &(const struct runtime_profiler){"a Python sampler", "", NULL, read_folded},
};
