#include "build/side.h"

#include "base/files.h"
#include "base/interrupt.h"
#include "base/text.h"
#include "build/script.h"
#include "checkout/scratch.h"
#include "environment/git.h"
#include "environment/variables.h"

static void build_free(void *pointer)
{
    struct build *build = pointer;
    tree_remove(build->scratch);
    site_clear(&build->site);
    g_strfreev(build->environment);
    g_free(build->status.cause);
    g_free(build->inputs_digest);
    g_clear_pointer(&build->footprint, footprint_free);
    results_free(build->counts);
    g_ptr_array_unref(build->notes);
    g_ptr_array_unref(build->sanitized);
    g_free(build);
}

static struct site site_of(const struct build *build)
{
    const struct recipe *recipe = build->benchmark->recipe;
    const struct workspace *workspace = build->side->workspace;
    const char *directory = recipe->directory ? recipe->directory : ".";
    arena *memory = arena_new();
    return (struct site){memory,
                         recipe,
                         .directory = arena_adopt(memory, g_canonicalize_filename(directory, build_root(build))),
                         .home = arena_adopt(memory, g_canonicalize_filename(directory, workspace->home)),
                         .work = build->scratch,
                         .script = script_of(memory, workspace->suite, build->side->settings, recipe),
                         .environment = build->environment,
                         .jobs = workspace->jobs,
                         .programs = g_ptr_array_new()};
}

static struct build *build_new(built_side *side, const struct benchmark *benchmark, const char *sanitizer,
                               struct build *plain)
{
    struct build *build = g_new(struct build, 1);
    *build = (struct build){benchmark,
                            side,
                            .scratch = workspace_new_place(side->workspace),
                            .counts = results_new(),
                            .notes = g_ptr_array_new_with_free_func(g_free),
                            .sanitized = g_ptr_array_new_with_free_func(build_free),
                            .sanitizer = sanitizer,
                            .plain = plain};
    build->environment = build_environment(build, false);
    build->site = site_of(build);
    g_autoptr(GError) error = NULL;
    if (!directory_create(build->scratch, &error))
        build_fail(build, g_strdup(error->message));
    return build;
}

built_side *side_in_directory(struct workspace *workspace, const struct side_settings *settings, const char *directory)
{
    built_side *side = g_new(built_side, 1);
    *side = (built_side){workspace, settings, g_canonicalize_filename(directory, workspace->home),
                         .builds = g_ptr_array_new_with_free_func(build_free)};
    side->top = g_strdup(side->root);
    side->setup = workspace->suite->setup;
    side->users_top = same_file(side->root, ".") ? NULL : g_get_current_dir();
    side_catch_up(side);
    return side;
}

void side_catch_up(built_side *side)
{
    for (guint i = side->builds->len; i < side->workspace->benchmarks->len; i++)
        g_ptr_array_add(side->builds, build_new(side, workspace_benchmark(side->workspace, i), NULL, NULL));
}

static built_side *side_in_tree(struct workspace *workspace, const struct side_settings *settings, checkout *tree)
{
    built_side *side = tree ? side_in_directory(workspace, settings, tree->root) : NULL;
    if (!side)
        return NULL;
    side->tree = tree;
    text_replace(&side->top, tree->top);
    g_free(side->users_top);
    side->users_top = git(NULL, NULL, "rev-parse", "--show-toplevel", NULL);
    return side;
}

built_side *side_at_commit(struct workspace *workspace, const struct side_settings *settings, const char *commit,
                           GError **error)
{
    return side_in_tree(workspace, settings, checkout_new(commit, workspace_new_place(workspace), error));
}

built_side *side_at_commit_lastingly(struct workspace *workspace, const struct side_settings *settings,
                                     const char *commit, GError **error)
{
    const char *place = workspace_lasting_place(workspace, "base"), *spare = workspace_new_place(workspace);
    return side_in_tree(workspace, settings,
                        workspace->lasting ? checkout_kept(commit, place, spare, error)
                                           : checkout_new(commit, place, error));
}

