#include "base/parallel.h"

#include <glib.h>
#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdbool.h>

/* Items differ in cost, so there are more ranges than threads, and each thread takes the next. */
enum { MOST_THREADS = 8, RANGES_FOR_A_THREAD = 8, SHORTEST_RANGE = 16 };

struct team {
    range_work work;
    void *state;
    size_t count, range_length;
    atomic_size_t next;
    cpu_set_t allowed;
};

static void take_ranges(struct team *team)
{
    for (size_t start; (start = atomic_fetch_add(&team->next, team->range_length)) < team->count;)
        team->work(start, MIN(start + team->range_length, team->count), team->state);
}

static void *help(void *pointer)
{
    struct team *team = pointer;
    sched_setaffinity(0, sizeof team->allowed, &team->allowed);
    take_ranges(team);
    return NULL;
}

/* On a virtual machine, Linux often leaves a new thread waiting behind its parent for longer than the work takes. */
static bool start_on_another_cpu(struct team *team, pthread_t *thread)
{
    cpu_set_t others = team->allowed;
    CPU_CLR((size_t)sched_getcpu(), &others);
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    bool started = pthread_attr_setaffinity_np(&attributes, sizeof others, &others) == 0 &&
                   pthread_create(thread, &attributes, help, team) == 0;
    pthread_attr_destroy(&attributes);
    return started;
}

static void share(size_t count, size_t shortest_range, range_work work, void *state)
{
    struct team team = {work, state, .count = count};
    size_t cpus = sched_getaffinity(0, sizeof team.allowed, &team.allowed) == 0 ? (size_t)CPU_COUNT(&team.allowed) : 1;
    size_t threads = CLAMP(count / shortest_range, 1, MIN(cpus, MOST_THREADS)), started = 0;
    team.range_length = MAX(shortest_range, count / (threads * RANGES_FOR_A_THREAD));
    pthread_t helpers[MOST_THREADS];
    while (started + 1 < threads && start_on_another_cpu(&team, &helpers[started]))
        started++;
    take_ranges(&team);
    while (started > 0)
        pthread_join(helpers[--started], NULL);
}

void parallel_ranges(size_t count, range_work work, void *state)
{
    share(count, SHORTEST_RANGE, work, state);
}

void parallel_jobs(size_t count, range_work work, void *state)
{
    share(count, 1, work, state);
}
