#include "process/process.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <sched.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/interrupt.h"
#include "base/progress.h"
#include "environment/variables.h"
#include "process/launch_proc.h"

#define KEPT_TAIL (64 * KIB)

enum { OUTPUT_PIPE, ERROR_PIPE, PIPE_COUNT };
enum { POLL_MILLISECONDS = 100, GRACE_MILLISECONDS = 1000, MOST_BLOCKS_IN_A_PIPE = 32, CANNOT_RUN = 127 };

bool process_prepare(GError **error)
{
    /* Otherwise a benchmark could read the tokens from this process's /proc/PID/environ. */
    prctl(PR_SET_DUMPABLE, 0);
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    return launchers_prepare(error);
}

static GStrv words_of(const struct launch *launch)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    if (launch->wrapper)
        g_strv_builder_addv(builder, (const char **)launch->wrapper);
    g_autofree char *script = g_strconcat(SHELL_DEFAULTS, launch->command, NULL);
    g_strv_builder_addv(builder, launch->command ? (const char *[]){"/bin/sh", "-c", script, NULL}
                                                 : (const char **)launch->words);
    return g_strv_builder_end(builder);
}

static int hand_over(const struct launch *launch, const int child_ends[PIPE_COUNT], struct launcher *launcher)
{
    bool stands_in = launch->duet && launch->duet->pipe[0] >= 0;
    g_auto(GStrv) words = words_of(launch), inherited = launch->environment ? NULL : environment_for_children();
    struct errand errand = {
        .mode = launch->watched * LAUNCH_WATCH | (launch->duet ? LAUNCH_PIN : 0) | stands_in * LAUNCH_STAND_IN |
                launch->counted * LAUNCH_COUNT | launch->spares_daemons * LAUNCH_SPARE_DAEMONS,
        .cpu = launch->duet ? launch->duet->cpu : 0,
        .directory = launch->directory ? launch->directory : ".",
        .words = words,
        .variables = inherited ? inherited : launch->environment,
        .descriptors = {child_ends[launch->output == OUTPUT_LOG ? ERROR_PIPE : OUTPUT_PIPE], child_ends[ERROR_PIPE]},
    };
    if (stands_in) {
        errand.descriptors[PARTNERS_DESCRIPTOR] = launch->duet->pipe[0];
        errand.descriptors[RUNNING_DESCRIPTOR] = launch->duet->pipe[1];
    }
    return launcher_engage(&errand, launcher);
}

/* Returns 0, or the errno of the failure. */
static int open_pipes(process *child, int child_ends[PIPE_COUNT])
{
    if (child->use == OUTPUT_DISCARD && (child_ends[OUTPUT_PIPE] = open("/dev/null", O_WRONLY | O_CLOEXEC)) < 0)
        return errno;
    bool keeps_stdout = child->use == OUTPUT_KEEP || child->use == OUTPUT_READ;
    for (int i = keeps_stdout ? OUTPUT_PIPE : ERROR_PIPE, ends[2]; i < PIPE_COUNT; i++) {
        if (pipe2(ends, O_CLOEXEC) != 0)
            return errno;
        child->pipes[i] = ends[0];
        child_ends[i] = ends[1];
        if (fcntl(ends[0], F_SETFL, O_NONBLOCK) != 0)
            return errno;
    }
    return 0;
}

static void close_pipe(int *descriptor)
{
    if (*descriptor >= 0)
        close(*descriptor);
    *descriptor = -1;
}

static transcript *transcript_of(const struct launch *launch)
{
    g_autofree char *words = launch->command ? NULL : g_strjoinv(" ", (char **)launch->words);
    return transcript_new(launch->log_title, words ? words : launch->command, launch->echoes);
}

