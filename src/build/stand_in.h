/* Puts other files in the place of a user's file for a while. The file comes back even if benchgate is killed. */
#ifndef BUILD_STAND_IN_H
#define BUILD_STAND_IN_H

#include <glib.h>
#include <stdbool.h>

typedef struct stand_in stand_in;

stand_in *stand_in_new(const char *path);
/* Puts a copy of `source` at the path, or with NULL leaves the path empty. */
bool stand_in_put(stand_in *place, const char *source);
void stand_in_restore(stand_in *place);
/* Restores it first. */
void stand_in_free(stand_in *place);

#endif
