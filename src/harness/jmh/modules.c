#include "harness/jmh/modules.h"

#include <glib/gstdio.h>
#include <string.h>

#include "base/error.h"
#include "base/files.h"
#include "base/limits.h"
#include "base/text.h"
#include "harness/jmh/tools.h"

static const char *report_path(struct site *site)
{
    return arena_printf(site->memory, "%s/report", site->work);
}

const char *jmh_ask_for_report(struct site *site)
{
    g_remove(report_path(site));
    return arena_printf(site->memory, "-Dbenchgate.report=%s", report_path(site));
}

GPtrArray *jmh_read_report(struct site *site, const char *kind)
{
    GPtrArray *lines = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);
    g_autoptr(GString) report = file_read(report_path(site), MAX_FILE_BYTES, true, NULL);
    g_autofree char *prefix = g_strconcat(kind, "\t/", NULL);
    char *cursor = report ? report->str : NULL;
    for (const char *line; report && (line = text_next_line(&cursor));)
        if (text_after(line, prefix))
            g_ptr_array_add(lines, g_strsplit(strchr(line, '\t') + 1, "\t", -1));
    return lines;
}

void jmh_add_modules(struct site *site, const char *kind)
{
    g_autoptr(GPtrArray) lines = jmh_read_report(site, kind);
    g_autofree char *root = realpath(site->directory, NULL);
    for (guint i = 0; root && i < lines->len; i++) {
        const char *directory = *(GStrv)lines->pdata[i], *below = text_after(directory, root);
        if (!below || (*below && *below != '/'))
            continue;
        const char *name = *below ? below + 1 : ".";
        if (site_wants(site, name))
            site_add_program(site, name, directory);
    }
}

/* A row's id is the rest of its line. A module that only depends on JMH is no program. */
static bool add_rows(struct site *site, const struct step_outcome *outcome, void *subject, G_GNUC_UNUSED GError **error)
{
    struct program *program = subject;
    program->failure = arena_copy(site->memory, outcome->failure);
    char *cursor = outcome->output;
    for (const char *line; (line = text_next_line(&cursor));) {
        g_auto(GStrv) fields = g_strsplit(line, "\t", 3);
        if (g_strv_length(fields) != 3 || !g_str_equal(fields[0], "row"))
            continue;
        g_autofree char *name = g_uri_unescape_string(fields[1], NULL);
        if (name)
            site_add_row(site, program, name, fields[2]);
    }
    if (!program->failure && program->rows->len == 0) {
        g_ptr_array_remove(site->programs, program);
        g_ptr_array_unref(program->rows);
    }
    return true;
}

static bool list_rows(struct site *site, const struct step_outcome *outcome, void *subject, GError **error)
{
    struct program *program = subject;
    const struct jmh_module *module = program->detail;
    if (outcome->failure) {
        error_set(
            error, ERROR_TOOLCHAIN,
            "the JMH or the JDK of %s is not understood; use JMH 1.21 or later, on a JDK with Flight Recorder. %s",
            program->name, outcome->failure);
        return false;
    }
    const char *java = arena_printf(site->memory, "%s/bin/java", module->java_home);
    string_list words = words_join(
        site->memory, WORDS(java, "-cp", module->class_path, "benchgate.JmhList", module->work, module->own_classes),
        module->options);
    site_queue(site,
               (struct step){
                   "listing the benchmarks", {words, .directory = program->path}, add_rows, program, .may_fail = true});
    return true;
}

/* The build's options have the form -FLAG=VALUE. JMH refuses a flag that is given twice, so the user's replaces it. */
static bool is_replaced(const char *option, string_list flags)
{
    g_autofree char *flag = g_strndup(option, strcspn(option, "=")), *joined = g_strconcat(flag, "=", NULL);
    for (; *option == '-' && flags && *flags; flags++)
        if (g_str_equal(*flags, flag) || text_after(*flags, joined))
            return true;
    return false;
}

static bool compile_runner(struct site *site, struct program *program, char **built, GError **error)
{
    g_autofree char *escaped = g_uri_escape_string(program->name, NULL, false);
    struct jmh_module *module = arena_array(site->memory, struct jmh_module, 1);
    module->java_home = arena_copy(site->memory, built[1]);
    module->own_classes = arena_copy(site->memory, built[2]);
    module->work = arena_printf(site->memory, "%s/%s.classes", site->work, escaped);
    module->class_path = arena_printf(site->memory, "%s:%s", built[3], module->work);
    for (char **option = built + 4; *option; option++)
        if (!is_replaced(*option, site->recipe->flags))
            module->options = words_join(site->memory, module->options, WORDS(*option));
    module->options = words_join(site->memory, module->options, site->recipe->flags);
    program->detail = module;

    string_list words = jmh_javac(
        site, module->java_home, built[3], module->work,
        WORDS("JmhJvm.java", "JmhList.java", "JmhMeasurement.java", "JmhRecording.java", "JmhRow.java", "JmhRun.java"),
        error);
    if (words)
        site_queue(site, (struct step){"javac", {.words = words}, list_rows, program, .may_fail = true});
    return words != NULL;
}

static char **line_about(const GPtrArray *lines, const struct program *program, guint least_fields)
{
    for (guint i = 0; i < lines->len; i++)
        if (g_str_equal(*(GStrv)lines->pdata[i], program->path) && g_strv_length(lines->pdata[i]) >= least_fields)
            return lines->pdata[i];
    return NULL;
}

bool jmh_list_built_modules(struct site *site, const struct step_outcome *outcome, G_GNUC_UNUSED void *unused,
                            GError **error)
{
    if (outcome->failure && site->programs->len == 0)
        return refuse(error, "%s", outcome->failure);
    g_autoptr(GPtrArray) built = jmh_read_report(site, "built"), installed = jmh_read_report(site, "installed");
    for (guint i = 0; i < site->programs->len; i++) {
        struct program *program = site->programs->pdata[i];
        char **description = line_about(built, program, 4), **copy = line_about(installed, program, 2);
        if (copy)
            program->failure = arena_printf(site->memory,
                                            "it would run %s from a repository, and not this checkout's code; make it "
                                            "depend on that module as the checkout has it",
                                            copy[1]);
        else if (!description)
            program->failure = arena_copy(site->memory, outcome->failure ? outcome->failure : "the build left it out");
        else if (!compile_runner(site, program, description, error))
            return false;
    }
    return true;
}
