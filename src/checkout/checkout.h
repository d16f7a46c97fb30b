/* A temporary work tree of the repository in the working directory. */
#ifndef CHECKOUT_CHECKOUT_H
#define CHECKOUT_CHECKOUT_H
#include <glib.h>
#include <stdbool.h>

typedef struct checkout {
    char *top;    /* of the work tree */
    char *root;   /* its counterpart of the working directory */
    bool is_kept; /* its files outlive it */
} checkout;

/* Checks out `commit` at `place`, with its submodules. */
checkout *checkout_new(const char *commit, const char *place, GError **error);
/* The same at a place that may hold an earlier session's files. Those that are as the commit has them keep their times,
 * so that build tools find them unchanged; all others go. `spare` is an unused path. */
checkout *checkout_kept(const char *commit, const char *place, const char *spare, GError **error);

/* Makes the repository forget the work trees of killed runs, once their directories are gone. */
void checkouts_forget_lost(void);
/* Leaves the repository as it was. */
void checkout_free(checkout *tree);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(checkout, checkout_free)
#endif
