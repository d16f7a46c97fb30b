/* The submodules of a temporary work tree. */
#ifndef CHECKOUT_SUBMODULES_H
#define CHECKOUT_SUBMODULES_H
#include <glib.h>
#include <stdbool.h>

/* Checks them out in `copy`, except for those that the user's tree, `original`, has and leaves empty. */
bool submodules_add(const char *original, const char *copy, GError **error);

/* Fails if the user's tree still has a submodule at another commit than the one to which the change moves it. */
bool submodules_check_updated(const char *original, const char *copy, GError **error);
#endif
