#include "process/launch_watch.h"

#include <fcntl.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/cgroup.h"
#include "process/launch_proc.h"
#include "process/launch_threads.h"

/* libm would double the time that the launcher takes to start. */
#define LESSER(a, b) ((a) < (b) ? (a) : (b))
#define GREATER(a, b) ((a) > (b) ? (a) : (b))

/* Keeps a thread that has not run yet from weighing nothing. */
#define LEAST_WEIGHT 1e-5

static struct threads threads;
static int own_schedstat, uptime;
static double cpus_allowed, cpus_online;
static struct watch {
    double cpus, idle_before;
    double own_wait, last_reading;
    bool was_asleep;

    double waited;
    double parallel_cpu; /* CPU time that further CPUs would take off the wall time */
    double most_runnable;
    double asleep, asleep_at_most, longest_gap;
} watch;

/* Summed over all CPUs; NAN if it is not known. */
static double idle_seconds(void)
{
    char text[64], *rest;
    if (!proc_reread(uptime, text, sizeof text))
        return NAN;
    strtod(text, &rest);
    return strtod(rest, NULL);
}

void watch_open(void)
{
    /* A quota stops a group's threads just as a lack of CPUs would. */
    cpus_allowed = cgroup_limit("cpu", "cpu.max", "cpu.cfs_quota_us", "cpu.cfs_period_us");
    cpus_online = (double)sysconf(_SC_NPROCESSORS_ONLN);
    own_schedstat = open("/proc/self/schedstat", O_RDONLY | O_CLOEXEC);
    uptime = open("/proc/uptime", O_RDONLY | O_CLOEXEC);
}

static double new_own_wait(void)
{
    double cpu, before = watch.own_wait;
    return read_schedstat(own_schedstat, &cpu, &watch.own_wait) ? watch.own_wait - before : 0;
}

void watch_prepare(int cpus)
{
    watch = (struct watch){.cpus = GREATER(1, LESSER(cpus, cpus_allowed)), .idle_before = idle_seconds()};
    new_own_wait();
}

void watch_begin(int command)
{
    threads_begin(&threads, command);
}

void watch_forget_own_wait(void)
{
    new_own_wait();
}

void watch_end(void)
{
    threads_end(&threads);
}

/* How much a thread mattered since the last reading: a runtime's helper does little work, and holds nothing up. */
static double weight_of(const struct thread *thread)
{
    return (thread->cpu + LEAST_WEIGHT) * (thread->is_runnable + thread->was_runnable) / 2;
}

/* Threads that run side by side lose the weighted mean of their waits, not the sum. When there are more of them than
 * CPUs they also wait for each other, which stays in. */
static void add_waits(void)
{
    double total = 0, heaviest = 0;
    for (size_t i = 0; i < threads.count; i++) {
        total += weight_of(&threads.list[i]);
        heaviest = GREATER(heaviest, weight_of(&threads.list[i]));
    }
    for (size_t i = 0; i < threads.count; i++) {
        const struct thread *thread = &threads.list[i];
        double own = thread->cpu + LEAST_WEIGHT, all = total - weight_of(thread) + own,
               crowd = all / GREATER(own, heaviest);
        watch.waited += own / all * (thread->new_wait - thread->new_cpu * GREATER(0, crowd / watch.cpus - 1));
        watch.parallel_cpu += thread->new_cpu * (1 - 1 / crowd);
        watch.most_runnable = GREATER(watch.most_runnable, crowd);
    }
}

static void add_gap(double elapsed, bool is_asleep)
{
    double gap = elapsed - watch.last_reading;
    watch.asleep += gap * (watch.was_asleep + is_asleep) / 2;
    if (watch.was_asleep || is_asleep)
        watch.asleep_at_most += gap;
    else
        watch.longest_gap = GREATER(watch.longest_gap, gap);
    watch.was_asleep = is_asleep;
    watch.last_reading = elapsed;
}

void watch_read(double elapsed)
{
    threads_read(&threads);
    add_waits();
    bool is_asleep = true;
    for (size_t i = 0; i < threads.count; i++)
        is_asleep &= !threads.list[i].is_runnable;
    add_gap(elapsed, is_asleep);
    new_own_wait();
}

void watch_read_last(double elapsed)
{
    watch.waited += new_own_wait(); /* the launcher's, before it could stop the clock */
    threads_read(&threads);
    add_waits();
    add_gap(elapsed, watch.was_asleep);
}

/* /proc/uptime counts in hundredths. */
static double cpu_time_of_others(const struct usage *usage)
{
    double idle = idle_seconds() - watch.idle_before - 0.01;
    return cpus_online * usage->wall_seconds - idle - usage->cpu_seconds;
}

void watch_conclude(struct usage *usage)
{
    /* A kernel that does not keep these figures shows zeros. */
    if (threads.is_incomplete || threads.count == 0 || threads.list[0].cpu == 0)
        return;
    double wall = usage->wall_seconds, cpu = usage->cpu_seconds;
    /* The waits of short processes go unseen, but no run needs longer than its CPU time and its sleeps. */
    double unwaited = LESSER(wall - watch.waited, cpu + watch.asleep_at_most + watch.longest_gap);
    unwaited = GREATER(unwaited, cpu / LESSER(watch.cpus, GREATER(1, watch.most_runnable)));
    /* A wait on an idle machine is the program's own doing, as when its threads wake each other all the time. */
    double others = cpu_time_of_others(usage);
    if (wall - unwaited > others)
        unwaited = wall - others;
    usage->unwaited_seconds = LESSER(unwaited, wall);
    usage->asleep_seconds = watch.asleep;
    double awake = LESSER(usage->unwaited_seconds, cpu - watch.parallel_cpu);
    usage->parallelism = awake > 0 ? GREATER(1, cpu / awake) : 1;
}
