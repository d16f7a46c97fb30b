/* Keeps the cache, of builds and of data, within its size. Sessions that run at once may share the cache. */
#ifndef CHECKOUT_CACHE_SPACE_H
#define CHECKOUT_CACHE_SPACE_H
#include <glib.h>
#include <stdbool.h>

typedef struct cache_space cache_space;

/* Reads $BENCHGATE_CACHE_SIZE. */
cache_space *cache_space_new(GError **error);
/* If this session used the cache, removes the least recently used entries until the rest fit. */
void cache_space_free(cache_space *space);

/* Counts the file or directory as used just now. */
void cache_space_touch(cache_space *space, const char *path);

/* Keeps every session from removing this directory of data until `space` is freed. False if it is not there. */
bool cache_space_hold(cache_space *space, const char *directory);

/* The same, for this session alone. False if another has it. */
bool cache_space_claim(cache_space *space, const char *directory);

/* Beside a directory of data: the lock for whoever makes or removes it, and its name while it is not whole. */
#define LOCK_SUFFIX ".lock"
#define PARTIAL_SUFFIX ".partial"
#endif
