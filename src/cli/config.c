#include "cli/config.h"

#include "base/error.h"
#include "base/text.h"
#include "read/ini.h"
#include "read/values.h"

#define RULE_KEYS "match, metric, threshold, floor, ignore, gate, better, exact, statistic, assumed-noise, label"

static bool read_gate_key(const struct ini_section *section, const struct ini_entry *entry, arguments *given,
                          GError **error)
{
    const struct flag *flag = flag_find(entry->name);
    if (flag && flag->groups & FLAG_IN_CONFIG) {
        g_autofree char *origin = g_strdup_printf("%s: [gate] ", section->path);
        g_autofree char *home = g_path_get_dirname(section->path), *beside = g_build_filename(home, entry->value, NULL);
        bool is_relative_path =
            g_str_equal(flag->name, "noise") && !g_path_is_absolute(entry->value) && !g_str_equal(home, ".");
        arguments_supply(given, flag->name, is_relative_path ? beside : entry->value, origin);
        return true;
    }
    g_autoptr(GString) keys = g_string_new(NULL);
    for (size_t i = 0; i < flag_count; i++)
        if (flags[i].groups & FLAG_IN_CONFIG)
            g_string_append_printf(keys, "%s%s", keys->len ? ", " : "", flags[i].name);
    return refuse(error, "%s; the keys are %s", flag ? "only a flag can set this" : "unknown key", keys->str);
}

static bool parse_choice(const char *text, enum choice *out, GError **error)
{
    bool yes;
    if (!parse_boolean(text, &yes, error))
        return false;
    *out = yes ? CHOICE_YES : CHOICE_NO;
    return true;
}

static bool read_rule_key(const char *key, const char *value, struct rule *rule, GError **error)
{
    if (text_is_blank(value))
        return refuse(error, "the value is empty");
    if (g_str_equal(key, "match")) /* names hold commas and spaces, but hardly ever a semicolon */
        rule->patterns = split_list(value, ";");
    else if (g_str_equal(key, "metric"))
        rule->metrics = split_list(value, ",;");
    else if (g_str_equal(key, "label"))
        rule->label = g_strdup(value);
    else if (g_str_equal(key, "threshold"))
        return parse_percent(value, &rule->threshold, error);
    else if (g_str_equal(key, "assumed-noise"))
        return parse_percent(value, &rule->assumed_noise, error);
    else if (g_str_equal(key, "floor"))
        return parse_amount(value, &rule->floor, &rule->floor_unit, error);
    else if (g_str_equal(key, "ignore"))
        return parse_choice(value, &rule->ignore, error);
    else if (g_str_equal(key, "gate"))
        return parse_choice(value, &rule->gate, error);
    else if (g_str_equal(key, "exact"))
        return parse_choice(value, &rule->exact, error);
    else if (g_str_equal(key, "better"))
        return better_parse(value, &rule->better) || refuse(error, "\"%s\" is neither lower nor higher", value);
    else if (g_str_equal(key, "statistic"))
        return (rule->has_statistic = statistic_parse(value, &rule->statistic)) ||
               refuse(error, "\"%s\" is not " STATISTIC_NAMES, value);
    else
        return refuse(error, "unknown key; the keys are " RULE_KEYS);
    return true;
}

static bool read_section(const struct ini_section *section, arguments *given, policy *settings, GError **error)
{
    struct rule *rule = g_str_equal(section->kind, "rule") ? policy_add_rule(settings, section->name) : NULL;
    for (guint i = 0; i < section->entries->len; i++) {
        const struct ini_entry *entry = section->entries->pdata[i];
        if (!(rule ? read_rule_key(entry->name, entry->value, rule, error)
                   : read_gate_key(section, entry, given, error)))
            return ini_blame(section, entry, error);
    }
    if (rule && !(rule->patterns && *rule->patterns) && !(rule->metrics && *rule->metrics && !rule->patterns))
        return refuse(error, "a rule needs match = PATTERN or metric = NAME; match = * is every benchmark") ||
               ini_blame(section, NULL, error);
    return true;
}

bool config_apply(const GPtrArray *sections, arguments *given, policy *settings, GError **error)
{
    for (guint i = 0; i < sections->len; i++) {
        const struct ini_section *section = sections->pdata[i];
        if (text_is_one_of(section->kind, "gate rule") && !read_section(section, given, settings, error))
            return false;
    }
    return true;
}
