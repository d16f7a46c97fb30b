#include "process/relay.h"

#include <math.h>
#include <signal.h>

#include "base/interrupt.h"

/* Far shorter than the changes in a machine's speed, and far longer than a switch. */
#define TURN_SECONDS 0.002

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
    for (size_t i = 0; i < count; i++) {
        signal_group(children[i], SIGSTOP);
        g_array_append_vals(turns, &(struct turn){i, 0, seconds_now()}, 1);
    }
    for (size_t i = 0; count_running(children, count) > 0; i = (i + 1) % count) {
        struct turn turn = {i, .start = seconds_now()};
        signal_group(children[i], SIGCONT);
        process_attend_until(children, count, turn.start + TURN_SECONDS);
        signal_group(children[i], SIGSTOP);
        turn.end = seconds_now();
        g_array_append_val(turns, turn);
    }
    for (size_t i = 0; i < count; i++)
        seconds[i] = seconds_in_turns(turns, i, &children[i]->measured);
}
