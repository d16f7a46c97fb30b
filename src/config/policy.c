#include "config/policy.h"

#include <math.h>
#include <string.h>

#include "base/text.h"

static void rule_free(void *pointer)
{
    struct rule *rule = pointer;
    g_free(rule->name);
    g_strfreev(rule->patterns);
    g_strfreev(rule->metrics);
    g_free(rule->label);
    g_free(rule);
}

policy *policy_new(void)
{
    policy *settings = g_new(policy, 1);
    *settings = (policy){
        .threshold = 0.05,
        .false_alarms = 0.01,
        .fail_on = 1U << BENCHGATE_REGRESSION | 1U << BENCHGATE_FAILED,
        .rules = g_ptr_array_new_with_free_func(rule_free),
        .index = rule_index_new(),
        .acceptances = acceptances_new(),
        .renames = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
    };
    return settings;
}

void policy_free(policy *settings)
{
    g_ptr_array_unref(settings->rules);
    rule_index_free(settings->index);
    g_ptr_array_unref(settings->acceptances);
    g_hash_table_unref(settings->renames);
    g_free(settings);
}

struct rule *policy_add_rule(policy *settings, const char *name)
{
    struct rule *rule = g_new(struct rule, 1);
    *rule = (struct rule){.name = g_strdup(name),
                          .threshold = NAN,
                          .assumed_noise = NAN,
                          .floor = {.value = NAN},
                          .max = {.value = NAN},
                          .min = {.value = NAN}};
    g_ptr_array_add(settings->rules, rule);
    return rule;
}

static bool matches_any(GStrv patterns, const char *text)
{
    for (char **pattern = patterns; pattern && *pattern; pattern++)
        if (g_pattern_match_simple(*pattern, text))
            return true;
    return !patterns;
}

bool rule_matches(const struct rule *rule, const struct series *series)
{
    const char *other = series_other_name(series);
    /* A stored row may be unnamed. Only if a suite measured it is its qualifier sure to be its benchmark's name. */
    bool answers_to_other = other && series->design && g_strcmp0(series->design->benchmark, other) == 0;
    return matches_any(rule->metrics, series->metric) &&
           (matches_any(rule->patterns, series->name) || (answers_to_other && matches_any(rule->patterns, other)));
}

GPtrArray *policy_rules_for(const policy *settings, const struct series *series)
{
    g_autoptr(GArray) numbers = g_array_new(FALSE, FALSE, sizeof(guint));
    rule_index_find(settings->index, series->name, numbers);
    if (series_other_name(series))
        rule_index_find(settings->index, series_other_name(series), numbers);
    GPtrArray *rules = g_ptr_array_new();
    for (guint i = 0; i < numbers->len; i++)
        if (rule_matches(settings->rules->pdata[g_array_index(numbers, guint, i)], series))
            g_ptr_array_add(rules, settings->rules->pdata[g_array_index(numbers, guint, i)]);
    return rules;
}

/* floor = 50ns must not reach a benchmark's bytes, nor floor = 2 its seconds. */
bool amount_applies(struct amount amount, const struct series *series)
{
    if (isnan(amount.value))
        return false;
    return *amount.unit ? g_str_equal(amount.unit, series->unit) : !g_str_equal(series->unit, "s");
}

static void choose(bool *setting, enum choice choice)
{
    if (choice != CHOICE_UNSET)
        *setting = choice == CHOICE_YES;
}

static void apply(const struct rule *rule, const struct series *series, struct row_policy *row)
{
    if (!isnan(rule->threshold))
        row->threshold = rule->threshold;
    if (!isnan(rule->assumed_noise)) {
        row->assumed_noise = rule->assumed_noise;
        row->noise_is_stated = true;
    }
    if (amount_applies(rule->floor, series))
        row->floor = rule->floor.value;
    if (amount_applies(rule->max, series))
        row->max = rule->max.value;
    if (amount_applies(rule->min, series))
        row->min = rule->min.value;
    row->gated |= series->secondary && rule->metrics;
    choose(&row->gated, rule->gate);
    choose(&row->ignored, rule->ignore);
    choose(&row->exact, rule->exact);
    if (rule->better != BETTER_UNKNOWN)
        row->better = rule->better;
    if (rule->has_statistic) {
        row->has_statistic = true;
        row->statistic = rule->statistic;
    }
    if (rule->label) {
        row->label = rule->label;
        row->label_is_shared = !rule->patterns || rule->patterns[1] || strpbrk(rule->patterns[0], "*?");
    }
}

