#include "cli/verdict.h"

#include <math.h>

#include "base/log.h"
#include "cli/environment.h"
#include "judge/judge.h"

static bool matches_a_row(const struct rule *rule, const results *side, bool with_its_floor)
{
    for (guint i = 0; i < side->series->len; i++)
        if (rule_matches(rule, results_at(side, i)) &&
            (!with_its_floor || rule_floor_applies(rule, results_at(side, i))))
            return true;
    return false;
}

/* A mistyped pattern would otherwise leave its benchmark under the default threshold, unnoticed. */
static void warn_of_idle_rules(const sides *both, const policy *settings)
{
    for (guint i = 0; i < settings->rules->len; i++) {
        const struct rule *rule = settings->rules->pdata[i];
        if (!matches_a_row(rule, both->candidate, false) && !matches_a_row(rule, both->base, false))
            log_warning("[rule %s] matches no benchmark here; benchgate inspect shows the names", rule->name);
        else if (!isnan(rule->floor) && !matches_a_row(rule, both->candidate, true))
            log_warning("[rule %s] floor: applies to no row; give it the rows' kind of unit, as in 50ns", rule->name);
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

int deliver_verdict(sides *both, const setup *loaded, outputs *destinations, GError **error)
{
    ci_describe_job(both);

    struct contest contest = {
        .base = both->base,
        .candidate = both->candidate,
        .base_label = both->base_label,
        .candidate_label = both->candidate_label,
        .settings = loaded->settings,
        .base_is_absent = both->base_is_absent,
        .may_be_empty = both->may_be_empty,
        .noise = loaded->noise,
        .problems = both->problems,
        .warnings = both->warnings,
        .ci = both->ci,
    };
    warn_of_idle_renames(both->base, loaded->settings);
    g_autoptr(arena) memory = arena_new();
    const struct benchgate_comparison *report = judge(memory, &contest, error);
    if (!report)
        return EXIT_CANNOT_JUDGE;
    if (!both->is_partial)
        warn_of_idle_rules(both, loaded->settings);
    return outputs_send(destinations, report);
}
