#include <gsl/gsl_errno.h>
#include <malloc.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

#include "base/error.h"
#include "base/files.h"
#include "base/json.h"
#include "base/limits.h"
#include "base/log.h"
#include "base/text.h"
#include "cli/commands.h"
#include "cli/verdict.h"
#include "output/outputs.h"
#include "output/sink.h"

static const struct command *const commands[] = {&command_init,           &command_compare,        &command_run,
                                                 &command_bisect,         &command_calibrate,      &command_history_add,
                                                 &command_history_import, &command_history_report, &command_inspect,
                                                 &command_plugins};

static GString *usage(void)
{
    GString *text = g_string_new("benchgate tells a real benchmark regression from noise.\n\n"
                                 "Usage: benchgate COMMAND [OPTION...] [ARGUMENT...]\n\n");
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
        g_string_append_printf(text, "  %-16s%s\n", commands[i]->name, commands[i]->summary);
    return g_string_append(text,
                           "\nExamples:\n  benchgate run\n  benchgate compare before.txt after.txt\n\n"
                           "benchgate COMMAND --help lists a command's options.\n"
                           "Exit status: 0 passed, 1 the gate failed, 2 it could not judge or write an output.\n");
}

/* A command's name can be two words, as in "history add". Returns how many of `words` it takes, or 0. */
static size_t words_of_name(const struct command *command, char **words)
{
    g_autofree char *two = words[1] ? g_strjoin(" ", words[0], words[1], NULL) : NULL;
    return g_str_equal(command->name, words[0]) ? 1 : g_strcmp0(command->name, two) == 0 ? 2 : 0;
}

static bool gives_a_verdict(const arguments *given)
{
    const struct command *command = arguments_command(given);
    return command == &command_compare || (command == &command_run && !argument(given, "list"));
}

/* The error is logged last, where the reader of a log looks for it. */
static int execute(arguments *given, GError **error)
{
    int status = arguments_command(given)->run(given, error);
    if (*error && gives_a_verdict(given))
        deliver_error(given, *error);
    return status;
}

static int dispatch(char **words, GError **error)
{
    for (size_t i = 0; words[0] && i < G_N_ELEMENTS(commands); i++) {
        size_t taken = words_of_name(commands[i], words);
        if (!taken)
            continue;
        g_autoptr(arguments) given = arguments_parse(commands[i], words + taken - 1, error);
        return given ? execute(given, error) : EXIT_CANNOT_JUDGE;
    }
    g_autoptr(GString) text = usage();
    if (!words[0]) {
        write_all(STDERR_FILENO, text->str, text->len);
        return EXIT_CANNOT_JUDGE;
    }
    if (text_is_one_of(words[0], "--version version"))
        g_string_assign(text, "benchgate " BENCHGATE_VERSION "\n");
    else if (!text_is_one_of(words[0], "help --help -h") && !(words[1] && text_is_one_of(words[1], "--help -h")))
        error_set(error, ERROR_INVALID, "\"%s\" %s; see benchgate --help", words[0],
                  g_str_equal(words[0], "history") ? "needs add, import or report after it" : "is not a command");
    return !*error && write_stdout(text, error) ? EXIT_PASSED : EXIT_CANNOT_JUDGE;
}

/* GLib aborts when memory runs out, as under ulimit -v. That is "could not judge", not a crash. */
static void exit_on_fatal_error(G_GNUC_UNUSED const char *domain, G_GNUC_UNUSED GLogLevelFlags level,
                                const char *message, G_GNUC_UNUSED void *unused)
{
    const char *text = strstr(message, "alloc")
                           ? "benchgate: out of memory: the input is too large for this process's limit\n"
                           : message;
    write_all(STDERR_FILENO, text, strlen(text));
    _exit(EXIT_CANNOT_JUDGE);
}

static void print_as_it_is(const char *text)
{
    write_all(STDOUT_FILENO, text, strlen(text));
}

int main(G_GNUC_UNUSED int argc, char **argv)
{
    /* A closed pipe or a file size limit must come back as a write error. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
#ifdef M_TOP_PAD
    mallopt(M_TOP_PAD, 8 * MIB); /* else glibc grows a thread's heap with one system call for each page */
    mallopt(M_MXFAST, 0);        /* else it sorts through a freed JSON document a second time */
#endif
    gsl_set_error_handler_off();
    json_set_alloc_funcs(g_malloc, g_free);
    json_object_seed(0); /* before any thread starts */
    g_log_set_handler("GLib", G_LOG_LEVEL_ERROR | G_LOG_FLAG_FATAL | G_LOG_FLAG_RECURSION, exit_on_fatal_error, NULL);
    g_set_print_handler(print_as_it_is);

    g_autoptr(GError) error = NULL;
    int status = dispatch(argv + 1, &error);
    if (!error)
        return status;
    log_line("%s", error->message);
    return EXIT_CANNOT_JUDGE;
}
