#include "build/pool.h"

#include <math.h>

#include "base/interrupt.h"
#include "base/progress.h"

struct pool {
    GQueue waiting;
    GPtrArray *jobs, *processes; /* that are running, in step */
};

static bool is_blocked(const struct pool *pool, const struct job *job)
{
    for (guint i = 0; job->resource && i < pool->jobs->len; i++)
        if (((const struct job *)pool->jobs->pdata[i])->resource == job->resource)
            return true;
    return false;
}

static void advance(struct pool *pool, struct job *job)
{
    process *child = interrupted() ? NULL : job->start(job);
    if (!child)
        return;
    g_ptr_array_add(pool->jobs, job);
    g_ptr_array_add(pool->processes, child);
}

static void fill(struct pool *pool, unsigned width)
{
    for (GList *link = pool->waiting.head, *next; link && pool->jobs->len < width; link = next) {
        struct job *job = link->data;
        next = link->next;
        if (is_blocked(pool, job))
            continue;
        g_queue_delete_link(&pool->waiting, link);
        advance(pool, job);
    }
}

void pool_run(const GPtrArray *jobs, unsigned width, const char *doing)
{
    g_autoptr(GPtrArray) running = g_ptr_array_new(), processes = g_ptr_array_new();
    struct pool pool = {G_QUEUE_INIT, running, processes};
    for (guint i = 0; i < jobs->len; i++)
        g_queue_push_tail(&pool.waiting, jobs->pdata[i]);
    for (fill(&pool, width); running->len > 0; fill(&pool, width)) {
        guint done = jobs->len - pool.waiting.length - running->len;
        if (doing)
            progress_update((double)done / jobs->len, NAN, "%s: %u of %u done", doing, done, jobs->len);
        guint ended = (guint)process_wait_any((process *const *)processes->pdata, processes->len);
        struct job *job = g_ptr_array_remove_index(running, ended);
        g_ptr_array_remove_index(processes, ended);
        job->finish(job);
        advance(&pool, job);
    }
    if (doing)
        progress_end();
}
