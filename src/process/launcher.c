/* benchgate-launch: runs the commands that benchgate sends it, one at a time, and measures them.
 *
 * A child's ru_maxrss starts at the size of the process that started it. This program is tiny and stays so, and the
 * peak that it reports is therefore the command's own, however much benchgate holds. */
#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <poll.h>
#include <sched.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "process/launch_counter.h"
#include "process/launch_order.h"
#include "process/launch_proc.h"
#include "process/launch_watch.h"
#include "process/slice.h"

enum { CANNOT_RUN = 127, LARGEST_SMALL_REQUEST = 64 * 1024 };

/* Readings are a millisecond apart, and further in a long run or when they take long themselves. */
#define SHORTEST_PAUSE 0.001
#define SHORTEST_PAUSE_BESIDE_A_HARNESS 0.0005
#define LONGEST_PAUSE 0.02
#define PAUSE_PER_ELAPSED 0.005
#define PAUSE_PER_READING 20

#define HARNESS_SLICE_NANOSECONDS 250000

static sigset_t awaited, unblocked;

static double now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

static double seconds_in(struct timeval time)
{
    return (double)time.tv_sec + 1e-6 * (double)time.tv_usec;
}

static void stay_for_the_report(int signal_number)
{
    (void)signal_number;
}

/* A harness's wall times are off by up to a time slice, so it gets short ones. CPU times gain nothing from that. */
static bool join_duet(size_t cpu, bool for_a_harness)
{
    cpu_set_t one;
    CPU_ZERO(&one);
    CPU_SET(cpu, &one);
    if (for_a_harness)
        ask_for_slice(HARNESS_SLICE_NANOSECONDS);
    return sched_setaffinity(0, sizeof one, &one) == 0;
}

static int cpu_count(void)
{
    cpu_set_t allowed;
    return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : CPU_SETSIZE;
}

static struct timespec read_and_plan_pause(double start, double shortest)
{
    double elapsed = now() - start;
    watch_read(elapsed);
    double pause = PAUSE_PER_READING * (now() - start - elapsed);
    pause = pause > PAUSE_PER_ELAPSED * elapsed ? pause : PAUSE_PER_ELAPSED * elapsed;
    pause = pause < shortest ? shortest : pause > LONGEST_PAUSE ? LONGEST_PAUSE : pause;
    return (struct timespec){0, (long)(1e9 * pause)};
}

/* Leaves the command a zombie, and reaps the orphans that have ended. */
static bool has_ended(pid_t command)
{
    for (siginfo_t ended = {0}; waitid(P_ALL, 0, &ended, WEXITED | WNOHANG | WNOWAIT) == 0 && ended.si_pid;) {
        if (ended.si_pid == command)
            return true;
        waitpid(ended.si_pid, NULL, 0);
    }
    return false;
}

/* Returns false if benchgate asks for the end, or is killed outright. */
static bool await(pid_t command, int mode, double start)
{
    bool watches = mode & LAUNCH_WATCH;
    /* The first pause is arbitrary, so that no short sleep falls between the readings in every run. */
    struct timespec pause = {0, (long)(1e9 * start) % (long)(1e9 * SHORTEST_PAUSE)};
    if (watches && !has_ended(command))
        watch_forget_own_wait();
    while (sigtimedwait(&awaited, NULL, watches ? &pause : NULL) != SIGUSR2) {
        if (has_ended(command))
            return true;
        if (watches)
            pause =
                read_and_plan_pause(start, mode & LAUNCH_STAND_IN ? SHORTEST_PAUSE_BESIDE_A_HARNESS : SHORTEST_PAUSE);
    }
    return false;
}

/* Otherwise the slower side of a duet would speed up as soon as the faster one ends. */
static void stand_in(struct order *order)
{
    order_close(order, RUNNING_DESCRIPTOR);
    struct pollfd partners = {order->descriptors[PARTNERS_DESCRIPTOR], POLLIN, 0};
    if (poll(&partners, 1, 0) == 0 && join_duet((size_t)order->request.cpu, true))
        while (poll(&partners, 1, 0) == 0)
            continue;
}

/* Returns only if that fails. It runs in the launcher's memory, so it makes nothing but system calls. */
static void become_command(const struct order *order)
{
    int mode = order->request.mode;
    sigprocmask(SIG_SETMASK, &unblocked, NULL);
    ask_for_slice(DEFAULT_SLICE);
    if (dup2(order->descriptors[OUTPUT_DESCRIPTOR], STDOUT_FILENO) >= 0 &&
        dup2(order->descriptors[ERROR_DESCRIPTOR], STDERR_FILENO) >= 0 &&
        (!(mode & LAUNCH_PIN) || join_duet((size_t)order->request.cpu, mode & LAUNCH_STAND_IN)) &&
        chdir(order->directory) == 0)
        execvp(order->words[0], order->words);
}

