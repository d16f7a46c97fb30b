#include "config/rules.h"

#include <string.h>

#include "base/error.h"
#include "base/text.h"
#include "config/ini.h"
#include "config/values.h"
#include "model/metrics.h"

#define RULE_KEYS                                                                                                      \
    "match, metric, threshold, floor, max, min, ignore, gate, better, exact, statistic, assumed-noise, label"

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
        return parse_amount(value, &rule->floor.value, &rule->floor.unit, error);
    else if (g_str_equal(key, "max"))
        return parse_amount(value, &rule->max.value, &rule->max.unit, error);
    else if (g_str_equal(key, "min"))
        return parse_amount(value, &rule->min.value, &rule->min.unit, error);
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

static bool read_rule(const struct ini_section *section, struct rule *rule, GError **error)
{
    for (guint i = 0; i < section->entries->len; i++) {
        const struct ini_entry *entry = section->entries->pdata[i];
        g_autofree char *value =
            text_is_one_of(entry->name, "match metric") ? ini_list_value(entry) : g_strdup(entry->value);
        if (!read_rule_key(entry->name, value, rule, error))
            return ini_blame(section, entry, error);
    }
    if (!(rule->patterns && *rule->patterns) && !(rule->metrics && *rule->metrics && !rule->patterns))
        return refuse(error, "a rule needs match = PATTERN or metric = NAME; match = * is every benchmark") ||
               ini_blame(section, NULL, error);
    return true;
}

bool rules_read(const GPtrArray *sections, policy *settings, GError **error)
{
    for (guint i = 0; i < sections->len; i++) {
        const struct ini_section *section = sections->pdata[i];
        if (!g_str_equal(section->kind, "rule"))
            continue;
        struct rule *rule = policy_add_rule(settings, section->name);
        if (!read_rule(section, rule, error))
            return false;
        rule_index_add(settings->index, rule->patterns, settings->rules->len - 1);
    }
    return true;
}
