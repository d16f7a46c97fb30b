/* Where the files that come with the program are: its plugins and its launcher. */
#ifndef BASE_HOME_H
#define BASE_HOME_H
#include <glib.h>

/* The directory in a build tree, then the one in an installed tree. Both follow the program if it is moved. */
GStrv companion_directories(void);
#endif
