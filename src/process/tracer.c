/* benchgate-trace LOG COMMAND...: runs the command, records its footprint in LOG, and ends as the command did.
 *
 * A seccomp filter stops the command only at the calls that matter. That needs no privilege, and sees static programs.
 */
#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ptrace.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "process/launch_proc.h"
#include "process/trace_calls.h"
#include "process/trace_links.h"
#include "process/trace_paths.h"

enum { CANNOT_RUN = 127, SHELL_SIGNAL_BASE = 128 };
/* The kernel's ptrace_syscall_info, which the headers of glibc 2.28 do not have. */
enum { GET_SYSCALL_INFO = 0x420e };
struct seccomp_stop {
    uint32_t kind, architecture;
    uint64_t instruction, stack, number, arguments[6];
    uint32_t filter_data;
};

#define OPTIONS                                                                                                        \
    (PTRACE_O_TRACESECCOMP | PTRACE_O_TRACEFORK | PTRACE_O_TRACEVFORK | PTRACE_O_TRACECLONE | PTRACE_O_TRACEEXEC |     \
     PTRACE_O_EXITKILL)

static G_NORETURN void become_command(char **words)
{
    execvp(words[0], words);
    fprintf(stderr, "cannot run %s: %s\n", words[0], strerror(errno));
    _exit(CANNOT_RUN);
}

/* The child waits until it is traced, since its filter would make every call fail without a tracer. */
static pid_t start_traced(char **words)
{
    int go[2];
    pid_t child = pipe2(go, O_CLOEXEC) == 0 ? fork() : -1;
    if (child == 0) {
        close(go[1]);
        if (read(go[0], &(char){0}, 1) != 1 || !trace_calls_install())
            _exit(CANNOT_RUN);
        become_command(words);
    }
    if (child < 0)
        return -1;
    bool is_traced = ptrace(PTRACE_SEIZE, child, 0, OPTIONS) == 0 && write(go[1], "", 1) == 1;
    close(go[0]);
    close(go[1]);
    if (!is_traced)
        waitpid(child, NULL, 0);
    return is_traced ? child : -1;
}

/* Returns false if the kernel does not say which call it is. */
static bool record_call(pid_t process)
{
    struct seccomp_stop call;
    if (syscall(SYS_ptrace, GET_SYSCALL_INFO, process, sizeof call, &call) <= 0)
        return errno == ESRCH;
    trace_calls_record(process, call.filter_data, call.arguments);
    return true;
}

static void handle_stop(pid_t process, int status)
{
    static unsigned process_count;
    int event = status >> 16, signal_number = WSTOPSIG(status);
    if (event == PTRACE_EVENT_STOP && signal_number != SIGTRAP) { /* job control has stopped it */
        ptrace(PTRACE_LISTEN, process, 0, 0);
        return;
    }
    if (event == PTRACE_EVENT_SECCOMP && !trace_log_is_full() && !record_call(process))
        trace_log_give_up("runs on a kernel that is too old to trace");
    if (event == PTRACE_EVENT_EXEC && !trace_log_is_full()) /* the kernel opened a script's interpreter */
        trace_path(process, AT_FDCWD, "/proc/self/exe", TRACE_READ);
    if (event == PTRACE_EVENT_EXEC)
        trace_link(process);
    if ((event == PTRACE_EVENT_FORK || event == PTRACE_EVENT_VFORK) && ++process_count > MOST_TRACED_PROCESSES)
        trace_log_give_up("starts too many processes to follow");
    ptrace(PTRACE_CONT, process, 0, event ? 0 : signal_number);
}

/* NULL unless the command's own shell has started the process, with its output going into another. */
static char *name_in_a_pipeline(pid_t process, pid_t command)
{
    g_autofree char *output = g_strdup_printf("/proc/%d/fd/1", process), *target = g_file_read_link(output, NULL);
    g_autofree char *own = g_file_read_link("/proc/self/fd/1", NULL), *file = g_strdup_printf("/proc/%d/comm", process);
    g_autofree char *shell = g_strdup_printf("/proc/%d/exe", command), *program = g_file_read_link(shell, NULL),
                    *sh = realpath("/bin/sh", NULL);
    char *name = NULL;
    int group, parent;
    if (target && g_str_has_prefix(target, "pipe:") && g_strcmp0(target, own) != 0 && g_strcmp0(program, sh) == 0 &&
        proc_family(process, &group, &parent) && parent == command && g_file_get_contents(file, &name, NULL, NULL))
        g_strchomp(name);
    return name;
}

/* The shell tells only how the last program of a pipeline ended. SIGPIPE means that its reader had enough. */
static void watch_pipelines(pid_t process, int status, pid_t command)
{
    static GHashTable *writers;
    writers = writers ? writers : g_hash_table_new_full(NULL, NULL, NULL, g_free);
    if (status >> 16 == PTRACE_EVENT_EXEC)
        g_hash_table_insert(writers, GINT_TO_POINTER(process), name_in_a_pipeline(process, command));
    if (WIFSTOPPED(status))
        return;
    const char *name = g_hash_table_lookup(writers, GINT_TO_POINTER(process));
    int cause = WIFSIGNALED(status) ? SHELL_SIGNAL_BASE + WTERMSIG(status) : WEXITSTATUS(status);
    g_autofree char *words = name && cause != 0 && cause != SHELL_SIGNAL_BASE + SIGPIPE
                                 ? g_strdup_printf("%s (exit status %d)", name, cause)
                                 : NULL;
    if (words)
        trace_log(TRACE_BROKEN_PIPELINE, words);
    g_hash_table_remove(writers, GINT_TO_POINTER(process));
}

/* Returns false if the command never came to run under the filter. */
static bool follow(pid_t command, int *status)
{
    bool has_stopped = false;
    for (pid_t process; (process = waitpid(-1, status, __WALL)) > 0;) {
        if (process == command && !WIFSTOPPED(*status))
            break;
        watch_pipelines(process, *status, command);
        has_stopped |= *status >> 16 == PTRACE_EVENT_SECCOMP;
        if (WIFSTOPPED(*status))
            handle_stop(process, *status);
    }
    return has_stopped;
}

static int end_like(int status)
{
    if (WIFSIGNALED(status)) {
        setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
        signal(WTERMSIG(status), SIG_DFL);
        raise(WTERMSIG(status));
    }
    return WEXITSTATUS(status);
}

int main(int count, char **words)
{
    if (count < 3) {
        fputs("benchgate-trace is a part of benchgate run, and is of no use alone\n", stderr);
        return 2;
    }
    if (!trace_log_open(words[1]))
        become_command(words + 2);
    pid_t command = start_traced(words + 2);
    void (*usual)(int) = signal(SIGTERM, SIG_IGN); /* the command gets it too, and needs its tracer to clean up */
    int status = 0;
    if (command < 0 || !follow(command, &status)) {
        signal(SIGTERM, usual);
        trace_log(TRACE_REFUSED, "");
        trace_log_close();
        become_command(words + 2);
    }
    char seconds[G_ASCII_DTOSTR_BUF_SIZE];
    trace_log(TRACE_END, g_ascii_dtostr(seconds, sizeof seconds, (double)clock() / CLOCKS_PER_SEC));
    trace_log_close();
    return end_like(status);
}
