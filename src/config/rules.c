#include "config/rules.h"

#include <string.h>

#include "base/error.h"
#include "base/text.h"
#include "config/ini.h"
#include "config/values.h"
#include "model/metrics.h"

#define RULE_KEYS                                                                                                      \
    "match, metric, threshold, floor, max, min, ignore, gate, better, exact, statistic, assumed-noise, label"

/* Several words could be a name or a comment. An item that matches nothing gets its warning later. */
static enum ini_tail tail_of_patterns(const char *tail)
{
    g_auto(GStrv) items = split_list(tail, ";");
    return !items[0] || !strchr(items[0], ' ') || strchr(items[0], '*') ? TAIL_ITEMS : TAIL_UNCLEAR;
}

static enum ini_tail tail_of_metrics(const char *tail)
{
    if (!g_regex_match_simple("[^,;\\s]\\s+[^,;\\s]", tail, 0, 0))
        return TAIL_ITEMS;
    g_auto(GStrv) words = split_list(tail, ",; \t");
    for (size_t i = 0; i < metric_count; i++)
        if (g_str_equal(words[0], metrics[i].name))
            return TAIL_UNCLEAR;
    return TAIL_COMMENT;
}

static char *value_of(const struct ini_section *section, const struct ini_entry *entry)
{
    if (g_str_equal(entry->name, "match"))
        return ini_list_value(section, entry, tail_of_patterns);
    return g_str_equal(entry->name, "metric") ? ini_list_value(section, entry, tail_of_metrics)
                                              : g_strdup(entry->value);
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
        g_autofree char *value = value_of(section, entry);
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
        if (g_str_equal(section->kind, "rule") && !read_rule(section, policy_add_rule(settings, section->name), error))
            return false;
    }
    return true;
}
