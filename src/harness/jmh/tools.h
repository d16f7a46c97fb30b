/* The programs that build for the JVM. Returned words live in the site's memory. */
#ifndef HARNESS_JMH_TOOLS_H
#define HARNESS_JMH_TOOLS_H
#include "harness/site.h"

/* The words that start the checkout's `wrapper` script, or else `tool` from Debian's `package`. NULL on an error. */
string_list jmh_build_tool(struct site *site, const char *wrapper, const char *tool, const char *package,
                           GError **error);
/* A command that compiles the assets `sources` into `classes`. NULL on an error. */
string_list jmh_javac(struct site *site, const char *java_home, const char *class_path, const char *classes,
                      string_list sources, GError **error);
#endif
