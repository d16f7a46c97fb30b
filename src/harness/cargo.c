/* One program for each bench target, which is built alone so that it gets its own features and fails alone. */
#include "harness/cargo.h"

#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "base/files.h"
#include "base/json.h"
#include "base/limits.h"
#include "base/text.h"
#include "harness/cargo_checkout.h"

#define WORKSPACE_TABLE "^\\s*\\[workspace[].]"
#define EXCLUDED_LIST "^\\s*\\[workspace\\](?:(?!^\\s*\\[)[\\s\\S])*?^\\s*exclude\\s*=\\s*\\[([^]]*)"
#define RUNNER "target.'cfg(all())'.runner=['sh', '-c', 'env -0 >\"$BENCHGATE_VARIABLES\"']"

/* The `state` of a site. */
struct cargo_state {
    const struct cargo_harness *harness;
    string_list variables; /* for cargo itself */
};

static bool is_excluded(project *tree, const char *manifest, const char *member)
{
    const char *list = *project_captures(tree, EXCLUDED_LIST, manifest);
    for (string_list path = project_captures(tree, "[\"'](?:\\./)?([^\"']+?)/?[\"']", list ? list : ""); *path; path++)
        if (path_within(member, *path))
            return true;
    return false;
}

static const char *workspace_of(project *tree, const char *package)
{
    for (const char *at = package;; at = project_directory(tree, at)) {
        const char *manifest = project_text(tree, project_path(tree, at, "Cargo.toml"));
        if (has_match(WORKSPACE_TABLE, manifest) && !is_excluded(tree, manifest, path_below(at, package)))
            return at;
        if (g_str_equal(at, "."))
            return package;
    }
}

void cargo_find(const struct cargo_harness *harness, project *tree, GArray *sightings)
{
    const char *dependency =
        arena_printf(tree->memory, "^[^#\\n]*(?<![\\w-])%s(\"|\\s*[]=]|\\.(workspace|version))", harness->crate);
    for (string_list file = project_find(tree, "(^|/)Cargo\\.toml$", "^[^#\\n]*\\bharness\\s*=\\s*false"); *file;
         file++)
        if (has_match(dependency, project_text(tree, *file)))
            sightings_add(sightings,
                          (struct sighting){workspace_of(tree, project_directory(tree, *file)), "cargo", NULL});
}

static bool has_flag(string_list flags, const char *option)
{
    size_t length = strcspn(option, "=");
    for (; flags && *flags; flags++)
        if (strcspn(*flags, "=") == length && strncmp(*flags, option, length) == 0)
            return true;
    return false;
}

struct command_line cargo_command(arena *memory, const struct site *site, const struct program *program,
                                  string_list options, const char *filter)
{
    const struct cargo_bench *bench = program->detail;
    string_list words = words_join(memory, WORDS(program->path, "--bench"), site->recipe->flags);
    for (; *options; options++)
        if (!has_flag(site->recipe->flags, *options))
            words = words_join(memory, words, WORDS(*options));
    return (struct command_line){words_join(memory, words, WORDS(filter)), .directory = bench->directory,
                                 .variables = bench->variables};
}

static const char *variables_file(const struct site *site)
{
    return arena_printf(site->memory, "%s/variables", site->work);
}

static bool is_from_cargo(const struct site *site, const char *variable)
{
    const struct cargo_state *state = site->state;
    g_autofree char *name = g_strndup(variable, strcspn(variable, "="));
    return !g_strv_contains((string_list)site->environment, variable) && !g_strv_contains(state->variables, variable) &&
           !text_is_one_of(name, "_ OLDPWD SHLVL");
}

static bool take_variables(struct site *site, G_GNUC_UNUSED const struct step_outcome *outcome, void *subject,
                           G_GNUC_UNUSED GError **error)
{
    struct program *program = subject;
    struct cargo_bench *bench = (struct cargo_bench *)program->detail;
    g_autoptr(GString) all = file_read(variables_file(site), MAX_FILE_BYTES, false, NULL);
    tree_remove(variables_file(site));
    g_autoptr(GStrvBuilder) added = g_strv_builder_new();
    if (!all)
        g_strv_builder_add(added, arena_printf(site->memory, "CARGO_MANIFEST_DIR=%s", bench->directory));
    for (size_t at = 0; all && at < all->len; at += strlen(all->str + at) + 1)
        if (is_from_cargo(site, all->str + at))
            g_strv_builder_add(added, all->str + at);
    g_auto(GStrv) variables = g_strv_builder_end(added);
    bench->variables = words_join(site->memory, (string_list)variables);
    bench->harness->list_rows(site, program);
    return true;
}

