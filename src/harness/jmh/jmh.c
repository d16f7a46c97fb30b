/* JMH: one program for each module with benchmarks, and one row for each method and combination of its parameters. */
#include <math.h>
#include <string.h>

#include "harness/harness.h"
#include "harness/jmh/modules.h"

static const char *const maven_files[] = {"pom.xml", NULL};
static const char *const gradle_settings[] = {"settings.gradle", "settings.gradle.kts", NULL};
static const char *const gradle_scripts[] = {"build.gradle", "build.gradle.kts", NULL};

/* The closest directory, from `directory` up, that has one of the files; or NULL. */
static const char *nearest_with(project *tree, const char *directory, string_list names)
{
    const char *nearest = NULL;
    for (; *names; names++) {
        const char *found = project_nearest(tree, directory, *names);
        if (found && (!nearest || g_str_equal(nearest, ".") || strlen(found) > strlen(nearest)))
            nearest = found;
    }
    return nearest;
}

/* The modules that a benchmark needs are built from there, even if the reactor lacks the benchmark's own. */
static const char *outermost_pom(project *tree, const char *directory)
{
    const char *outermost = project_nearest(tree, directory, "pom.xml");
    for (const char *above; outermost && !g_str_equal(outermost, "."); outermost = above)
        if (!(above = project_nearest(tree, project_directory(tree, outermost), "pom.xml")))
            break;
    return outermost;
}

static void find(project *tree, GArray *sightings)
{
    for (string_list file =
             project_find(tree, "\\.(java|kt|scala|groovy)$", "^import org\\.openjdk\\.jmh\\.annotations\\.");
         *file; file++) {
        const char *directory = project_directory(tree, *file);
        const char *maven = outermost_pom(tree, directory), *gradle = nearest_with(tree, directory, gradle_settings);
        gradle = gradle ? gradle : nearest_with(tree, directory, gradle_scripts);
        if (maven)
            sightings_add(sightings, (struct sighting){maven, "default-jdk-headless maven", NULL});
        else if (gradle)
            sightings_add(sightings,
                          (struct sighting){gradle,
                                            project_nearest(tree, gradle, "gradlew") ? "default-jdk-headless"
                                                                                     : "default-jdk-headless gradle",
                                            NULL});
    }
}

static bool has_any(struct site *site, string_list names)
{
    for (; *names; names++)
        if (g_file_test(arena_printf(site->memory, "%s/%s", site->directory, *names), G_FILE_TEST_EXISTS))
            return true;
    return false;
}

static bool build(struct site *site, GError **error)
{
    if (has_any(site, maven_files))
        return jmh_build_with_maven(site, error);
    if (has_any(site, gradle_settings) || has_any(site, gradle_scripts))
        return jmh_build_with_gradle(site, error);
    return true;
}

/* A row's id holds its selector, and then the words that start its JVM. */
static string_list words_of_id(arena *memory, const struct row *row)
{
    g_auto(GStrv) escaped = g_strsplit(row->id, "\t", -1);
    const char **words = arena_array(memory, const char *, g_strv_length(escaped) + 1);
    for (size_t i = 0; escaped[i]; i++)
        words[i] = arena_adopt(memory, g_uri_unescape_string(escaped[i], NULL));
    return words;
}

static struct command_line run(arena *memory, G_GNUC_UNUSED const struct site *site, const struct run_request *request)
{
    const struct jmh_module *module = request->program->detail;
    string_list id = words_of_id(memory, request->rows->pdata[0]);
    bool is_profiled = request->purpose == PURPOSE_PROFILE;
    const char *purpose = is_profiled ? "profile" : request->purpose == PURPOSE_REHEARSE ? "rehearse" : "time";
    /* JMH's lock is in the temporary directory. The JVM's shared counters would be in /tmp whatever that is. */
    string_list words =
        words_join(memory, id + 1,
                   WORDS("-XX:+PerfDisableSharedMem", arena_printf(memory, "-Djava.io.tmpdir=%s", request->output),
                         arena_printf(memory, "-XX:ErrorFile=%s/crash.log", request->output)),
                   is_profiled ? WORDS("-XX:+UnlockDiagnosticVMOptions", "-XX:+DebugNonSafepoints") : NULL,
                   WORDS("-cp", module->class_path, "benchgate.JmhRun", purpose,
                         arena_printf(memory, "%.0f", ceil(request->seconds * 1000)), request->output, id[0]),
                   module->options);
    return (struct command_line){words, .directory = request->program->path,
                                 .results = arena_printf(memory, "%s/results.json", request->output)};
}

const struct harness harness_jmh = {
    .name = "jmh",
    .title = "JMH",
    .usual_seconds = 0.4,
    .shortest_seconds = 0.2,
    .find = find,
    .build = build,
    .run = run,
    .profiler = &(const struct runtime_profiler){"Java Flight Recorder", "", NULL, read_folded},
};
