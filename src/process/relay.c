#include "process/relay.h"

#include <math.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "base/interrupt.h"
#include "process/slice.h"

/* Far shorter than the changes in a machine's speed, and far longer than a switch. */
#define TURN_SECONDS 0.002

enum { TURNS_BETWEEN_LISTINGS = 3 };

struct thread_id {
    pid_t process, thread;
};

struct turn {
    size_t child;
    double start, end;
};

/* The launcher shares the command's group, and is paused with it. */
static void signal_group(const process *child, int signal_number)
{
    if (child->ending == STILL_RUNNING)
        kill(-child->launcher.id, signal_number);
}

static void list_threads(pid_t parent, pid_t group, GArray *threads)
{
    g_autofree char *directory = g_strdup_printf("/proc/%d/task", parent);
    g_autoptr(GDir) listing = getpgid(parent) == group ? g_dir_open(directory, 0, NULL) : NULL;
    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        g_array_append_vals(threads, &(struct thread_id){parent, atoi(name)}, 1);
        g_autofree char *path = g_strconcat(directory, "/", name, "/children", NULL), *children = NULL;
        g_file_get_contents(path, &children, NULL, NULL);
        char *rest = children;
        for (pid_t child; rest && (child = (pid_t)strtol(rest, &rest, 10)) > 0;)
            list_threads(child, group, threads);
    }
}

/* A signal to a process goes to its first thread. If that one sleeps, the others run on until it has got a CPU. */
static void pause_all(const process *child, const GArray *threads)
{
    for (guint i = 0; child->ending == STILL_RUNNING && i < threads->len; i++) {
        struct thread_id id = g_array_index(threads, struct thread_id, i);
        if (id.thread != id.process)
            syscall(SYS_tgkill, id.process, id.thread, SIGSTOP);
    }
    signal_group(child, SIGSTOP);
}

static size_t count_running(process *const *children, size_t count)
{
    size_t running = 0;
    for (size_t i = 0; i < count; i++)
        running += children[i]->ending == STILL_RUNNING;
    return running;
}

static double seconds_in_turns(const GArray *turns, size_t index, const struct usage *usage)
{
    double sum = 0;
    for (guint i = 0; i < turns->len; i++) {
        const struct turn *turn = &g_array_index(turns, struct turn, i);
        if (turn->child == index)
            sum += fmax(0, fmin(turn->end, usage->started + usage->wall_seconds) - fmax(turn->start, usage->started));
    }
    return sum;
}

/* A command that has ended keeps its turns, or else the clocks of the others would run at another pace from then on. */
void relay_run(process *const *children, size_t count, double *seconds)
{
    g_autoptr(GArray) turns = g_array_new(FALSE, FALSE, sizeof(struct turn));
    ask_for_slice(PROMPT_SLICE_NANOSECONDS); /* or a busy command would keep this process from ending its turn */
    for (size_t i = 0; i < count; i++) {
        signal_group(children[i], SIGSTOP);
        g_array_append_vals(turns, &(struct turn){i, 0, seconds_now()}, 1);
    }
    g_autoptr(GPtrArray) threads = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    for (size_t i = 0; i < count; i++)
        g_ptr_array_add(threads, g_array_new(FALSE, FALSE, sizeof(struct thread_id)));
    for (size_t played = 0; count_running(children, count) > 0; played++) {
        size_t i = played % count;
        struct turn turn = {i, .start = seconds_now()};
        signal_group(children[i], SIGCONT);
        if (played / count % TURNS_BETWEEN_LISTINGS == 1 && children[i]->ending == STILL_RUNNING)
            list_threads(children[i]->launcher.id, children[i]->launcher.id, g_array_set_size(threads->pdata[i], 0));
        process_attend_until(children, count, turn.start + TURN_SECONDS);
        pause_all(children[i], threads->pdata[i]);
        turn.end = seconds_now();
        g_array_append_val(turns, turn);
    }
    ask_for_slice(DEFAULT_SLICE);
    for (size_t i = 0; i < count; i++)
        seconds[i] = seconds_in_turns(turns, i, &children[i]->measured);
}
