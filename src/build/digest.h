/* Digests of what globs match: names, contents, the owner's permissions and the targets of symlinks.
 * docs/cache.md gives the syntax. Returned strings are the caller's to g_free. */
#ifndef BUILD_DIGEST_H
#define BUILD_DIGEST_H
#include <glib.h>

/* Reads each file and each glob once, so a new one is needed after anything may have changed. */
typedef struct digester digester;

digester *digester_new(void);
void digester_free(digester *known);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(digester, digester_free)

/* Names count as seen from `root`, so two equal trees have one digest. No match, or an unreadable one, is an error. */
char *digest_of_glob(digester *known, const char *root, const char *glob, GError **error);
#endif
