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

char *companion_program(const char *name)
{
    g_auto(GStrv) directories = companion_directories();
    for (char **directory = directories; *directory; directory++) {
        g_autofree char *path = g_build_filename(*directory, name, NULL);
        if (g_file_test(path, G_FILE_TEST_IS_EXECUTABLE))
            return g_steal_pointer(&path);
    }
    return NULL;
}
