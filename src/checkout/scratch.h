/* Temporary directories that a later run clears away if their owner was killed. */
#ifndef CHECKOUT_SCRATCH_H
#define CHECKOUT_SCRATCH_H
#include <glib.h>
#include <stdbool.h>

/* `lock` gets a descriptor to keep open for as long as the directory is in use. For the caller to g_free. */
char *scratch_create(int *lock, GError **error);

/* Removes this user's directories whose owners are gone. Returns whether there were any. */
bool scratch_clear_abandoned(void);

/* Whether a path lies directly in such a directory, by its name. */
bool scratch_holds(const char *path);

/* A further path, outside the directory, that is as long as `model` and ends like it. It goes with the directory, which
 * can have only one. NULL if `model` is too short. */
char *scratch_place_like(const char *scratch, const char *model);
void scratch_remove(const char *path);
#endif
