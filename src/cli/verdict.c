#include "cli/verdict.h"

#include <math.h>

#include "base/interrupt.h"
#include "base/log.h"
#include "environment/ci.h"
#include "report/comparison.h"
#include "report/error.h"

/* `matched` maps a rule to its rows. */
static void add_matches(const policy *settings, const results *side, GHashTable *matched)
{
    for (guint i = 0; settings->rules->len > 0 && i < side->series->len; i++) {
        g_autoptr(GPtrArray) rules = policy_rules_for(settings, results_at(side, i));
        for (guint j = 0; j < rules->len; j++) {
            if (!g_hash_table_contains(matched, rules->pdata[j]))
                g_hash_table_insert(matched, rules->pdata[j], g_ptr_array_new());
            g_ptr_array_add(g_hash_table_lookup(matched, rules->pdata[j]), results_at(side, i));
        }
    }
}

static bool matches_a_row(const struct rule *rule, const GPtrArray *rows, const struct amount *amount)
{
    for (guint i = 0; i < rows->len; i++)
        if (rule_matches(rule, rows->pdata[i]) && (!amount || amount_applies(*amount, rows->pdata[i])))
            return true;
    return false;
}

/* `list` is the patterns or the metrics of `trial`, a copy of a rule that is tried with one item at a time. */
static void warn_of_idle_items(const GPtrArray *rows, const struct rule *trial, GStrv *list, const char *key)
{
    GStrv items = *list;
    for (char **item = items; item && *item; item++) {
        char *alone[] = {*item, NULL};
        *list = alone;
        if (!matches_a_row(trial, rows, NULL))
            log_warning("[rule %s] %s: \"%s\" matches no row here", trial->name, key, *item);
        *list = items;
    }
}

static void warn_of_idle_amount(const GPtrArray *rows, const struct rule *rule, const struct amount *amount,
                                const char *key)
{
    if (!isnan(amount->value) && !matches_a_row(rule, rows, amount))
        log_warning("[rule %s] %s: applies to no row; give it the rows' kind of unit, as in 50ns", rule->name, key);
}

/* A mistyped pattern would otherwise leave its benchmark under the default threshold, unnoticed. */
static void warn_of_idle_rules(const sides *both, const policy *settings)
{
    g_autoptr(GHashTable) matched = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref);
    add_matches(settings, both->base, matched);
    for (size_t i = 0; i < sides_candidate_count(both); i++)
        add_matches(settings, sides_candidate(both, i), matched);
    for (guint i = 0; i < settings->rules->len; i++) {
        const struct rule *rule = settings->rules->pdata[i];
        const GPtrArray *rows = g_hash_table_lookup(matched, rule);
        if (!rows) {
            log_warning("[rule %s] matches no benchmark here; benchgate inspect shows the names", rule->name);
            continue;
        }
        struct rule trial = *rule;
        warn_of_idle_items(rows, &trial, &trial.patterns, "match");
        warn_of_idle_items(rows, &trial, &trial.metrics, "metric");
        if (rule->has_statistic && settings->medians_only)
            log_warning("[rule %s] statistic: has no effect with --history, which compares medians", rule->name);
        warn_of_idle_amount(rows, rule, &rule->floor, "floor");
        warn_of_idle_amount(rows, rule, &rule->max, "max");
        warn_of_idle_amount(rows, rule, &rule->min, "min");
    }
}

static void warn_of_idle_renames(const results *base, const policy *settings)
{
    GHashTableIter renames;
    void *old_name;
    for (g_hash_table_iter_init(&renames, settings->renames); g_hash_table_iter_next(&renames, &old_name, NULL);) {
        guint i = 0;
        while (i < base->series->len && !g_str_equal(results_at(base, i)->name, old_name))
            i++;
        if (i == base->series->len)
            log_warning("--rename: the base has no \"%s\"", (const char *)old_name);
    }
}

int deliver_verdict(sides *taken, const policy *settings, const noise_book *noise, outputs *destinations,
                    GError **error)
{
    g_autoptr(sides) both = taken;
    ci_describe_job(both);
    warn_of_idle_renames(both->base, settings);
    g_autoptr(arena) memory = arena_new();
    const struct benchgate_comparison *report = comparison_report(memory, both, settings, noise, error);
    /* A regression fails the workflow that measured it, and that is no second fault. */
    if (report && (report->passed || report->problems.count > 0) && ci_blame_measuring_workflow(both))
        report = comparison_report(memory, both, settings, noise, error);
    if (!report)
        return EXIT_CANNOT_JUDGE;
    if (!both->is_partial)
        warn_of_idle_rules(both, settings);
    g_clear_pointer(&both, sides_free); /* the outputs can use its memory */
    if (!report->passed || !interrupted())
        return outputs_send(destinations, report);
    outputs_send(destinations, report_with_problem(memory, report, "an interrupted run cannot pass the gate"));
    return EXIT_CANNOT_JUDGE;
}

void deliver_error(const arguments *given, const GError *error)
{
    g_autoptr(sides) job = sides_new("unknown", "unknown");
    ci_describe_job(job);
    g_autoptr(arena) memory = arena_new();
    struct output_request request = setup_output_request(given, REPORT_COMPARISON);
    outputs_send_error(&request, error_report(memory, job, error->message));
}
