#include "rehearse/validate.h"

#include <math.h>
#include <string.h>

#include "base/files.h"
#include "base/interrupt.h"
#include "base/progress.h"
#include "base/text.h"
#include "build/execute.h"
#include "environment/variables.h"
#include "process/failure.h"

enum { SHOWN_BEFORE = 30, SHOWN_BYTES = 80 };

static void free_text(void *text)
{
    g_string_free(text, TRUE);
}

static GString *read_product(const execution *run, const char *name, GError **error)
{
    const GString *stream = g_str_equal(name, "stdout")   ? run->child->output
                            : g_str_equal(name, "stderr") ? run->child->errors
                                                          : NULL;
    g_autofree char *path = variables_path(name, run->environment, run->directory);
    return stream ? g_string_new_len(stream->str, (gssize)stream->len) : file_read(path, MAX_FILE_BYTES, false, error);
}

/* NULL if it failed, and then the build has the cause. */
static execution *run_once(struct build *build, enum output_use output, string_list products)
{
    g_autoptr(execution) run = execute(build, &(struct run_order){.output = output, .products = products},
                                       (build->plain ? build->plain : build)->notes);
    return !run->failure || build_fail(build, g_steal_pointer(&run->failure)) ? g_steal_pointer(&run) : NULL;
}

/* The check runs where the command ran, and gets the command's stdout as its stdin and in the file $OUTPUT. */
static bool run_own_check(struct build *build, execution *run)
{
    g_autofree char *saved = g_build_filename(build->scratch, "stdout", NULL);
    g_autofree char *command = g_strconcat("exec <\"$OUTPUT\"\n", build->benchmark->recipe->validate, NULL);
    g_autoptr(GError) error = NULL;
    if (!file_replace(saved, run->child->output->str, run->child->output->len, &error))
        return build_fail(build, g_strdup(error->message));
    variable_set(&run->environment, "OUTPUT", saved);
    g_autoptr(process) check =
        process_run(&(struct launch){command, run->directory, run->environment, run->timeout, .output = OUTPUT_LOG});
    return process_succeeded(check) || build_fail(build, failure_of_step("wrong output: validate", check));
}

/* Returns the content of each item of same-output, or NULL if the build is not sound. */
static GPtrArray *run_and_check(struct build *build)
{
    const struct recipe *recipe = build->benchmark->recipe;
    enum output_use use = recipe->same_output || recipe->validate ? OUTPUT_KEEP : OUTPUT_DISCARD;
    g_autoptr(execution) run = build_is_sound(build) ? run_once(build, use, recipe->same_output) : NULL;
    if (!run)
        return NULL;
    g_autoptr(GPtrArray) products = g_ptr_array_new_with_free_func(free_text);
    for (string_list name = recipe->same_output; name && *name; name++) {
        g_autoptr(GError) error = NULL;
        GString *content = read_product(run, *name, &error);
        if (error) {
            build_fail(build, g_strdup_printf("output not written: %s", error->message));
            return NULL;
        }
        g_ptr_array_add(products, content);
    }
    return !recipe->validate || run_own_check(build, run) ? g_steal_pointer(&products) : NULL;
}

static char *excerpt(const GString *text, size_t start, size_t differs_at)
{
    if (differs_at == text->len && start == differs_at)
        return g_strdup("nothing more");
    size_t length = MIN(text->len - start, SHOWN_BYTES);
    const char *end = memchr(text->str + start, '\n', length);
    bool differs_in_line_end = end == text->str + differs_at;
    g_autofree char *line = g_utf8_make_valid(
        text->str + start, (gssize)(end ? (size_t)(end - text->str) - start + differs_in_line_end : length));
    return g_strdup_printf("\"%s\"", line);
}

static char *first_difference(const char *name, const GString *expected, const GString *got)
{
    size_t at = 0, line = 1, line_start = 0;
    for (; at < MIN(expected->len, got->len) && expected->str[at] == got->str[at]; at++)
        if (expected->str[at] == '\n') {
            line++;
            line_start = at + 1;
        }
    size_t start = MAX(line_start, at - MIN(at, SHOWN_BEFORE));
    g_autofree char *wanted = excerpt(expected, start, at), *found = excerpt(got, start, at);
    return g_strdup_printf("wrong output: %s differs from the base's at line %zu: expected %s, got %s", name, line,
                           wanted, found);
}

static char *digest_of_program(const struct build *build)
{
    return file_sha256(g_environ_getenv(build->environment, "BIN"), NULL);
}

static void run_sanitized(struct build *build)
{
    g_autofree char *plain = digest_of_program(build->plain), *instrumented = digest_of_program(build);
    if (plain && g_strcmp0(plain, instrumented) == 0) {
        remark(build->plain->notes, "not checked with the %s sanitizer: the build does not use $CFLAGS",
               build->sanitizer);
        return;
    }
    execution *run = run_once(build, OUTPUT_DISCARD, NULL);
    g_clear_pointer(&run, execution_free);
}

static void validate_candidate(struct build *build, const GPtrArray *expected)
{
    g_autoptr(GPtrArray) got = run_and_check(build);
    for (guint i = 0; expected && got && i < got->len; i++)
        if (!g_string_equal(expected->pdata[i], got->pdata[i]))
            build_fail(build,
                       first_difference(build->benchmark->recipe->same_output[i], expected->pdata[i], got->pdata[i]));
    for (guint i = 0; i < build->sanitized->len && build_is_sound(build); i++)
        run_sanitized(build->sanitized->pdata[i]);
}

void validate_sides(built_side *const *all, size_t count, bool nothing_follows)
{
    const struct workspace *workspace = all[BASE]->workspace;
    for (guint i = 0; i < workspace->benchmarks->len && !interrupted(); i++) {
        const struct recipe *recipe = workspace_benchmark(workspace, i)->recipe;
        if (recipe->harness || (!nothing_follows && !recipe->same_output && !recipe->validate && !recipe->sanitizers))
            continue;
        progress_update((double)i / workspace->benchmarks->len, NAN, "validating %u of %u", i + 1,
                        workspace->benchmarks->len);
        g_autoptr(GPtrArray) expected = run_and_check(side_build(all[BASE], i));
        for (size_t side = CANDIDATE; side < count; side++)
            validate_candidate(side_build(all[side], i), expected);
        for (size_t side = 0; nothing_follows && !interrupted() && side < count; side++)
            if (build_is_sound(side_build(all[side], i)))
                build_add_count(side_build(all[side], i), METRIC_FAILED_CHECKS, "", 0);
    }
    progress_end();
}
