/* Maven compiles the modules with benchmarks and those that they need in one reactor, and installs nothing. */
#include <string.h>

#include "base/error.h"
#include "base/files.h"
#include "harness/jmh/modules.h"
#include "harness/jmh/tools.h"

#define EXTENSION_INDEX "benchgate.JmhMaven\n"

static const char *extension_classes(struct site *site)
{
    return arena_printf(site->memory, "%s/extension", site->work);
}

static string_list maven_with_extension(struct site *site, string_list own_flags)
{
    const char *extension = arena_printf(site->memory, "-Dmaven.ext.class.path=%s", extension_classes(site));
    return words_join(site->memory, site->state, WORDS("--batch-mode", "--quiet", extension, jmh_ask_for_report(site)),
                      site->recipe->build_flags, own_flags);
}

/* Maven takes the path of a module only as a relative one. */
static const char *as_seen_from(struct site *site, const char *directory, const char *path)
{
    g_autofree char *real = realpath(directory, NULL);
    GString *relative = g_string_new(NULL);
    for (const char *slash = real; slash && (slash = strchr(slash, '/')); slash++)
        g_string_append(relative, "../");
    return arena_adopt(site->memory, g_string_free(g_string_append(relative, path + 1), FALSE));
}

static void append_module(struct site *site, GString *pom, const char *directory)
{
    g_autofree char *escaped = g_markup_escape_text(as_seen_from(site, site->work, directory), -1);
    g_string_append_printf(pom, "<module>%s</module>", escaped);
}

/* Built by itself, a module outside the reactor would take the others from the local repository. */
static bool write_aggregator(struct site *site, guint first_outsider, const char *path, GError **error)
{
    g_autoptr(GString) pom = g_string_new("<project><modelVersion>4.0.0</modelVersion><groupId>benchgate</groupId>"
                                          "<artifactId>all</artifactId><version>1</version>"
                                          "<packaging>pom</packaging><modules>");
    append_module(site, pom, site->directory);
    for (guint i = first_outsider; i < site->programs->len; i++)
        append_module(site, pom, ((struct program *)site->programs->pdata[i])->path);
    g_string_append(pom, "</modules></project>\n");
    return file_replace(path, pom->str, pom->len, error);
}

static bool compile_modules(struct site *site, G_GNUC_UNUSED const struct step_outcome *outcome,
                            G_GNUC_UNUSED void *unused, GError **error)
{
    jmh_add_modules(site, "module");
    guint members = site->programs->len;
    jmh_add_modules(site, "outsider");
    if (site->programs->len == 0)
        return true;
    bool has_outsiders = site->programs->len > members;
    const char *pom = arena_printf(site->memory, "%s/pom.xml", has_outsiders ? site->work : site->directory);
    if (has_outsiders && !write_aggregator(site, members, pom, error))
        return false;

    g_autoptr(GString) chosen = g_string_new(NULL);
    for (guint i = 0; i < site->programs->len; i++) {
        const struct program *program = site->programs->pdata[i];
        g_string_append_printf(chosen, "%s%s", i ? "," : "",
                               has_outsiders ? as_seen_from(site, site->work, program->path) : program->name);
    }
    string_list words = maven_with_extension(
        site, WORDS("--file", pom, "--fail-at-end", "--also-make", "--projects", chosen->str, "process-test-classes"));
    /* mvn looks for the project's .mvn above the pom that it is given. */
    const char *base = arena_printf(site->memory, "MAVEN_BASEDIR=%s", site->directory);
    site_queue(site, (struct step){"mvn",
                                   {words, .variables = has_outsiders ? WORDS(base) : NULL},
                                   jmh_list_built_modules,
                                   .may_fail = true});
    return true;
}

static bool compile_extension(struct site *site, const struct step_outcome *outcome, G_GNUC_UNUSED void *unused,
                              GError **error)
{
    g_autoptr(GRegex) homes = g_regex_new("Maven home: (\\V+)\\R.*runtime: (\\V+)", G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(homes, outcome->output, 0, &match)) {
        error_set(error, ERROR_TOOLCHAIN, "what mvn --version prints is not understood; use Maven 3.6 or later");
        return false;
    }
    g_autofree char *maven_home = g_match_info_fetch(match, 1), *java_home = g_match_info_fetch(match, 2);
    const char *classes = extension_classes(site);
    string_list javac = jmh_javac(site, java_home, arena_printf(site->memory, "%s/lib/*", maven_home), classes,
                                  WORDS("JmhMaven.java"), error);
    if (!javac || !file_replace(arena_printf(site->memory, "%s/META-INF/sisu/javax.inject.Named", classes),
                                EXTENSION_INDEX, strlen(EXTENSION_INDEX), error))
        return false;
    site_queue(site, (struct step){"javac", {.words = javac}, .advice = "use Maven 3.6 or later"});
    site_queue(site, (struct step){"mvn validate",
                                   {.words = maven_with_extension(site, WORDS("validate"))},
                                   .then = compile_modules});
    return true;
}

bool jmh_build_with_maven(struct site *site, GError **error)
{
    site->state = (void *)jmh_build_tool(site, "mvnw", "mvn", "maven", error);
    if (!site->state)
        return false;
    string_list words = words_join(site->memory, site->state, WORDS("--batch-mode", "--version"));
    site_queue(site, (struct step){"mvn --version", {.words = words}, .then = compile_extension});
    return true;
}