static struct row_policy row_by_its_rules(const policy *settings, const struct series *series)
{
    struct row_policy row = {
        .threshold = settings->threshold,
        .floor = series->floor,
        .max = INFINITY,
        .min = -INFINITY,
        .assumed_noise = DEFAULT_ASSUMED_NOISE,
        .gated = !series->secondary,
        .better = series->better,
    };
    g_autoptr(GPtrArray) rules = settings->rules->len ? policy_rules_for(settings, series) : NULL;
    for (guint i = 0; rules && i < rules->len; i++)
        apply(rules->pdata[i], series, &row);
    return row;
}

/* The base's direction stands until the change is merged. So does its statistic, unless the new one sees a slow tail.
 */
static struct row_policy stricter(struct row_policy row, struct row_policy old)
{
    if (old.ignored)
        return row;
    row.ignored = false;
    if (!old.gated && row.gated)
        return row;
    old.label = row.label;
    old.label_is_shared = row.label_is_shared;
    old.threshold = fmin(old.threshold, row.threshold);
    old.floor = fmin(old.floor, row.floor);
    old.max = fmin(old.max, row.max);
    old.min = fmax(old.min, row.min);
    old.assumed_noise = fmin(old.assumed_noise, row.assumed_noise);
    old.exact |= row.exact;
    if (!old.has_statistic && row.has_statistic &&
        (row.statistic == STATISTIC_MEAN ||
         (statistic_fraction(row.statistic) > 0.5) == (old.better != BETTER_HIGHER))) {
        old.has_statistic = true;
        old.statistic = row.statistic;
    }
    return old;
}

/* A benchmark that `each` made is named SECTION/STEM. */
static char *former_name(GHashTable *names, const char *name)
{
    g_autofree char *section = g_strndup(name, strcspn(name, "/"));
    const char *whole = g_hash_table_lookup(names, name), *start = g_hash_table_lookup(names, section);
    return whole || !start ? g_strdup(whole ? whole : name) : g_strconcat(start, name + strlen(section), NULL);
}

static struct row_policy row_as_it_was_named(const policy *rules, GHashTable *names, const struct series *series)
{
    g_autofree char *name = names ? former_name(names, series->name) : NULL;
    struct series as_it_was = *series;
    as_it_was.name = name ? name : series->name;
    return row_by_its_rules(rules, &as_it_was);
}

struct row_policy policy_for(const policy *settings, const struct series *series)
{
    struct row_policy row = settings->of_base
                                ? stricter(row_by_its_rules(settings, series),
                                           row_as_it_was_named(settings->of_base, settings->former_names, series))
                                : row_as_it_was_named(settings, settings->former_names, series);
    const double *threshold = settings->only_rows ? g_hash_table_lookup(settings->only_rows, series) : NULL;
    row.gated &= !settings->only_rows || threshold;
    row.threshold = threshold ? *threshold : row.threshold;
    if (settings->medians_only)
        row.statistic = STATISTIC_MEDIAN;
    return row;
}

policy policy_stricter_of(const policy *candidates, const policy *bases)
{
    policy both = *candidates;
    both.of_base = bases;
    both.fail_on |= bases->fail_on;
    both.false_alarms = fmax(both.false_alarms, bases->false_alarms);
    return both;
}

double policy_threshold(const policy *settings)
{
    return fmin(settings->threshold, settings->of_base ? settings->of_base->threshold : INFINITY);
}

bool policy_has_limits(const policy *settings)
{
    for (guint i = 0; i < settings->rules->len; i++) {
        const struct rule *rule = settings->rules->pdata[i];
        if (!isnan(rule->max.value) || !isnan(rule->min.value))
            return true;
    }
    return settings->of_base && policy_has_limits(settings->of_base);
}

bool policy_fails_on(const policy *settings, enum benchgate_verdict verdict)
{
    return settings->fail_on >> verdict & 1;
}

const char *verdict_name(enum benchgate_verdict verdict)
{
    static const char *const names[] = {"regression", "improvement", "unchanged",   "inconclusive", "added",
                                        "missing",    "failed",      "unavailable", "incomparable"};
    return names[verdict];
}