process *process_start(const struct launch *launch)
{
    process *child = g_new(process, 1);
    *child = (process){.output = g_string_new(NULL),
                       .errors = g_string_new(NULL),
                       .timeout = launch->timeout,
                       .deadline = seconds_now() + launch->timeout,
                       .use = launch->output,
                       .log = launch->log_title ? transcript_of(launch) : NULL,
                       .companion = launch->companion,
                       .spares_daemons = launch->spares_daemons,
                       .grace_milliseconds = GRACE_MILLISECONDS,
                       .pipes = {-1, -1}};
    int child_ends[PIPE_COUNT] = {-1, -1}, cause = open_pipes(child, child_ends);
    if (cause || (cause = hand_over(launch, child_ends, &child->launcher))) {
        g_string_printf(child->errors, "cannot start a process: %s", g_strerror(cause));
        child->measured.wait_status = W_EXITCODE(CANNOT_RUN, 0);
        child->ending = ENDED;
    }
    for (int i = 0; i < PIPE_COUNT; i++)
        close_pipe(&child_ends[i]);
    return child;
}

/* Reads a bounded amount, so that endless output cannot keep the time limit from being checked. */
static void drain(process *child, int which)
{
    GString *text = which == OUTPUT_PIPE ? child->output : child->errors;
    for (int blocks = 0; child->pipes[which] >= 0 && blocks < MOST_BLOCKS_IN_A_PIPE; blocks++) {
        char block[64 * KIB];
        ssize_t count = read(child->pipes[which], block, sizeof block);
        if (count == 0)
            close_pipe(&child->pipes[which]);
        if (count <= 0)
            return;
        g_string_append_len(text, block, count);
        if (child->log)
            transcript_add(child->log, block, (size_t)count);
        if (which == ERROR_PIPE && child->use != OUTPUT_KEEP && text->len > 2 * KEPT_TAIL)
            g_string_erase(text, 0, (gssize)(text->len - KEPT_TAIL));
    }
}

static void call_off(const process *child, enum ending ending)
{
    const struct launcher *launcher = &child->launcher;
    kill(-launcher->id, SIGCONT);        /* a relay may have paused it */
    shutdown(launcher->socket, SHUT_WR); /* so that it does not wait for another command */
    if (ending == INTERRUPTED) {         /* a chance to clean up */
        kill(-launcher->id, SIGTERM);
        poll(&(struct pollfd){launcher->socket, POLLIN, 0}, 1, child->grace_milliseconds);
    }
    kill(launcher->id, SIGUSR2); /* only the launcher can find what has left the group */
    poll(&(struct pollfd){launcher->socket, 0, 0}, 1, GRACE_MILLISECONDS);
}

/* `report` is NULL if the launcher gave none. */
static void conclude(process *child, enum ending ending, const struct launch_report *report)
{
    /* Without a report, the launcher's own end tells what happened. Until it is reaped, its group's id stays taken. */
    siginfo_t ended;
    if (ending != ENDED)
        call_off(child, ending);
    else if (!report)
        waitid(P_PID, (id_t)child->launcher.id, &ended, WEXITED | WNOWAIT);
    if (report && report->takes_another && kill(child->launcher.id, SIGCONT) == 0)
        launcher_release(child->launcher);
    else if (report && child->spares_daemons)
        close(child->launcher.socket); /* it lives on, to look after them */
    else
        child->measured.wait_status = launcher_end(child->launcher);
    if (report)
        child->measured = report->usage;
    drain(child, OUTPUT_PIPE);
    drain(child, ERROR_PIPE);
    child->ending = ending;
}

static void advance(process *child)
{
    drain(child, OUTPUT_PIPE);
    drain(child, ERROR_PIPE);
    struct launch_report report;
    ssize_t count = recv(child->launcher.socket, &report, sizeof report, MSG_DONTWAIT);
    if (interrupted())
        conclude(child, INTERRUPTED, NULL);
    else if (MAX(child->output->len, child->errors->len) > MAX_KEPT_OUTPUT)
        conclude(child, TOO_MUCH_OUTPUT, NULL);
    else if (count >= 0)
        conclude(child, ENDED, count == sizeof report ? &report : NULL);
    else if (child->timeout > 0 && seconds_now() >= child->deadline)
        conclude(child, TIMED_OUT, NULL);
}

