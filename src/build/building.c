#include "build/building.h"

#include <math.h>
#include <sys/stat.h>
#include <sys/statvfs.h>

#include "base/error.h"
#include "base/files.h"
#include "base/interrupt.h"
#include "base/log.h"
#include "base/progress.h"
#include "build/cache.h"
#include "build/inputs.h"
#include "build/redirect.h"
#include "build/steps.h"
#include "environment/variables.h"
#include "process/failure.h"

#define SETUP_TIMEOUT 7200.0
#define PROBE_TIMEOUT 60.0
#define SANITIZER_PROBE                                                                                                \
    SHELL_DEFAULTS "echo 'int main(void) { return 0; }' | $CC -fsanitize=\"$1\" -x c - -o \"$BIN\" && \"$BIN\"; "      \
                   "status=$?; rm -f "                                                                                 \
                   "\"$BIN\"; exit $status"

static process *set_up(const built_side *side)
{
    progress_update(0, NAN, "setting up the %s", side->settings->name);
    g_auto(GStrv) environment = side_environment(side, false);
    redirect_search_paths(side, &environment);
    g_autofree char *title = g_strdup_printf("setup of the %s", side->settings->name);
    process *child = process_run(&(struct launch){side->setup, side->root, environment, SETUP_TIMEOUT, OUTPUT_LOG,
                                                  .spares_daemons = true, .log_title = title,
                                                  .echoes = side->workspace->is_verbose});
    progress_end();
    return child;
}

static void run_setup(built_side *side)
{
    g_autoptr(process) child = set_up(side);
    for (guint i = 0; !process_succeeded(child) && i < side->builds->len; i++) {
        build_fail(side_build(side, i), failure_of_step("setup", child));
        if (side->has_the_setup)
            side_build(side, i)->novelty = ESTABLISHED;
    }
}

static void check_input(struct build *build)
{
    const struct benchmark *benchmark = build->benchmark;
    if (benchmark->skipped || benchmark->is_left_out)
        build_skip(build, benchmark->skipped ? benchmark->skipped : "it is left out");
    else if (benchmark->input && !g_file_test(g_environ_getenv(build->environment, "IN"), G_FILE_TEST_EXISTS))
        build_skip(build, "it does not have the file");
}

/* `known` holds the answers so far, by compiler and sanitizer. */
static bool compiler_has(const struct build *build, const char *sanitizer, GHashTable *known)
{
    g_autofree char *question = g_strconcat(sanitizer, " ", variables_compiler(build->environment), NULL);
    if (!g_hash_table_contains(known, question)) {
        const char *words[] = {"/bin/sh", "-c", (SANITIZER_PROBE), "sh", sanitizer, NULL};
        g_autoptr(process) child = process_run(&(struct launch){NULL, build_root(build), build->environment,
                                                                PROBE_TIMEOUT, .output = OUTPUT_LOG, .words = words});
        g_hash_table_insert(known, g_strdup(question), GINT_TO_POINTER(process_succeeded(child)));
    }
    return g_hash_table_lookup(known, question);
}

static void add_sanitized_builds(struct build *build, GHashTable *known)
{
    for (string_list name = build->benchmark->recipe->sanitizers; name && *name; name++) {
        const char *sanitizer = arena_adopt(build->side->workspace->memory, g_ascii_strdown(*name, -1));
        if (compiler_has(build, sanitizer, known))
            build_add_sanitized(build, sanitizer);
        else
            remark(build->notes, "not checked with the %s sanitizer, which %s lacks here", sanitizer,
                   variables_compiler(build->environment));
    }
}

static GPtrArray *due_builds(const GPtrArray *builds)
{
    g_autoptr(GHashTable) known = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    GPtrArray *queue = g_ptr_array_new();
    for (guint i = 0; i < builds->len; i++) {
        struct build *build = builds->pdata[i];
        const struct recipe *recipe = build->benchmark->recipe;
        if (!(recipe->build || recipe->harness) || !build_is_sound(build))
            continue;
        g_ptr_array_add(queue, build);
        if (!side_is_base(build->side))
            add_sanitized_builds(build, known);
        g_ptr_array_extend(queue, build->sanitized, NULL, NULL);
    }
    return queue;
}