/* The variables come from the manifest, build scripts and [env], so cargo is given a runner that writes them down.
 * A runner of the project's own takes its place, and then --list keeps the benchmarks from running. */
static void ask_for_variables(struct site *site, struct program *program)
{
    const struct cargo_state *state = site->state;
    const struct cargo_bench *bench = program->detail;
    struct command_line line = {words_join(site->memory, bench->command, WORDS("--config", RUNNER, "--", "--list")),
                                .variables = state->variables};
    site_queue(site, (struct step){"cargo bench", line, take_variables, program, .may_fail = true});
}

/* Cargo spells a package's id "name 1.2.3 (source)" or, from 1.77, "source#name@1.2.3" or "source#1.2.3". */
static const char *version_in(arena *memory, const char *id)
{
    g_autoptr(GRegex) pattern = g_regex_new("[ @#](\\d+\\.\\d+\\.\\d+)[\\w.+-]*( \\(|$)", 0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    return id && g_regex_match(pattern, id, 0, &match) ? arena_adopt(memory, g_match_info_fetch(match, 1)) : NULL;
}

static bool take_version(struct cargo_bench *bench, const char *version, GError **error)
{
    const struct cargo_harness *harness = bench->harness;
    g_auto(GStrv) parts = g_strsplit(version ? version : "0.0.0", ".", 3);
    bench->version =
        (unsigned)CRATE_VERSION(strtoul(parts[0], NULL, 10), strtoul(parts[1], NULL, 10), strtoul(parts[2], NULL, 10));
    if (bench->version >= harness->oldest && bench->version < harness->too_new)
        return true;
    error_set(error, ERROR_TOOLCHAIN,
              "the bench target %s uses %s %s, and benchgate understands %s; depend on one of those, or give the "
              "benchmark a `command` in benchgate.ini",
              bench->name, harness->crate, version ? version : "through another crate", harness->understood);
    return false;
}

static bool is_kind(const json_t *target, const char *kind)
{
    return g_strcmp0(json_string_value(json_array_get(json_at(target, "kind"), 0)), kind) == 0;
}

static bool file_holds(const char *path, const char *text)
{
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, false, NULL);
    const char *bytes = file ? g_mapped_file_get_contents(file) : NULL;
    return bytes && memmem(bytes, g_mapped_file_get_length(file), text, strlen(text));
}

/* A package may use several harnesses, and only the program itself tells for sure which one it runs. */
static bool take_program(struct site *site, const struct step_outcome *outcome, void *subject, GError **error)
{
    struct cargo_bench *bench = subject;
    const char *executable = NULL, *version = NULL;
    char *cursor = outcome->output;
    for (const char *line; (line = text_next_line(&cursor));) {
        g_autoptr(json_t) message = json_loads(line, 0, NULL);
        if (is_kind(json_at(message, "target"), "bench"))
            executable = arena_copy(site->memory, json_text_at(message, "executable"));
        else if (is_kind(json_at(message, "target"), "lib") &&
                 g_strcmp0(json_text_at(message, "target.name"), bench->harness->crate) == 0)
            version = version_in(site->memory, json_text_at(message, "package_id"));
    }
    if (!file_holds(executable ? executable : bench->source, executable ? bench->harness->mark : bench->harness->crate))
        return true;
    struct program *program = site_add_program(site, bench->name, executable);
    program->detail = bench;
    program->link = (struct command_line){words_join(site->memory, bench->command, WORDS("--no-run")),
                                          .variables = ((const struct cargo_state *)site->state)->variables};
    if (outcome->failure || !executable) {
        program->failure = arena_copy(site->memory, outcome->failure ? outcome->failure : "cargo built no program");
        return true;
    }
    ask_for_variables(site, program);
    return take_version(bench, version, error);
}

