/* git, for the base's checkout and for naming commits. */
#ifndef RUN_GIT_H
#define RUN_GIT_H
#include <glib.h>

/* Runs git with the arguments, which end with NULL, and returns its stdout less the final newline. */
char *git(const char *directory, GError **error, ...) G_GNUC_NULL_TERMINATED;

/* A temporary work tree of the repository in the working directory. */
typedef struct checkout {
    char *top;  /* of the work tree */
    char *root; /* its counterpart of the working directory */
} checkout;

/* Checks out the merge base of `ref` and HEAD at `place`, with its submodules. */
checkout *checkout_merge_base(const char *ref, const char *place, GError **error);
/* Leaves the repository as it was. */
void checkout_free(checkout *tree);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(checkout, checkout_free)
#endif
