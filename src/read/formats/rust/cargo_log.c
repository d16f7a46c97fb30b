#include "read/formats/rust/cargo_log.h"

bool cargo_starts_program(const char *line)
{
    return text_after(line, "Running ") && strstr(line, "deps");
}

const char *cargo_target_of(const char *line)
{
    g_autoptr(GRegex) pattern = g_regex_new("^(?:(.*) \\()?.*deps[/\\\\](.+)-[0-9a-f]+(\\.exe)?\\)?$", 0, 0, NULL);
    g_autofree char *target = g_regex_replace(pattern, line + strlen("Running "), -1, 0, "\\1\t\\2", 0, NULL);
    return text_intern(target);
}

struct cargo_log cargo_log_start(results *file)
{
    return (struct cargo_log){results_new(), file, programs_new(), NULL, false};
}

void cargo_log_clear(struct cargo_log *log)
{
    results_free(log->process);
    programs_free(log->seen);
}

bool cargo_log_end_process(struct cargo_log *log, GError **error)
{
    g_autoptr(results) ended = log->process;
    log->process = results_new();
    log->panicked = NULL;
    return programs_absorb(log->seen, log->file, ended, error);
}

const char *cargo_death_in(const char *line)
{
    const char *thread = strstr(line, "thread 'main' ");
    if (thread && (strstr(thread, " panicked at ") || strstr(thread, " has overflowed its stack")))
        return thread;
    const char *failure = strstr(line, "error: bench failed");
    return failure ? failure : text_after(line, "error: could not compile") ? line : NULL;
}

void cargo_log_death(struct cargo_log *log, const char *death, struct series *running)
{
    if (running)
        series_mark(running, SERIES_FAILED, death);
    else if (!log->has_failure || !text_after(death, "error: bench failed"))
        remark(log->file->problems, "cargo: %s", death);
    log->panicked = g_str_has_suffix(death, ":") ? running : NULL;
    log->has_failure = !text_after(death, "error: bench failed");
}

bool cargo_log_take_cause(struct cargo_log *log, char *line)
{
    if (!log->panicked || !*line)
        return false;
    log->panicked->status = SERIES_MEASURED; /* or the first cause would stand */
    series_mark(g_steal_pointer(&log->panicked), SERIES_FAILED, line);
    return true;
}

bool cargo_read_other_harnesses(const struct format *own, const struct input *in, results *out, GError **error)
{
    const struct format *harnesses[] = {&format_criterion_text, &format_divan, &format_gungraun, &format_libtest};
    bool read = true;
    for (size_t i = 0; read && !in->options->format && i < G_N_ELEMENTS(harnesses); i++) {
        if (harnesses[i] == own || !harnesses[i]->claims_text(in->content->text->str))
            continue;
        struct read_options options = *in->options;
        options.format = harnesses[i]->name;
        g_autoptr(GString) text = g_string_new(in->content->text->str);
        struct input copy = {in->path, in->stem, &(decoded){text, in->content->bad_line}, &options, in->took_unit};
        g_autoptr(results) found = results_new();
        read = harnesses[i]->read_text(&copy, found, error) && results_absorb(out, found, error);
        remark(out->formats, "%s", harnesses[i]->name);
    }
    return read;
}
