/* Which builds may be cached, and under what key. docs/cache.md says what a key covers. */
#ifndef BUILD_CACHE_KEY_H
#define BUILD_CACHE_KEY_H
#include "build/side.h"

/* Reads each file and asks each compiler once, so a new one is needed after anything may have changed. */
typedef struct key_maker key_maker;

key_maker *key_maker_new(void);
void key_maker_free(key_maker *maker);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(key_maker, key_maker_free)

/* A hash of all that the build's build reads, for the caller to g_free; or NULL if that cannot be known. */
char *cache_key_of(key_maker *maker, const struct build *build);
#endif