static bool fetch_or_build(const GPtrArray *queue, unsigned most_at_once, GError **error)
{
    if (queue->len == 0)
        return true;
    g_autoptr(GPtrArray) missing = build_cache_fetch(queue);
    if (missing->len < queue->len)
        log_line("%u of %u builds came from the cache", queue->len - missing->len, queue->len);
    struct timespec began = file_system_now();
    if (!run_build_steps(missing, most_at_once, error))
        return false;
    build_cache_store(missing, began);
    return true;
}

static void check_products(struct build *build, const struct build *base)
{
    const struct recipe *recipe = build->benchmark->recipe;
    for (string_list file = recipe->requires; file && *file; file++) {
        g_autofree char *path = variables_path(*file, build->environment, build_root(build));
        const char *data = build->benchmark->data_directory;
        g_autofree char *in_data = data ? variables_path(*file, build->environment, data) : NULL;
        if (!g_file_test(path, G_FILE_TEST_EXISTS) && !(in_data && g_file_test(in_data, G_FILE_TEST_EXISTS)))
            build_fail(build, g_strdup_printf("a required file is missing: %s", *file));
    }
    if (!recipe->size || !build_is_sound(build) || interrupted())
        return;
    g_autofree char *path = variables_path(recipe->size, build->environment, build_root(build));
    g_autofree char *base_path = variables_path(recipe->size, base->environment, build_root(base));
    struct stat status;
    if (build != base && (recipe->build || build->side->workspace->suite->setup) && g_str_equal(path, base_path))
        build_fail(build, g_strdup_printf("size: both sides build the same file %s; put $BIN or $SIDE in its name",
                                          recipe->size));
    else if (stat(path, &status) == 0 && S_ISREG(status.st_mode))
        build_add_count(build, METRIC_SIZE, "B", (double)status.st_size);
    else
        build_fail(build,
                   g_strdup_printf("output not written: the build left no file %s to take the size of", recipe->size));
}

/* Otherwise only the base would fail, which passes. */
static bool check_programs_can_run(const built_side *base, GError **error)
{
    const struct workspace *workspace = base->workspace;
    bool needs_to = base->tree != NULL;
    for (guint i = 0; i < workspace->benchmarks->len; i++)
        needs_to |=
            workspace_benchmark(workspace, i)->recipe->build || workspace_benchmark(workspace, i)->recipe->harness;
    struct statvfs mount;
    return !needs_to || statvfs(workspace->scratch, &mount) != 0 || !(mount.f_flag & ST_NOEXEC) ||
           refuse(error,
                  "%s is mounted with noexec, so nothing that is built there can run; set TMPDIR to another directory",
                  g_get_tmp_dir());
}

bool build_sides(built_side *const *all, size_t count, GError **error)
{
    const struct workspace *workspace = all[0]->workspace;
    if (!check_programs_can_run(all[0], error))
        return false;
    for (size_t side = 0; workspace->suite->setup && workspace->benchmarks->len > 0 && side < count && !interrupted();
         side++)
        run_setup(all[side]);
    g_autoptr(GPtrArray) builds = g_ptr_array_new();
    for (guint i = 0; i < workspace->benchmarks->len; i++)
        for (size_t side = 0; side < count; side++) {
            check_input(side_build(all[side], i));
            g_ptr_array_add(builds, side_build(all[side], i));
        }
    g_autoptr(GPtrArray) queue = due_builds(builds);
    if (!fetch_or_build(queue, workspace->jobs, error))
        return false;
    for (guint i = 0; i < workspace->benchmarks->len; i++)
        for (size_t side = 0; side < count; side++)
            check_products(side_build(all[side], i), side_build(all[BASE], i));
    for (size_t side = 0; side < count && !interrupted(); side++)
        inputs_take_digests(all[side]);
    return true;
}

bool build_again(const struct build *build)
{
    const char *script = build->site.recipe->build;
    g_autoptr(process) setup = build->side->workspace->suite->setup ? set_up(build->side) : NULL;
    g_auto(GStrv) environment = g_strdupv(build->environment);
    redirect_search_paths(build->side, &environment);
    g_autoptr(process) step =
        script
            ? process_run(&(struct launch){script, build_root(build), environment, SETUP_TIMEOUT, .output = OUTPUT_LOG})
            : NULL;
    return setup || step;
}
