#include "measure/profilers.h"

#include "base/decode.h"
#include "base/error.h"
#include "base/files.h"
#include "process/failure.h"
#include "profile/symbols.h"

const char *profiler_name(enum profiler which)
{
    return (const char *[]){"profile", "callgrind", "perf"}[which];
}

const char *profiler_unit(enum profiler which)
{
    return (const char *[]){"", "instructions", "s"}[which];
}

GStrv callgrind_words(const char *directory, bool with_stacks)
{
    g_autoptr(GString) place = g_string_new(directory);
    g_string_replace(place, "%", "%%", 0);
    g_autofree char *output = g_strdup_printf("--callgrind-out-file=%s/%%p", place->str);
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    g_strv_builder_add_many(words, "valgrind", "--quiet", "--tool=callgrind", "--trace-children=yes", "--vgdb=no",
                            "--demangle=no", "--compress-pos=no", "--separate-recs=1", output, NULL);
    /* A child inherits its parent's counts, and an exec loses them. A dump writes them out and starts afresh. */
    g_strv_builder_add_many(words, "--dump-before=fork", "--dump-before=fork@*", "--dump-before=vfork",
                            "--dump-before=posix_spawn*", "--dump-before=execve", NULL);
    if (with_stacks)
        g_strv_builder_add(words, "--separate-callers=24");
    return g_strv_builder_end(words);
}

static bool read_file(const char *path, bool (*read)(char *, profile *, GError **), profile *taken, GError **error)
{
    g_autoptr(decoded) content = decode_file(path, MAX_FILE_BYTES, false, error);
    return content && read(content->text->str, taken, error);
}

profile *callgrind_collect(const char *directory, GError **error)
{
    g_autoptr(GPtrArray) names = directory_list(directory, error);
    g_autoptr(profile) taken = profile_new();
    for (guint i = 0; names && i < names->len; i++) {
        g_autofree char *path = g_build_filename(directory, names->pdata[i], NULL);
        if (!read_file(path, read_callgrind, taken, error))
            return NULL;
    }
    return names && (taken->total > 0 || refuse(error, "callgrind counted nothing")) ? g_steal_pointer(&taken) : NULL;
}

static profile *collect_folded(const char *path, GError **error)
{
    g_autoptr(profile) taken = profile_new();
    bool is_read = (g_file_test(path, G_FILE_TEST_EXISTS) || refuse(error, "it did not write $PROFILE")) &&
                   read_file(path, read_folded, taken, error) &&
                   (taken->total > 0 || refuse(error, "$PROFILE holds no stacks"));
    return is_read ? g_steal_pointer(&taken) : NULL;
}

static profile *collect_samples(const char *path, double time_limit, GError **error)
{
    const char *words[] = {"perf",        "script",        "--input",        path, "--fields", "period,ip,sym,dso",
                           "--no-inline", "--no-demangle", "--max-stack=32", NULL};
    g_autoptr(process) child =
        process_run(&(struct launch){.timeout = time_limit, .output = OUTPUT_READ, .words = words});
    g_autofree char *failure = process_succeeded(child) ? NULL : failure_of_step("perf script", child);
    g_autoptr(profile) taken = profile_new();
    bool is_read = (!failure || refuse(error, "%s", failure)) && read_perf_script(child->output->str, taken, error);
    return is_read ? g_steal_pointer(&taken) : NULL;
}

static profile *run_in(const char *directory, enum profiler which, const struct build *build, struct run_order order,
                       GError **error)
{
    g_autofree char *path = g_build_filename(directory, "profile", NULL),
                    *variable = g_strconcat("PROFILE=", path, NULL);
    g_auto(GStrv) callgrind = callgrind_words(directory, true);
    const char *perf[] = {"perf",   "record", "--quiet", "--no-buildid-cache", "--event", "cpu-clock",
                          "--freq", "3000",   "-g",      "--output",           path,      "--",
                          NULL};
    const char *variables[] = {variable, NULL};
    order.wrapper = which == PROFILER_CALLGRIND ? (string_list)callgrind : which == PROFILER_PERF ? perf : NULL;
    order.command = which == PROFILER_OWN ? build->benchmark->recipe->profile : NULL;
    order.variables = which == PROFILER_OWN ? variables : NULL;
    g_autoptr(execution) run = execution_prepare(build, &order);
    execution_start(run);
    execution_finish(run);
    if (run->failure) {
        error_set(error, ERROR_INVALID, "%s", run->failure);
        return NULL;
    }
    return which == PROFILER_CALLGRIND ? callgrind_collect(directory, error)
           : which == PROFILER_PERF    ? collect_samples(path, order.time_limit, error)
                                       : collect_folded(path, error);
}

profile *profile_once(enum profiler which, const struct build *build, const char *open_names, double time_limit,
                      GError **error)
{
    const char *directory = workspace_new_place(build->side->workspace);
    struct run_order order = {OUTPUT_DISCARD, .open_names = open_names, .time_limit = time_limit};
    profile *taken = directory_create(directory, error) ? run_in(directory, which, build, order, error) : NULL;
    tree_remove(directory);
    if (taken)
        symbols_tidy(taken, build_root(build));
    return taken;
}
