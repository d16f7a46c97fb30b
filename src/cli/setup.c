#include "cli/setup.h"

#include <string.h>

#include "base/log.h"
#include "base/text.h"
#include "calibrate/file.h"
#include "cli/config.h"
#include "cli/idle_flags.h"
#include "config/ini.h"
#include "config/rules.h"
#include "config/values.h"
#include "read/formats.h"

#define FEWEST_FALSE_ALARMS 1e-6

static bool parse_verdicts(const char *text, unsigned *out, GError **error)
{
    g_auto(GStrv) words = split_list(text, ", ;");
    *out = 0;
    if (words[0] && !words[1] && text_is_one_of(words[0], "none"))
        return true;
    for (char **word = words; *word; word++) {
        if (!text_is_one_of(*word, FAILING_VERDICTS))
            return refuse(error,
                          "\"%s\" cannot fail the gate; use regression, failed, missing, inconclusive, "
                          "incomparable or unavailable, or none alone",
                          *word);
        for (enum benchgate_verdict verdict = 0; verdict <= BENCHGATE_INCOMPARABLE; verdict++)
            if (text_is_one_of(*word, verdict_name(verdict)))
                *out |= 1U << verdict;
    }
    return *out || refuse(error, "the list is empty; write none to let nothing fail the gate");
}

/* Names can hold = themselves, as in Sort/n=10=Order/n=10: the middle one parts them. */
static bool add_rename(policy *settings, const char *text, GError **error)
{
    g_auto(GStrv) parts = g_strsplit(text, strstr(text, "=>") ? "=>" : "=", -1);
    guint count = g_strv_length(parts);
    if (count == 0 || count % 2 || !*parts[0] || !*parts[count - 1])
        return refuse(error, "\"%s\" is not OLD=NEW; if the names hold = themselves, write OLD=>NEW", text);
    char *new_name = g_strjoinv("=", parts + count / 2);
    char *old_name = g_strndup(text, strlen(text) - strlen(new_name) - (strstr(text, "=>") ? 2 : 1));
    const char *earlier = g_hash_table_lookup(settings->renames, old_name);
    if (earlier && !g_str_equal(earlier, new_name))
        log_warning("--rename of \"%s\" to \"%s\" has no effect, since a later one replaces it", old_name, earlier);
    g_hash_table_insert(settings->renames, old_name, new_name);
    return true;
}

static bool read_policy(const arguments *given, policy *settings, GError **error)
{
    if (!argument_percent(given, "threshold", &settings->threshold, error) ||
        !argument_percent(given, "false-alarms", &settings->false_alarms, error))
        return false;
    if (settings->false_alarms < FEWEST_FALSE_ALARMS || settings->false_alarms >= 0.5)
        return refuse(error, "must be at least 0.0001%% and under 50%%") ||
               argument_blame(given, "false-alarms", error);
    g_autofree char *verdicts =
        argument(given, "fail-on") ? g_strjoinv(",", (char **)argument_list(given, "fail-on")) : NULL;
    if (verdicts && !parse_verdicts(verdicts, &settings->fail_on, error))
        return argument_blame(given, "fail-on", error);
    for (const char *const *rename = argument_list(given, "rename"); rename && *rename; rename++)
        if (!add_rename(settings, *rename, error))
            return argument_blame(given, "rename", error);
    for (const char *const *text = argument_list(given, "accept"); text && *text; text++)
        if (!acceptances_add(settings->acceptances, *text, error))
            return argument_blame(given, "accept", error);
    return true;
}

static bool read_input_options(const arguments *given, struct read_options *reading, GError **error)
{
    const char *better = argument(given, "better");
    reading->format = argument(given, "format");
    reading->unit = argument(given, "unit");
    if (reading->format && !format_check_name(reading->format, error))
        return argument_blame(given, "format", error);
    if (reading->unit && !g_utf8_validate(reading->unit, -1, NULL))
        return refuse(error, "not UTF-8") || argument_blame(given, "unit", error);
    if (better && !better_parse(better, &reading->better))
        return refuse(error, "\"%s\" is neither lower nor higher", better) || argument_blame(given, "better", error);
    return argument_switch(given, "samples-are-runs", &reading->samples_are_runs, error);
}

/* The suite file wins over the config: the first value supplied for a key stands, and the last rule. */
static bool apply_files(const setup *loaded, policy *settings, arguments *given, GError **error)
{
    const GPtrArray *suite_file = loaded->suite_file;
    return (!suite_file || config_supply_gate(suite_file, given, error)) &&
           config_supply_gate(loaded->config, given, error) && rules_read(loaded->config, settings, error) &&
           (!suite_file || rules_read(suite_file, settings, error));
}

static bool read_settings(setup *loaded, arguments *given, GError **error)
{
    policy *settings = policy_new();
    loaded->settings = settings;
    return apply_files(loaded, settings, given, error) && read_policy(given, settings, error) &&
           read_input_options(given, &loaded->reading, error) &&
           argument_switch(given, "allow-missing-baseline", &loaded->allow_missing_baseline, error);
}

setup *setup_load(arguments *given, GError **error)
{
    const char *path = argument(given, "config");
    if (!path && g_file_test(DEFAULT_CONFIG, G_FILE_TEST_EXISTS))
        path = DEFAULT_CONFIG;
    return setup_from(path ? ini_load(path, error) : g_ptr_array_new(), given, error);
}

setup *setup_of_base(GPtrArray *config, GPtrArray *suite_file, arguments *given, GError **error)
{
    g_autoptr(setup) loaded = g_new0(setup, 1);
    config_migrate(config);
    *loaded = (setup){.config = g_ptr_array_ref(config), .suite_file = suite_file ? g_ptr_array_ref(suite_file) : NULL};
    return read_settings(loaded, given, error) ? g_steal_pointer(&loaded) : NULL;
}

setup *setup_from(GPtrArray *config, arguments *given, GError **error)
{
    g_autoptr(setup) loaded = g_new0(setup, 1);
    loaded->config = config;
    const char *suite_path = argument(given, "suite");
    if (!config || (suite_path && !(loaded->suite_file = ini_load(suite_path, error))) ||
        !read_settings(loaded, given, error))
        return NULL;
    warn_of_idle_flags(given, loaded->suite_file ? loaded->suite_file : loaded->config);
    return g_steal_pointer(&loaded);
}

bool setup_load_noise(setup *loaded, const arguments *given, GError **error)
{
    if (!text_is_set(argument(given, "noise")))
        return true;
    loaded->noise = noise_file_load(argument(given, "noise"), error);
    return loaded->noise != NULL;
}

void setup_free(setup *loaded)
{
    g_clear_pointer(&loaded->noise, noise_book_free);
    g_clear_pointer(&loaded->config, g_ptr_array_unref);
    g_clear_pointer(&loaded->suite_file, g_ptr_array_unref);
    if (loaded->settings)
        policy_free((policy *)loaded->settings);
    g_free(loaded);
}

struct output_request setup_output_request(const arguments *given, enum report_kind kind)
{
    return (struct output_request){kind, argument_list(given, "output"), argument_list(given, "set"),
                                   argument_list(given, "plugin-dir"), arguments_operands(given)};
}

outputs *setup_outputs(const arguments *given, enum report_kind kind, GError **error)
{
    struct output_request request = setup_output_request(given, kind);
    return outputs_open(&request, error);
}
