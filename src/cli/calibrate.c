#include "base/files.h"
#include "base/interrupt.h"
#include "base/log.h"
#include "base/text.h"
#include "calibrate/file.h"
#include "calibrate/repeat.h"
#include "cli/commands.h"
#include "cli/run_options.h"
#include "cli/setup.h"
#include "measure/budget.h"
#include "process/process.h"
#include "read/side.h"
#include "report/calibration.h"

#define ONE_MACHINE                                                                                                    \
    "These jobs ran one after another on one machine, which cannot show the noise between machines. For a stored "     \
    "baseline, calibrate on the results of separate CI jobs."

static bool read_jobs(const arguments *given, const setup *loaded, GPtrArray *jobs, GError **error)
{
    const char *const *paths = arguments_operands(given), *save = argument(given, "save");
    size_t count = arguments_operand_count(given);
    if (count < FEWEST_JOBS)
        return refuse(error,
                      "calibrate needs the results of at least %d jobs, each a file or a directory, but got %zu; %d or "
                      "more are better",
                      FEWEST_JOBS, count, FEWEST_JOBS_TO_TRUST);
    for (size_t i = 0; i < count; i++) {
        if (save && same_file(save, paths[i]))
            return refuse(error, "%s: is an input, and would be overwritten; save the calibration elsewhere", save);
        for (size_t j = 0; j < i; j++)
            if (same_file(paths[i], paths[j]))
                return refuse(error, "%s: is given twice, which would hide noise", paths[i]);
        results *job = read_side(paths[i], &loaded->reading, error);
        if (!job)
            return false;
        g_ptr_array_add(jobs, job);
    }
    return true;
}

static bool make_jobs(const arguments *given, const setup *loaded, GPtrArray *jobs, GError **error)
{
    struct run_options options;
    if (arguments_operand_count(given) > 0 || text_is_blank(argument(given, "command")))
        return refuse(error, "give the results of jobs, or one --command in quotes, but not both");
    g_autoptr(GPtrArray) no_sections = g_ptr_array_new();
    g_autoptr(suite) stated = suite_from_sections(no_sections, error);
    suite_use_command(stated, argument(given, "command"), argument(given, "read"));
    g_autoptr(owned_workspace) workspace = run_options_read(given, &options, error) && process_prepare(error)
                                               ? workspace_new(stated, options.timeout, options.jobs, error)
                                               : NULL;
    return workspace && repeat_as_jobs(workspace, &loaded->reading,
                                       options.schedule.is_elastic ? LONGEST_ELASTIC_BUDGET : options.schedule.budget,
                                       FEWEST_JOBS, jobs, error);
}

static void append_word(GString *line, const char *word)
{
    bool is_plain = g_regex_match_simple("^[\\w./%:,+@-]+$", word, G_REGEX_DOLLAR_ENDONLY | G_REGEX_RAW, 0);
    g_autofree char *quoted = g_shell_quote(word);
    g_string_append_printf(line, " %s", is_plain ? word : quoted);
}

/* The user's command with --save, and without the flags that only concern the report. */
static char *save_command(const arguments *given)
{
    GString *line = g_string_new("benchgate calibrate");
    for (const char *const *job = arguments_operands(given); *job; job++) {
        g_autofree char *path = g_strconcat(**job == '-' ? "./" : "", *job, NULL);
        append_word(line, path);
    }
    for (const struct flag *flag = flags; flag < flags + flag_count; flag++) {
        if (!argument_is_flag(given, flag->name) || flag->groups & FLAGS_OUTPUT ||
            text_is_one_of(flag->name, "save fail-if-noisy"))
            continue;
        g_string_append_printf(line, " --%s", flag->name);
        if (flag->value)
            append_word(line, argument(given, flag->name));
    }
    g_string_append(line, " --save");
    append_word(line, argument(given, "save") ? argument(given, "save") : USUAL_NOISE_FILE);
    return g_string_free(line, FALSE);
}

static int calibrate(arguments *given, GError **error)
{
    const char *save = argument(given, "save"), *warning = argument(given, "command") ? ONE_MACHINE : NULL;
    g_autoptr(setup) loaded = setup_load(given, error);
    g_autoptr(outputs) destinations = loaded ? setup_outputs(given, REPORT_CALIBRATION, error) : NULL;
    g_autoptr(GPtrArray) jobs = g_ptr_array_new_with_free_func((GDestroyNotify)results_free);
    if (!destinations || (save && !file_check_replaceable(save, error)) ||
        !(argument(given, "command") ? make_jobs : read_jobs)(given, loaded, jobs, error))
        return EXIT_CANNOT_JUDGE;
    g_autoptr(study) all = study_new(jobs, loaded->settings, error);
    if (!all)
        return EXIT_CANNOT_JUDGE;

    g_autoptr(arena) memory = arena_new();
    g_autofree char *command = save_command(given);
    struct calibration_request request = {argument(given, "fail-if-noisy") != NULL, save != NULL, warning, command};
    int status = outputs_send(destinations, calibration_report(memory, all, &request));
    g_autoptr(noise_book) book = study_noise_book(all);
    if (save && noise_file_save(book, save, error))
        log_line("saved %s; commit it, and name it in benchgate.ini under [gate] as noise = FILE", save);
    return interrupted() ? EXIT_CANNOT_JUDGE : status;
}

const struct command command_calibrate = {
    .name = "calibrate",
    .operands = "JOB... | --command COMMAND",
    .summary = "Learn a runner's noise from several jobs that ran the same code.",
    .details =
        "Each JOB is one CI job's results: a file, a directory tree or a quoted glob. The jobs should differ from\n"
        "each other as a base and a candidate will.\n\n"
        "Example:\n  benchgate calibrate jobs/* --save benchgate-noise.json\n",
    .flag_groups = FLAGS_CALIBRATE | FLAGS_POLICY | FLAGS_INPUT | FLAGS_OUTPUT | FLAGS_CONFIG,
    .run = calibrate,
};
