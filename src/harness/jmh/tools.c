#include "harness/jmh/tools.h"

#include "base/error.h"
#include "base/files.h"

static const char *find_wrapper(struct site *site, const char *name)
{
    for (const char *directory = site->directory;;
         directory = arena_adopt(site->memory, g_path_get_dirname(directory))) {
        const char *wrapper = arena_printf(site->memory, "%s/%s", directory, name);
        if (g_file_test(wrapper, G_FILE_TEST_IS_REGULAR))
            return wrapper;
        if (g_str_equal(directory, "/") ||
            g_file_test(arena_printf(site->memory, "%s/.git", directory), G_FILE_TEST_EXISTS))
            return NULL;
    }
}

string_list jmh_build_tool(struct site *site, const char *wrapper, const char *tool, const char *package,
                           GError **error)
{
    const char *script = find_wrapper(site, wrapper);
    if (!script)
        return site_need_tool(site, tool, package, error) ? words_join(site->memory, WORDS(tool)) : NULL;
    /* A wrapper that was committed on Windows is not executable. */
    return words_join(site->memory, g_file_test(script, G_FILE_TEST_IS_EXECUTABLE) ? NULL : WORDS("sh"), WORDS(script));
}

string_list jmh_javac(struct site *site, const char *java_home, const char *class_path, const char *classes,
                      string_list sources, GError **error)
{
    /* Java 8 gives the JRE inside the JDK as its home. */
    const char *javac =
        arena_printf(site->memory, "%s%s/bin/javac", java_home, g_str_has_suffix(java_home, "/jre") ? "/.." : "");
    if (!g_file_test(javac, G_FILE_TEST_IS_EXECUTABLE)) {
        error_set(error, ERROR_TOOLCHAIN,
                  "%s has no javac; install a JDK (on Debian, the package default-jdk-headless) or set JAVA_HOME",
                  java_home);
        return NULL;
    }
    /* For Java 8, since a benchmark may ask for an older JVM than the build's. */
    string_list words =
        words_join(site->memory, WORDS(javac, "-J-XX:TieredStopAtLevel=1", "-nowarn", "-proc:none", "-source", "8",
                                       "-target", "8", "-sourcepath", "", "-cp", class_path, "-d", classes));
    for (; *sources; sources++) {
        const char *path = site_write_asset(site, *sources, error);
        if (!path)
            return NULL;
        words = words_join(site->memory, words, WORDS(path));
    }
    return directory_create(classes, error) ? words : NULL;
}