static void compile_target(struct site *site, const json_t *package, const json_t *target)
{
    arena *memory = site->memory;
    const struct cargo_state *state = site->state;
    const char *manifest = json_text_at(package, "manifest_path"), *own_name = json_text_at(target, "name");
    const char *name = arena_printf(memory, "%s/%s", json_text_at(package, "name"), own_name);
    if (!site_wants(site, name) && !site_wants(site, own_name))
        return;
    string_list command = words_join(memory,
                                     WORDS("cargo", "bench", "--manifest-path", manifest, "--bench", own_name,
                                           "--target-dir", cargo_target_directory(site)),
                                     site->recipe->build_flags);
    size_t i;
    const json_t *feature;
    json_array_foreach (json_at(target, "required-features"), i, feature)
        command = words_join(memory, command, WORDS("--features", json_string_value(feature)));

    struct cargo_bench *bench = arena_array(memory, struct cargo_bench, 1);
    *bench = (struct cargo_bench){.harness = state->harness,
                                  .name = name,
                                  .source = arena_copy(memory, json_text_at(target, "src_path")),
                                  .directory = arena_adopt(memory, g_path_get_dirname(manifest)),
                                  .command = command};
    struct command_line line = {
        words_join(memory, command, WORDS("--no-run", "--message-format=json-render-diagnostics")),
        .variables = state->variables};
    site_queue(site, (struct step){"cargo bench --no-run", line, take_program, bench, .may_fail = true});
}

static bool depends_on(const json_t *package, const char *crate)
{
    size_t i;
    const json_t *dependency;
    json_array_foreach (json_at(package, "dependencies"), i, dependency)
        if (g_strcmp0(json_text_at(dependency, "name"), crate) == 0 ||
            g_strcmp0(json_text_at(dependency, "rename"), crate) == 0)
            return true;
    return false;
}

/* Cargo describes the whole workspace even when it is called in one member. */
static bool is_below(const char *path, const char *directory)
{
    g_autofree char *parent = g_path_get_dirname(path);
    return same_file(parent, directory) || (!g_str_equal(parent, path) && is_below(parent, directory));
}

static bool compile_targets(struct site *site, const struct step_outcome *outcome, G_GNUC_UNUSED void *unused,
                            GError **error)
{
    const struct cargo_state *state = site->state;
    g_autoptr(json_t) metadata = json_loads(outcome->output, 0, NULL);
    if (!json_text_at(metadata, "workspace_root")) {
        error_set(error, ERROR_TOOLCHAIN, "the output of cargo metadata is not understood; use cargo 1.63 or later");
        return false;
    }
    cargo_borrow_untracked(site, arena_copy(site->memory, json_text_at(metadata, "workspace_root")));
    size_t i, k;
    const json_t *package, *target;
    json_array_foreach (json_at(metadata, "packages"), i, package) {
        const char *manifest = json_text_at(package, "manifest_path");
        if (!manifest || !is_below(manifest, site->directory) || !depends_on(package, state->harness->crate))
            continue;
        json_array_foreach (json_at(package, "targets"), k, target)
            if (is_kind(target, "bench"))
                compile_target(site, package, target);
    }
    return true;
}

bool cargo_build(const struct cargo_harness *harness, struct site *site, GError **error)
{
    arena *memory = site->memory;
    if (!g_file_test(arena_printf(memory, "%s/Cargo.toml", site->directory), G_FILE_TEST_EXISTS))
        return true;
    const char *wrapper = site_need_tool(site, "cargo", "cargo", error) ? cargo_write_wrapper(site, error) : NULL;
    if (!wrapper)
        return false;
    tree_remove(variables_file(site));
    /* A profile needs the symbols, and they are not loaded. */
    struct cargo_state *state = arena_array(memory, struct cargo_state, 1);
    *state = (struct cargo_state){
        harness, words_join(memory, WORDS(arena_printf(memory, "RUSTC_WRAPPER=%s", wrapper),
                                          arena_printf(memory, "BENCHGATE_VARIABLES=%s", variables_file(site)),
                                          "CARGO_PROFILE_BENCH_STRIP=false"))};
    site->state = state;
    struct command_line line = {.words = WORDS("cargo", "metadata", "--no-deps", "--format-version=1")};
    site_queue(site, (struct step){"cargo metadata", line, .then = compile_targets});
    return true;
}
