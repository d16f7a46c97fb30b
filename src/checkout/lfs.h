/* Git LFS in an older commit's work tree, which is checked out with pointers. */
#ifndef CHECKOUT_LFS_H
#define CHECKOUT_LFS_H

#include <glib.h>
#include <stdbool.h>

/* Gives `copy` the data of each file that the user's tree, `original`, has as data. */
bool lfs_match(const char *original, const char *copy, GError **error);

#endif
