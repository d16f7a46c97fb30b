/* Programs that plain builds made, kept between sessions. A cache that cannot be used only costs time. */
#ifndef BUILD_CACHE_H
#define BUILD_CACHE_H
#include "build/side.h"

/* Writes $BIN for each of the builds that the cache has, and returns the others, for the caller to unref. */
GPtrArray *build_cache_fetch(const GPtrArray *builds);

/* Keeps the $BIN of those that may be cached. They started after `began`, and have all ended. */
void build_cache_store(const GPtrArray *builds, struct timespec began);
#endif
