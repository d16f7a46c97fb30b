/* What the user asks of the gate: the settings for the whole report, and rules for single rows. */
#ifndef CONFIG_POLICY_H
#define CONFIG_POLICY_H
#include <benchgate/comparison.h>

#include "config/acceptance.h"
#include "config/rule_index.h"
#include "config/values.h"
#include "model/statistic.h"

/* About the median run-to-run deviation of 586 JVM benchmarks. */
#define DEFAULT_ASSUMED_NOISE 0.02

/* It applies only to rows in its kind of unit. */
struct amount {
    double value;
    const char *unit; /* "" for a bare number */
};

/* A number that a rule leaves unset is NAN. */
struct rule {
    char *name;
    GStrv patterns, metrics; /* globs; no `metrics` means all */
    double threshold, assumed_noise;
    struct amount floor, max, min;
    enum choice ignore, exact, gate;
    enum better better;
    bool has_statistic;
    enum statistic statistic;
    char *label;
};

/* Never changed once it is loaded. A variant is a copy of the struct, which borrows the rest. */
typedef struct policy {
    double threshold, false_alarms;
    unsigned fail_on;  /* bits, by enum benchgate_verdict */
    GPtrArray *rules;  /* later ones win */
    rule_index *index; /* of the rules */
    GPtrArray *acceptances;
    GHashTable *renames;          /* the base's name to the candidate's */
    GHashTable *only_rows;        /* or NULL. Series, by identity, to their thresholds (double); no other row gates */
    const struct policy *of_base; /* or NULL. Each row gets the stricter of its own settings and these */
    GHashTable *former_names;     /* or NULL. A benchmark's name to the one that the base's rules know it by */
    bool medians_only;            /* no rule can choose another statistic */
} policy;

/* The settings of one row, with all rules applied. Strings are borrowed from the policy. */
struct row_policy {
    double threshold, floor;
    double max, min; /* infinite if there is no such limit */
    double assumed_noise;
    const char *label;
    enum better better;
    enum statistic statistic;
    bool has_statistic;
    bool noise_is_stated; /* by a rule, so it stands even for one bare value */
    bool ignored, exact, gated;
    bool label_is_shared; /* by several benchmarks, so the name must stay beside it */
};

policy *policy_new(void);
void policy_free(policy *settings);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(policy, policy_free)

struct rule *policy_add_rule(policy *settings, const char *name);
bool rule_matches(const struct rule *rule, const struct series *series);
/* Those that match, in their order, for the caller to unref. One may stand twice running. */
GPtrArray *policy_rules_for(const policy *settings, const struct series *series);
bool amount_applies(struct amount amount, const struct series *series);
struct row_policy policy_for(const policy *settings, const struct series *series);
/* A variant that asks at least as much as both. */
policy policy_stricter_of(const policy *candidates, const policy *bases);
/* Of the rows that no rule gives another. */
double policy_threshold(const policy *settings);
bool policy_has_limits(const policy *settings);
bool policy_fails_on(const policy *settings, enum benchgate_verdict verdict);

const char *verdict_name(enum benchgate_verdict verdict);
#endif
