#include "process/failure.h"

#include <signal.h>
#include <string.h>
#include <sys/wait.h>

#include "base/text.h"

enum { TAIL_BYTES = 400, SHELL_SIGNAL_BASE = 128 };

/* It starts with a place in the program; Go's panics say "runtime error" too. */
#define UBSAN_REPORT "(:\\d+:\\d+|\\.[a-z]+:\\d+|<unknown>|\\+0x\\w+\\)): runtime error: "

/* LeakSanitizer's summary also names AddressSanitizer, so it comes first. */
static const struct {
    const char *pattern, *words;
} findings[] = {
    {"ERROR: LeakSanitizer", "memory leak"},         {"ERROR: AddressSanitizer", "memory error"},
    {"WARNING: MemorySanitizer", "memory error"},    {"ThreadSanitizer: data race", "data race"},
    {"WARNING: ThreadSanitizer", "threading error"}, {UBSAN_REPORT, "undefined behaviour"},
};

static const char *find_in(const GString *text, const char *pattern)
{
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    int start;
    g_regex_match_full(regex, text->str, (gssize)text->len, 0, 0, &match, NULL);
    return g_match_info_matches(match) && g_match_info_fetch_pos(match, 0, &start, NULL) ? text->str + start : NULL;
}

char *sanitizer_finding(const process *child)
{
    for (size_t i = 0; i < G_N_ELEMENTS(findings); i++) {
        const char *line = find_in(child->errors, findings[i].pattern);
        if (!line)
            continue;
        while (line > child->errors->str && line[-1] != '\n')
            line--;
        const char *summary = find_in(child->errors, "SUMMARY: ");
        line = summary ? summary + strlen("SUMMARY: ") : line;
        g_autofree char *detail = g_utf8_make_valid(line, (gssize)MIN(strcspn(line, "\n"), TAIL_BYTES));
        return g_strdup_printf("%s: %s", findings[i].words, detail);
    }
    return NULL;
}

bool has_sanitizer_report(const process *child)
{
    g_autofree char *finding = sanitizer_finding(child);
    return finding != NULL;
}

static const char *signal_words(int number)
{
    switch (number) {
    case SIGSEGV:
        return "segmentation fault";
    case SIGILL:
        return "illegal instruction";
    case SIGABRT:
        return "aborted";
    case SIGBUS:
        return "bus error";
    case SIGFPE:
        return "arithmetic fault";
    case SIGKILL:
        return "killed, perhaps for lack of memory";
    default:
        return NULL;
    }
}

static char *ending_words(const process *child)
{
    int status = child->measured.wait_status;
    if (child->ending == TIMED_OUT)
        return g_strdup_printf("timed out after %g s", child->timeout);
    if (child->ending == TOO_MUCH_OUTPUT)
        return g_strdup_printf("wrote more than the limit of %zu MiB", MAX_KEPT_OUTPUT / MIB);
    if (child->ending == INTERRUPTED)
        return g_strdup("interrupted");
    if (WIFSIGNALED(status))
        return signal_words(WTERMSIG(status))
                   ? g_strdup(signal_words(WTERMSIG(status)))
                   : g_strdup_printf("killed by signal %d (%s)", WTERMSIG(status), g_strsignal(WTERMSIG(status)));
    /* That is how a shell passes on its child's signal. */
    const char *words = signal_words(WEXITSTATUS(status) - SHELL_SIGNAL_BASE);
    return words ? g_strdup_printf("%s (exit status %d)", words, WEXITSTATUS(status))
                 : g_strdup_printf("exit status %d", WEXITSTATUS(status));
}

/* On one line, after a colon; "" if it wrote nothing. Go's harness explains its failures on stdout. */
static char *tail_of(const process *child)
{
    const GString *text = child->errors->len || !child->output ? child->errors : child->output;
    size_t start = text->len - MIN(text->len, TAIL_BYTES);
    const char *line_end = start ? memchr(text->str + start, '\n', TAIL_BYTES / 2) : NULL;
    if (line_end)
        start = (size_t)(line_end - text->str) + 1;
    g_autofree char *valid = g_utf8_make_valid(text->str + start, (gssize)(text->len - start));
    g_autoptr(GRegex) line_breaks = g_regex_new("\\s*\\n", 0, 0, NULL);
    g_autofree char *joined = g_regex_replace_literal(line_breaks, g_strstrip(valid), -1, 0, LINE_BREAK, 0, NULL);
    return g_strconcat(strstr(joined, LINE_BREAK) ? ":" LINE_BREAK
                       : *joined                  ? ": "
                                                  : "",
                       *joined && start ? "…" : "", joined, NULL);
}

char *failure_of(const process *child)
{
    char *finding = child->ending == ENDED ? sanitizer_finding(child) : NULL;
    if (finding)
        return finding;
    g_autofree char *words = ending_words(child), *tail = tail_of(child);
    return g_strconcat(words, tail, NULL);
}

char *failure_of_step(const char *step, const process *child)
{
    g_autofree char *words = ending_words(child), *tail = tail_of(child);
    const char *path = child->log && child->ending != INTERRUPTED ? transcript_keep(child->log) : NULL;
    g_autofree char *log = path ? g_strdup_printf(" (the whole log is in %s)", path) : g_strdup("");
    return child->ending == TIMED_OUT ? g_strdup_printf("%s %s%s%s", step, words, tail, log)
                                      : g_strdup_printf("%s failed (%s)%s%s", step, words, tail, log);
}
