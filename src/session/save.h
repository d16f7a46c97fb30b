/* Writes a results directory, which `compare DIR` judges as the session did. Shards share one directory. */
#ifndef SESSION_SAVE_H
#define SESSION_SAVE_H
#include "read/sides.h"

/* Before measuring: fails if the directory cannot be written, or holds results that would be mixed in. */
bool save_check(const char *directory, GError **error);

/* Says so if saving will replace an earlier session. */
void save_warn_of_replacing(const char *directory, const sides *both);

bool save_sides(const char *directory, const sides *both, GError **error);
#endif
