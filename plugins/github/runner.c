#include "github/runner.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/files.h"
#include "base/limits.h"
#include "base/text.h"

/* Past this the runner discards the whole summary, and past ten of a level it drops annotations. */
#define MAX_SUMMARY_BYTES MIB
enum { MOST_ANNOTATIONS = 10, LONGEST_TITLE = 200, LONGEST_MESSAGE = 1000 };

static bool append_to(const struct benchgate_host *host, const char *variable, const GString *text)
{
    const char *path = g_getenv(variable);
    if (!text_is_set(path))
        return true;
    int descriptor = open(path, O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0666);
    bool written = descriptor >= 0 && write_all(descriptor, text->str, text->len);
    g_autofree char *cause =
        written ? NULL : g_strdup_printf("%s (%s): cannot write: %s", path, variable, g_strerror(errno));
    if (descriptor >= 0)
        close(descriptor);
    return written || host->fail(host, cause);
}

size_t runner_summary_room(void)
{
    struct stat status;
    const char *path = g_getenv("GITHUB_STEP_SUMMARY");
    size_t used = path && stat(path, &status) == 0 ? (size_t)status.st_size : 0;
    return MAX_SUMMARY_BYTES - MIN(MAX_SUMMARY_BYTES, used + 2);
}

bool runner_write_summary(const struct benchgate_host *host, GString *markdown)
{
    g_autoptr(GString) text = markdown;
    if (text->len <= runner_summary_room())
        return append_to(host, "GITHUB_STEP_SUMMARY", g_string_append_c(g_string_prepend_c(text, '\n'), '\n'));
    host->warn(host, "the step's summary is full, so the report was not added to it");
    return true;
}

bool runner_write_outputs(const struct benchgate_host *host, const struct benchgate_comparison *report)
{
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "passed=%s\nregressions=%zu\n", report->passed ? "true" : "false", report->regression_count);
    return append_to(host, "GITHUB_OUTPUT", text);
}

static GString *escaped(const char *text, size_t limit)
{
    g_autofree char *one_line = text_for_log(text);
    GString *out = g_string_new(text_shorten(one_line, limit));
    g_string_replace(out, "%", "%25", 0);
    return out;
}

/* `counts` holds the errors and the warnings so far. */
static void annotate(const struct benchgate_host *host, bool is_error, const char *title, const char *message,
                     unsigned counts[2])
{
    if (counts[is_error]++ >= MOST_ANNOTATIONS)
        return;
    g_autoptr(GString) property = escaped(title, LONGEST_TITLE), data = escaped(message, LONGEST_MESSAGE);
    g_string_replace(property, ":", "%3A", 0);
    g_string_replace(property, ",", "%2C", 0);
    g_autofree char *line =
        g_strdup_printf("::%s title=%s::%s", is_error ? "error" : "warning", property->str, data->str);
    host->log_command(host, line);
}

void runner_annotate(const struct benchgate_host *host, const struct benchgate_comparison *report)
{
    unsigned counts[2] = {0};
    for (size_t i = 0; i < report->problems.count; i++)
        annotate(host, report->problems_fail_gate, "Benchmark problem", report->problems.items[i], counts);
    for (size_t i = 0; i < report->row_count && report->ranked[i]->section <= BENCHGATE_SECTION_SUSPECTS; i++) {
        const struct benchgate_row *row = report->ranked[i];
        g_autofree char *title = subject_text(&row->subject), *message = row_sentence(row);
        annotate(host, row->fails_gate, title, message, counts);
    }
}
