/* The modules of a Maven or Gradle build that use JMH. Each is a program.
 *
 * The build tool describes them in a file, the report. Its lines have tabs between these fields:
 *   module     DIRECTORY
 *   outsider   DIRECTORY                  Maven only: a module that the reactor lacks
 *   installed  DIRECTORY ARTIFACT         it would run a repository's copy of another module
 *   built      DIRECTORY JAVA_HOME OWN_CLASS_DIRECTORIES CLASS_PATH [JMH_OPTION...] */
#ifndef HARNESS_JMH_MODULES_H
#define HARNESS_JMH_MODULES_H
#include "harness/site.h"

/* A program's `detail`. Its `path` is the module's directory. */
struct jmh_module {
    const char *java_home, *own_classes;
    const char *work;       /* holds benchgate's classes, compiled against this module's JMH */
    const char *class_path; /* with `work` */
    string_list options;    /* for JMH: the build's, and the user's */
};

/* Each queues a build that ends in jmh_list_built_modules. */
bool jmh_build_with_maven(struct site *site, GError **error);
bool jmh_build_with_gradle(struct site *site, GError **error);

/* Removes the last report, and returns the option that asks for a new one. */
const char *jmh_ask_for_report(struct site *site);
/* The report's lines of this kind, each a GStrv that starts with the directory. */
GPtrArray *jmh_read_report(struct site *site, const char *kind);
/* Adds a program for each line of this kind that the site wants. */
void jmh_add_modules(struct site *site, const char *kind);
/* A step's `then`. A module that the report does not show as built gets the step's failure. */
bool jmh_list_built_modules(struct site *site, const struct step_outcome *outcome, void *unused, GError **error);
#endif