static void watch_pipes(const process *child, GArray *watched)
{
    g_array_append_vals(watched, &(struct pollfd){child->launcher.socket, POLLIN, 0}, 1);
    for (size_t pipe = 0; pipe < PIPE_COUNT; pipe++)
        g_array_append_vals(watched, &(struct pollfd){child->pipes[pipe], POLLIN, 0}, 1);
}

static bool is_running(const process *child)
{
    return child && child->ending == STILL_RUNNING;
}

/* Waits for news of processes that are all running, for at most `wait` milliseconds. */
static void attend(process *const *running, size_t count, double wait)
{
    g_autoptr(GArray) watched = g_array_new(FALSE, FALSE, sizeof(struct pollfd));
    for (size_t i = 0; i < count; i++) {
        watch_pipes(running[i], watched);
        if (is_running(running[i]->companion))
            watch_pipes(running[i]->companion, watched);
        if (running[i]->timeout > 0)
            wait = MIN(wait, 1000 * (running[i]->deadline - seconds_now()) + 1);
    }
    struct timespec pause = {0, (long)(1e6 * MAX(0, wait))};
    if (ppoll((void *)watched->data, watched->len, &pause, NULL) == 0)
        progress_refresh();
    for (size_t i = 0; i < count; i++) {
        advance(running[i]);
        if (is_running(running[i]->companion))
            advance(running[i]->companion);
    }
}

size_t process_wait_any(process *const *running, size_t count)
{
    for (;; attend(running, count, POLL_MILLISECONDS))
        for (size_t i = 0; i < count; i++)
            if (!is_running(running[i]))
                return i;
}

bool process_ends_within(process *child, double seconds)
{
    double end = seconds_now() + seconds;
    while (is_running(child)) {
        attend(&child, 1, MIN(POLL_MILLISECONDS, 1000 * (end - seconds_now()) + 1));
        if (seconds_now() >= end)
            break;
    }
    return !is_running(child);
}

void process_attend_until(process *const *children, size_t count, double end)
{
    g_autofree process **running = g_new(process *, count);
    for (double left; (left = end - seconds_now()) > 0;) {
        size_t alive = 0;
        for (size_t i = 0; i < count; i++)
            if (is_running(children[i]))
                running[alive++] = children[i];
        if (alive == 0)
            return;
        attend(running, alive, MIN(POLL_MILLISECONDS, 1000 * left));
    }
}

void process_stop(process *child)
{
    if (is_running(child))
        conclude(child, INTERRUPTED, NULL);
}

void process_finish(process *child)
{
    process_wait_any(&child, 1);
}

void process_finish_all(process *const *children, size_t count)
{
    g_autofree process **running = g_memdup2(children, count * sizeof *children);
    while (count > 0) {
        size_t ended = process_wait_any(running, count);
        running[ended] = running[--count];
    }
}

process *process_run(const struct launch *launch)
{
    process *child = process_start(launch);
    process_finish(child);
    return child;
}

void process_free(process *child)
{
    process_stop(child);
    g_clear_pointer(&child->log, transcript_free);
    for (int i = 0; i < PIPE_COUNT; i++)
        close_pipe(&child->pipes[i]);
    if (child->output)
        g_string_free(child->output, TRUE);
    g_string_free(child->errors, TRUE);
    g_free(child);
}

bool process_succeeded(const process *child)
{
    return child->ending == ENDED && child->measured.wait_status == 0;
}

struct duet duet_open(unsigned turn, bool stays_shared)
{
    struct duet duet = {0, {-1, -1}};
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        for (unsigned skip = turn % (unsigned)CPU_COUNT(&allowed);
             !CPU_ISSET((size_t)duet.cpu, &allowed) || skip-- > 0;)
            duet.cpu++;
    if (stays_shared && pipe2(duet.pipe, O_CLOEXEC) != 0)
        duet.pipe[0] = duet.pipe[1] = -1;
    return duet;
}

void duet_close(struct duet *duet)
{
    close_pipe(&duet->pipe[0]);
    close_pipe(&duet->pipe[1]);
}

void process_end_daemons(void)
{
    launchers_dismiss();
    kill_descendants();
}
