#include "base/home.h"

GStrv companion_directories(void)
{
    GStrv directories = g_new0(char *, 3);
    g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);
    if (program) {
        g_autofree char *home = g_path_get_dirname(program);
        directories[0] = g_build_filename(home, "plugins", NULL);
        directories[1] = g_canonicalize_filename(INSTALLED_PLUGINS_FROM_BIN, home);
    }
    return directories;
}
