/* Independent items of work, shared among the CPUs that this process may use. */
#ifndef BASE_PARALLEL_H
#define BASE_PARALLEL_H
#include <stddef.h>

/* Does the items from `start` up to, but not including, `end`. */
typedef void (*range_work)(size_t start, size_t end, void *state);

/* Cuts `count` items into ranges, works on them at the same time, and returns when all are done. What an item yields
 * must not depend on where the cuts fall. A few items stay on the calling thread. */
void parallel_ranges(size_t count, range_work work, void *state);
/* The same, for items of which each is worth a thread. */
void parallel_jobs(size_t count, range_work work, void *state);
#endif
