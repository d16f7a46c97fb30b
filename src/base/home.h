/* Where the files that come with the program are: its plugins, its launcher and its tracer. */
#ifndef BASE_HOME_H
#define BASE_HOME_H
#include <glib.h>

/* The directory in a build tree, then the one in an installed tree. Both follow the program if it is moved. */
GStrv companion_directories(void);

/* The path of a program in one of those, for the caller to g_free; or NULL. */
char *companion_program(const char *name);
#endif