built_side *side_at_commit_as_twin(struct workspace *workspace, const struct side_settings *settings,
                                   const char *commit, GError **error)
{
    g_autofree char *top = git(NULL, NULL, "rev-parse", "--show-toplevel", NULL);
    g_autofree char *place = top ? scratch_place_like(workspace->scratch, top) : NULL;
    return place ? side_in_tree(workspace, settings, checkout_new(commit, place, error))
                 : side_at_commit_lastingly(workspace, settings, commit, error);
}

void side_free(built_side *side)
{
    g_ptr_array_unref(side->builds);
    g_clear_pointer(&side->tree, checkout_free);
    g_free(side->root);
    g_free(side->top);
    g_free(side->users_top);
    g_free(side);
}

bool side_is_base(const built_side *side)
{
    return side->settings == suite_side(side->workspace->suite, BASE);
}

struct build *side_build(const built_side *side, size_t index)
{
    return side->builds->pdata[index];
}

GStrv side_environment(const built_side *side, bool bare)
{
    GStrv environment = bare ? g_new0(char *, 1) : environment_for_children();
    variable_set(&environment, "PATH", g_getenv("PATH"));
    variable_set(&environment, "CC", g_getenv("CC"));
    variable_set(&environment, "CFLAGS", g_getenv("CFLAGS"));
    variable_set(&environment, "ROOT", side->root);
    variable_set(&environment, "SIDE", side->settings->name);
    variables_assign(&environment, side->settings->variables);
    return environment;
}

void build_add_sanitized(struct build *plain, const char *sanitizer)
{
    g_ptr_array_add(plain->sanitized, build_new(plain->side, plain->benchmark, sanitizer, plain));
}

const char *build_root(const struct build *build)
{
    return build->side->root;
}

const char *build_command(const struct build *build)
{
    return build->side->settings->command ? build->side->settings->command : build->benchmark->recipe->command;
}

GStrv build_environment(const struct build *build, bool bare)
{
    const struct benchmark *benchmark = build->benchmark;
    GStrv environment = side_environment(build->side, bare);
    const char *home = benchmark->data_directory ? benchmark->data_directory : build_root(build);
    g_autofree char *program = g_build_filename(build->scratch, "bin", NULL);
    g_autofree char *input = benchmark->input ? g_canonicalize_filename(benchmark->input, home) : NULL;
    variable_set(&environment, "BIN", program);
    variable_set(&environment, "IN", input);
    variable_set(&environment, "D", benchmark->data_directory);
    variables_assign(&environment, benchmark->recipe->env);
    if (build->sanitizer) {
        g_autofree char *flags =
            g_strdup_printf("CFLAGS=$CFLAGS -g -fsanitize=%s -fno-sanitize-recover=all", build->sanitizer);
        variables_assign(&environment, (const char *[]){flags, NULL});
    }
    return environment;
}

bool build_is_sound(const struct build *build)
{
    return build->status.kind == SERIES_MEASURED;
}

bool status_fail(struct status *status, char *cause)
{
    g_autofree char *owned = cause;
    if (status->kind != SERIES_MEASURED || interrupted())
        return false;
    *status = (struct status){SERIES_FAILED, g_utf8_make_valid(owned, -1)};
    return true;
}

bool build_fail(struct build *build, char *cause)
{
    if (status_fail(&build->status, cause) && build->plain)
        build_fail(build->plain, g_strdup_printf("%s (under the %s sanitizer)", build->status.cause, build->sanitizer));
    return false;
}

void build_skip(struct build *build, const char *cause)
{
    build->status.kind = SERIES_SKIPPED;
    text_replace(&build->status.cause, cause);
}

void build_add_count(struct build *build, const char *metric, const char *unit, double value)
{
    results_add_count(build->counts, build->benchmark->name, NULL, metric, unit, value);
}
