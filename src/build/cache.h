/* Built programs, kept between sessions. A cache that cannot be used only costs time. */
#ifndef BUILD_CACHE_H
#define BUILD_CACHE_H
#include "build/side.h"

/* Serves one batch of builds. It borrows their builds. */
typedef struct build_cache build_cache;

build_cache *build_cache_new(void);
void build_cache_free(build_cache *cache);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(build_cache, build_cache_free)

/* Writes $BIN if the cache has it. Call it for every build before the first build starts. */
bool build_cache_fetch(build_cache *cache, const struct build *build);
/* Keeps the $BIN of those builds that may be cached. Call it once, after the last build has ended. */
void build_cache_store(build_cache *cache, const GPtrArray *built);
#endif
