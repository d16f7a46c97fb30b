/* Runs jobs side by side: builds, counts and profiles. Timed runs never come here. */
#ifndef BUILD_POOL_H
#define BUILD_POOL_H
#include "process/process.h"

/* The first member of the caller's own struct. */
struct job {
    /* Starts the job's next process, which stays the job's. NULL if it has no more. */
    process *(*start)(struct job *self);
    void (*finish)(struct job *self); /* once that process has ended */
    const void *resource;             /* jobs that name the same one never run at once; or NULL */
};

/* Runs the jobs in order, `width` at a time. `doing` is for the progress line, or NULL to leave that alone. */
void pool_run(const GPtrArray *jobs, unsigned width, const char *doing);
#endif