/* fork would copy this process only for the command to throw the copy away, and that would count as its time. */
static pid_t start_command(const struct order *order)
{
    static volatile int cause;
    cause = 0;
    environ = order->variables;
    /* NOLINTBEGIN(clang-analyzer-security.insecureAPI.vfork,clang-analyzer-unix.Vfork): posix_spawn cannot pin */
    pid_t command = vfork();
    if (command == 0) {
        become_command(order);
        cause = errno;
        _exit(CANNOT_RUN);
    }
    /* NOLINTEND(clang-analyzer-security.insecureAPI.vfork,clang-analyzer-unix.Vfork) */
    environ = NULL;
    int errors = order->descriptors[ERROR_DESCRIPTOR];
    if (command < 0)
        dprintf(errors, "cannot start a process: %s\n", strerror(errno));
    else if (cause)
        dprintf(errors, "cannot run %s in %s: %s\n", order->words[0], order->directory, strerror(cause));
    return command;
}

static struct usage measure(const struct order *order, int counter)
{
    bool watches = order->request.mode & LAUNCH_WATCH;
    if (watches)
        watch_prepare(order->request.mode & LAUNCH_PIN ? 1 : cpu_count());
    /* The kernel may switch sides only at its ticks, which are up to 10 ms apart. Each reading on their CPU adds one.
     */
    if (order->request.mode & LAUNCH_STAND_IN)
        join_duet((size_t)order->request.cpu, false);
    double start = now();
    pid_t command = start_command(order);
    if (command < 0)
        exit(CANNOT_RUN);
    if (watches)
        watch_begin(command);
    if (!await(command, order->request.mode, start)) {
        kill_descendants();
        kill(0, SIGKILL);
    }
    struct usage usage = {.started = start,
                          .wall_seconds = now() - start,
                          .unwaited_seconds = NAN,
                          .asleep_seconds = NAN,
                          .parallelism = NAN};
    if (watches)
        watch_read_last(usage.wall_seconds);
    struct rusage used;
    if (wait4(command, &usage.wait_status, 0, &used) != command)
        exit(CANNOT_RUN);
    usage.cpu_seconds = seconds_in(used.ru_utime) + seconds_in(used.ru_stime);
    usage.instructions = counter_read(counter);
    usage.peak_bytes = 1024 * (double)used.ru_maxrss;
    if (watches)
        watch_conclude(&usage);
    return usage;
}

/* Returns whether the launcher is as good as new: alone in its group, as small as ever, and not pinned to a CPU. */
static bool carry_out(struct order *order)
{
    int mode = order->request.mode, counter = mode & LAUNCH_COUNT ? counter_open() : -1;
    struct launch_report report = {.usage = measure(order, counter)};
    bool is_alone = !(mode & LAUNCH_SPARE_DAEMONS) && kill_descendants();
    if (mode & LAUNCH_STAND_IN)
        stand_in(order);
    report.takes_another = is_alone && order->request.size <= LARGEST_SMALL_REQUEST && !(mode & LAUNCH_STAND_IN);
    if (write(LAUNCH_SOCKET, &report, sizeof report) != sizeof report)
        exit(CANNOT_RUN);
    if (counter >= 0)
        close(counter);
    if (mode & LAUNCH_WATCH)
        watch_end();
    return report.takes_another;
}

/* Its daemons end with the session, even if benchgate is killed outright. */
static void keep_daemons(void)
{
    while (sigwaitinfo(&awaited, NULL) != SIGUSR2)
        while (waitpid(-1, NULL, WNOHANG) > 0)
            continue;
    kill_descendants();
}

int main(void)
{
    struct stat socket;
    if (fstat(LAUNCH_SOCKET, &socket) != 0 || !S_ISSOCK(socket.st_mode)) {
        fputs("benchgate-launch is a part of benchgate run, and is of no use alone\n", stderr);
        return 2;
    }
    fcntl(LAUNCH_SOCKET, F_SETFD, FD_CLOEXEC);
    sigemptyset(&awaited);
    sigaddset(&awaited, SIGCHLD);
    sigaddset(&awaited, SIGUSR2);
    sigprocmask(SIG_BLOCK, &awaited, &unblocked);
    prctl(PR_SET_PDEATHSIG, SIGUSR2);
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    signal(SIGTERM, stay_for_the_report);
    ask_for_slice(PROMPT_SLICE_NANOSECONDS); /* so that a reading need not queue */
    watch_open();

    struct order order;
    bool has_daemons = false;
    for (bool goes_on = true; goes_on && order_receive(&order); order_clear(&order)) {
        has_daemons = order.request.mode & LAUNCH_SPARE_DAEMONS;
        goes_on = carry_out(&order);
    }
    if (has_daemons)
        keep_daemons();
    return 0;
}
