#include "measure/rounds.h"

#include <math.h>

#include "base/interrupt.h"
#include "base/progress.h"

/* Of the latest round, in the estimate of how long one takes. */
#define LATEST_WEIGHT 0.25

static struct task *task_at(const struct rounds *loop, guint index)
{
    return loop->tasks->pdata[index];
}

double rounds_seconds_left(const struct rounds *loop)
{
    return loop->deadline - seconds_now();
}

void task_close(struct task *task, enum stop why)
{
    task->is_open = false;
    task->stop = why;
}

static double seconds_until(const struct task *task, unsigned round)
{
    return task->seconds_per_round * fmax(0, (double)round - task->rounds);
}

double rounds_seconds_needed(const struct rounds *loop, unsigned rounds)
{
    double known = 0, known_count = 0, count = 0;
    for (guint i = 0; i < loop->tasks->len; i++) {
        const struct task *task = task_at(loop, i);
        if (!task->is_open && task->stop != STOP_BUDGET)
            continue;
        count++;
        known_count += task->seconds_per_round > 0;
        known += task->seconds_per_round;
    }
    return known_count > 0 ? known / known_count * count * rounds : 0;
}

static bool is_running(const struct task *task)
{
    return task->is_open && task->is_admitted;
}

static void show_progress(const struct rounds *loop, const struct task *playing, double start)
{
    size_t open = 0;
    double owed = 0, most = 0, spent = seconds_now() - start;
    for (guint i = 0; i < loop->tasks->len; i++) {
        const struct task *task = task_at(loop, i);
        open += task->is_open;
        owed += is_running(task) ? seconds_until(task, loop->least) : 0;
        most += is_running(task) ? seconds_until(task, loop->most) : task->is_open ? INFINITY : 0;
    }
    double left = fmin(most, fmax(owed, rounds_seconds_left(loop)));
    progress_update(spent / (spent + left), left, "%s: round %u, %zu of %u open", loop->doing, playing->rounds + 1,
                    open, loop->tasks->len);
}

static void warm(struct rounds *loop, guint index)
{
    progress_update(0, loop->admits_all ? NAN : rounds_seconds_left(loop), "%s: warming up %u of %u", loop->doing,
                    index + 1, loop->tasks->len);
    loop->warm_up(loop, task_at(loop, index));
    task_at(loop, index)->is_warm = true;
}

static bool has_priority(const struct rounds *loop, const struct task *task)
{
    return task->is_urgent || task->rounds < loop->proper;
}

static double seconds_promised(const struct rounds *loop)
{
    double promised = 0;
    for (guint i = 0; i < loop->tasks->len; i++) {
        const struct task *task = task_at(loop, i);
        if (is_running(task) && has_priority(loop, task))
            promised += seconds_until(task, MAX(task->target, loop->proper));
    }
    return promised;
}

static bool has_room(const struct rounds *loop, double per_round, unsigned played, double promised)
{
    double rounds = fmax(0, (double)(promised > 0 ? loop->proper : loop->least) - played);
    return loop->admits_all || per_round * rounds < rounds_seconds_left(loop) - promised;
}

/* A few thin rounds of everything would settle nothing, so a task begins only if there is time to do it properly. */
static void admit(struct rounds *loop)
{
    double promised = seconds_promised(loop), cheapest = 0;
    bool any = false;
    for (guint i = 0; i < loop->tasks->len && !interrupted(); i++) {
        struct task *task = task_at(loop, i);
        if (task->is_open && !task->is_admitted && !task->is_warm && has_room(loop, cheapest, 0, promised))
            warm(loop, i);
        if (task->fair_seconds > 0)
            cheapest = cheapest > 0 ? fmin(cheapest, task->fair_seconds) : task->fair_seconds;
        if (!task->is_open || task->is_admitted || !task->is_warm ||
            !has_room(loop, task->fair_seconds, task->rounds, promised))
            continue;
        any = task->is_admitted = true;
        task->target = loop->first_look;
        promised += seconds_until(task, loop->proper);
    }
    for (guint i = 0; any && i < loop->tasks->len; i++)
        if (!has_priority(loop, task_at(loop, i)))
            task_at(loop, i)->target = task_at(loop, i)->rounds;
}

static void play_together(struct rounds *loop, GPtrArray *due, double start)
{
    if (due->len == 0)
        return;
    show_progress(loop, due->pdata[0], start);
    double before = seconds_now();
    loop->play(loop, due);
    for (guint i = 0; i < due->len; i++) {
        struct task *task = due->pdata[i];
        double weight = task->rounds <= 1 ? 1 : LATEST_WEIGHT;
        task->seconds_per_round += weight * ((seconds_now() - before) / due->len - task->seconds_per_round);
    }
    g_ptr_array_set_size(due, 0);
}

/* One round of each task that is due. Returns whether there was any. */
static bool play_round(struct rounds *loop, double start)
{
    g_autoptr(GHashTable) waiting = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref);
    bool played = false;
    for (guint i = 0; i < loop->tasks->len && !interrupted(); i++) {
        struct task *task = task_at(loop, i);
        if (!is_running(task) || task->rounds >= task->target)
            continue;
        if (task->rounds >= loop->least && task->seconds_per_round > rounds_seconds_left(loop)) {
            task_close(task, STOP_BUDGET);
            continue;
        }
        played = true;
        if (!task->is_warm) {
            warm(loop, i);
            continue;
        }
        void *company = GUINT_TO_POINTER(task->company);
        if (!g_hash_table_contains(waiting, company))
            g_hash_table_insert(waiting, company, g_ptr_array_new());
        GPtrArray *due = g_hash_table_lookup(waiting, company);
        g_ptr_array_add(due, task);
        if (due->len == loop->width || task->company == PLAYS_ALONE)
            play_together(loop, due, start);
    }
    GHashTableIter companies;
    void *due;
    for (g_hash_table_iter_init(&companies, waiting); !interrupted() && g_hash_table_iter_next(&companies, NULL, &due);)
        play_together(loop, due, start);
    return played;
}

static bool any_is_running(const struct rounds *loop)
{
    for (guint i = 0; i < loop->tasks->len; i++)
        if (is_running(task_at(loop, i)))
            return true;
    return false;
}

void rounds_play(struct rounds *loop)
{
    double start = seconds_now();
    for (bool is_first = true; !interrupted(); is_first = false) {
        if (any_is_running(loop)) /* at first, those of a resumed session */
            loop->look(loop);
        admit(loop);
        if (is_first && loop->announce && !interrupted())
            loop->announce(loop);
        if (!any_is_running(loop))
            break;
        while (play_round(loop, start))
            continue;
    }
    for (guint i = 0; i < loop->tasks->len; i++)
        if (task_at(loop, i)->is_open)
            task_close(task_at(loop, i), interrupted() ? STOP_UNKNOWN : STOP_BUDGET);
    progress_end();
}
