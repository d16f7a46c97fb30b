/* Gradle finds, builds and describes the modules in one call, as jmh.init.gradle tells it. */
#include "harness/jmh/modules.h"
#include "harness/jmh/tools.h"

/* The key `targets` as a regular expression, so that Gradle builds no more than is wanted. */
static const char *targets_option(struct site *site)
{
    GString *option = g_string_new(site->recipe->targets ? "" : ".*");
    for (string_list glob = site->recipe->targets; glob && *glob; glob++)
        g_string_append_printf(option, "%s|", regex_for_text(site->memory, *glob));
    g_string_replace(option, "\\*", ".*", 0);
    g_string_replace(option, "\\?", ".", 0);
    return arena_adopt(site->memory, g_string_free(g_string_prepend(option, "-Dbenchgate.targets="), FALSE));
}

static bool add_modules(struct site *site, const struct step_outcome *outcome, void *unused, GError **error)
{
    jmh_add_modules(site, "module");
    return jmh_list_built_modules(site, outcome, unused, error);
}

bool jmh_build_with_gradle(struct site *site, GError **error)
{
    string_list gradle = jmh_build_tool(site, "gradlew", "gradle", "gradle", error);
    const char *script = gradle ? site_write_asset(site, "jmh.init.gradle", error) : NULL;
    if (!script)
        return false;
    /* A daemon would go on compiling and collecting beside the runs. A cached configuration would skip the script;
     * unlike a flag, a property that turns it off is accepted by every version. */
    string_list words =
        words_join(site->memory, gradle,
                   WORDS("--no-daemon", "--quiet", "--continue", "--no-configure-on-demand", "--init-script", script,
                         "-Dorg.gradle.configuration-cache=false", "-Dorg.gradle.unsafe.configuration-cache=false",
                         jmh_ask_for_report(site), targets_option(site)),
                   site->recipe->build_flags, WORDS(":benchgateAllJmh"));
    site_queue(site, (struct step){"gradle", {.words = words}, add_modules, .may_fail = true});
    return true;
}
