/* All that a traced build depended on, in a form that another session can check. */
#ifndef BUILD_MANIFEST_H
#define BUILD_MANIFEST_H
#include "build/side.h"

/* The paths with their uses and states, and then the variables with the digests of their values. */
#define MANIFEST_TYPE "(a(uayus)a(ss))"

/* Remembers the states of files, so a new one is needed after anything may have changed. */
typedef struct inspector inspector;
inspector *inspector_new(void);
void inspector_free(inspector *known);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(inspector, inspector_free)

/* Of what is known before the build starts: its command, its variables and the machine. For the caller to g_free. */
char *manifest_key(const struct build *build);

/* A floating reference. NULL unless the footprint is complete, $BIN is all that the build left behind, and none of its
 * inputs has changed since `began`, which is a time of the file system. */
GVariant *manifest_of(inspector *known, const struct build *build, struct timespec began);

/* Whether the build would now find all that the manifest lists. */
bool manifest_holds(inspector *known, const struct build *build, GVariant *manifest);

/* For a build that the cache has spared. */
void manifest_add_to_footprint(const struct build *build, GVariant *manifest, footprint *print);
#endif
