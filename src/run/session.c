#include "run/session.h"

#include "base/files.h"
#include "base/text.h"
#include "run/interrupt.h"
#include "run/process.h"
#include "run/variables.h"

session *session_new(const suite *plan, const struct read_options *reading, GError **error)
{
    interrupt_catch();
    char *scratch = process_prepare(error) ? g_dir_make_tmp("benchgate-XXXXXX", error) : NULL;
    if (!scratch)
        return NULL;
    session *work = g_new(session, 1);
    *work = (session){plan,
                      reading,
                      .id = g_uuid_string_random(),
                      .scratch = scratch,
                      .memory = arena_new(),
                      .benchmarks = g_ptr_array_new_with_free_func((GDestroyNotify)benchmark_free)};
    work->roots[BASE] = work->roots[CANDIDATE] = arena_adopt(work->memory, g_get_current_dir());
    return work;
}

void session_free(session *work)
{
    tree_remove(work->scratch);
    g_ptr_array_unref(work->benchmarks);
    arena_free(work->memory);
    g_free(work->scratch);
    g_free(work->id);
    g_free(work);
}

static void stage_clear(struct stage *stage)
{
    g_strfreev(stage->environment);
    g_free(stage->scratch);
    g_free(stage->cause);
    g_clear_pointer(&stage->measured, results_free);
}

static void stage_free(void *stage)
{
    stage_clear(stage);
    g_free(stage);
}

struct benchmark *benchmark_new(session *work, const struct recipe *recipe, const char *name)
{
    struct benchmark *benchmark = g_new(struct benchmark, 1);
    *benchmark = (struct benchmark){work, recipe, arena_adopt(work->memory, g_utf8_make_valid(name, -1)),
                                    .sanitized = g_ptr_array_new_with_free_func(stage_free),
                                    .notes = g_ptr_array_new_with_free_func(g_free)};
    return benchmark;
}

void benchmark_free(struct benchmark *benchmark)
{
    stage_clear(&benchmark->stages[BASE]);
    stage_clear(&benchmark->stages[CANDIDATE]);
    g_ptr_array_unref(benchmark->sanitized);
    g_ptr_array_unref(benchmark->notes);
    g_clear_pointer(&benchmark->open_names, g_hash_table_unref);
    g_free(benchmark->open_pattern);
    g_free(benchmark);
}

struct benchmark *session_benchmark(const session *work, size_t index)
{
    return work->benchmarks->pdata[index];
}

GStrv session_environment(const session *work, enum side side, bool bare)
{
    GStrv environment = bare ? g_new0(char *, 1) : environment_without_tokens();
    variable_set(&environment, "PATH", g_getenv("PATH"));
    variable_set(&environment, "CC", text_is_set(g_getenv("CC")) ? g_getenv("CC") : "cc");
    variable_set(&environment, "CFLAGS", g_getenv("CFLAGS") ? g_getenv("CFLAGS") : "");
    variable_set(&environment, "ROOT", work->roots[side]);
    variable_set(&environment, "SIDE", side_name(side));
    variables_assign(&environment, work->plan->side_variables[side]);
    return environment;
}

const char *stage_root(const struct stage *stage)
{
    return stage->benchmark->session->roots[stage->side];
}

GStrv stage_environment(const struct stage *stage, bool bare)
{
    const struct benchmark *benchmark = stage->benchmark;
    GStrv environment = session_environment(benchmark->session, stage->side, bare);
    const char *home = benchmark->data_directory ? benchmark->data_directory : stage_root(stage);
    g_autofree char *program = g_build_filename(stage->scratch, "bin", NULL);
    g_autofree char *input = benchmark->input ? g_canonicalize_filename(benchmark->input, home) : NULL;
    variable_set(&environment, "BIN", program);
    variable_set(&environment, "IN", input);
    variable_set(&environment, "D", benchmark->data_directory);
    variables_assign(&environment, benchmark->recipe->env);
    if (stage->sanitizer) {
        g_autofree char *flags =
            g_strdup_printf("CFLAGS=$CFLAGS -g -fsanitize=%s -fno-sanitize-recover=all", stage->sanitizer);
        variables_assign(&environment, (const char *[]){flags, NULL});
    }
    return environment;
}

void stage_init(struct stage *stage, struct benchmark *benchmark, enum side side, const char *sanitizer)
{
    /* Both sides' paths have one length: the size of the environment moves the stack, and with it the timings. */
    char *scratch = g_strdup_printf("%s/%06u", benchmark->session->scratch, benchmark->session->stage_count++);
    *stage = (struct stage){benchmark, side, sanitizer, .scratch = scratch, .measured = results_new()};
    stage->environment = stage_environment(stage, false);
    g_autoptr(GError) error = NULL;
    if (!directory_create(scratch, &error))
        stage_fail(stage, g_strdup(error->message));
}

bool stage_is_sound(const struct stage *stage)
{
    return stage->status == SERIES_MEASURED;
}

bool stage_fail(struct stage *stage, char *cause)
{
    g_autofree char *owned = cause;
    if (!stage_is_sound(stage) || interrupted())
        return false;
    stage->status = SERIES_FAILED;
    stage->cause = g_utf8_make_valid(owned, -1);
    if (stage->sanitizer)
        stage_fail(&stage->benchmark->stages[CANDIDATE],
                   g_strdup_printf("%s (under the %s sanitizer)", cause, stage->sanitizer));
    return false;
}

void stage_skip(struct stage *stage, const char *cause)
{
    stage->status = SERIES_SKIPPED;
    text_replace(&stage->cause, cause);
}
