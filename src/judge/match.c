#include "judge/match.h"

#include <string.h>

#include "model/metrics.h"
#include "model/origins.h"
#include "model/statistic.h"

struct pairing {
    const results *base, *candidate;
    const policy *settings;
    GHashTable *partners; /* a candidate's series to the base's */
    GHashTable *taken;    /* the base's series that have a partner */
    bool has_unmeasured;  /* on either side */
};

/* Gives the key under which leftover series may pair up, or NULL to sit the pass out. */
typedef char *(*pairing_key)(const struct series *series, const char *name);

static const char *base_name(const struct pairing *pairing, const struct series *series)
{
    const char *renamed = g_hash_table_lookup(pairing->settings->renames, series->name);
    return renamed ? renamed : series->name;
}

static void pair(struct pairing *pairing, const struct series *base, const struct series *candidate)
{
    g_hash_table_insert(pairing->partners, (void *)candidate, (void *)base);
    g_hash_table_add(pairing->taken, (void *)base);
}

static void pair_by_identity(struct pairing *pairing, bool renamed)
{
    for (guint i = 0; i < pairing->base->series->len; i++) {
        const struct series *base = results_at(pairing->base, i);
        const char *name = base_name(pairing, base);
        if ((name != base->name) != renamed)
            continue;
        const struct series *candidate = renamed
                                             ? results_find(pairing->candidate, name, base->qualifiers, base->metric)
                                             : results_find_like(pairing->candidate, base);
        if (candidate && !g_hash_table_contains(pairing->partners, candidate))
            pair(pairing, base, candidate);
    }
}

/* Maps each key to the one leftover series that has it, or to NULL if several do. */
static GHashTable *index_leftovers(const struct pairing *pairing, const results *side, bool is_base, pairing_key key_of)
{
    GHashTable *index = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < side->series->len; i++) {
        struct series *series = results_at(side, i);
        if (g_hash_table_contains(is_base ? pairing->taken : pairing->partners, series))
            continue;
        char *key = key_of(series, is_base ? base_name(pairing, series) : series->name);
        if (key)
            g_hash_table_insert(index, key, g_hash_table_contains(index, key) ? NULL : series);
    }
    return index;
}

static void pair_leftovers(struct pairing *pairing, pairing_key key_of, bool one_lacks_qualifiers)
{
    if (g_hash_table_size(pairing->taken) == pairing->base->series->len)
        return;
    g_autoptr(GHashTable) bases = index_leftovers(pairing, pairing->base, true, key_of);
    g_autoptr(GHashTable) candidates = index_leftovers(pairing, pairing->candidate, false, key_of);
    GHashTableIter leftovers;
    void *key, *value;
    for (g_hash_table_iter_init(&leftovers, bases); g_hash_table_iter_next(&leftovers, &key, &value);) {
        const struct series *base = value, *candidate = g_hash_table_lookup(candidates, key);
        if (base && candidate && !(one_lacks_qualifiers && *base->qualifiers && *candidate->qualifiers))
            pair(pairing, base, candidate);
    }
}

static char *name_and_metric(const struct series *series, const char *name)
{
    return g_strconcat(series->metric, "\n", name, NULL);
}

static char *identity_with_origin(const struct series *series, const char *name)
{
    g_autofree char *rest = series->origin ? qualifiers_without_origin(series) : NULL;
    return rest ? g_strjoin("\n", series->metric, series->origin, rest, name, NULL) : NULL;
}

/* A time that became a rate is still the same benchmark, but a count is never the partner of either. */
static bool is_main_measurement(const struct series *series)
{
    return series_is_main_figure(series) && !series->counted;
}

static char *benchmark_of_main_figure(const struct series *series, const char *name)
{
    return is_main_measurement(series) ? g_strconcat(series->qualifiers, "\n", name, NULL) : NULL;
}

static char *name_alone(const struct series *series, const char *name)
{
    return series->secondary ? NULL : g_strdup(name);
}

static char *metric_alone(const struct series *series, G_GNUC_UNUSED const char *name)
{
    return g_strdup(series->metric);
}

static char *main_figure_alone(const struct series *series, G_GNUC_UNUSED const char *name)
{
    return is_main_measurement(series) ? g_strdup("") : NULL;
}

static bool is_one_benchmark(const results *side)
{
    for (guint i = 1; i < side->series->len; i++)
        if (!g_str_equal(results_at(side, i)->name, results_at(side, 0)->name) ||
            !g_str_equal(results_at(side, i)->qualifiers, results_at(side, 0)->qualifiers))
            return false;
    return side->series->len > 0;
}

static bool has_unmeasured(const results *side)
{
    for (guint i = 0; i < side->series->len; i++)
        if (results_at(side, i)->status != SERIES_MEASURED)
            return true;
    return false;
}

static bool is_broken_in(const results *side, const char *name, const struct series *series)
{
    const struct series *time = results_find(side, name, series->qualifiers, METRIC_TIME);
    return time && time->status != SERIES_MEASURED && !time->same_inputs;
}

/* A benchmark that failed or was skipped is one row, not one more for each of its other metrics. */
static bool is_covered_by_a_failure(const struct pairing *pairing, const struct match *match)
{
    const struct series *subject = match_subject(match);
    if (subject->status != SERIES_MEASURED || (match->base && match->base->status != SERIES_MEASURED))
        return false;
    return is_broken_in(pairing->candidate, match->candidate ? subject->name : base_name(pairing, subject), subject) ||
           is_broken_in(pairing->base, match->base ? match->base->name : subject->name, subject);
}

static void add_match(const struct pairing *pairing, struct match match, GArray *matches)
{
    if (!pairing->has_unmeasured || !is_covered_by_a_failure(pairing, &match))
        g_array_append_val(matches, match);
}

GArray *match_sides(const results *base, const results *candidate, const policy *settings)
{
    g_autoptr(GHashTable) partners = g_hash_table_new(NULL, NULL), taken = g_hash_table_new(NULL, NULL);
    struct pairing pairing = {base,     candidate, settings,
                              partners, taken,     has_unmeasured(base) || has_unmeasured(candidate)};
    pair_by_identity(&pairing, true);
    pair_by_identity(&pairing, false);
    pair_leftovers(&pairing, identity_with_origin, false);     /* one side has more jobs or files */
    pair_leftovers(&pairing, name_and_metric, true);           /* say, Go text without its pkg: line */
    pair_leftovers(&pairing, benchmark_of_main_figure, false); /* a time that became a rate, or a failure */
    if (g_hash_table_size(taken) == 0)
        pair_leftovers(&pairing, name_alone, true);
    if (is_one_benchmark(base) && is_one_benchmark(candidate)) {
        pair_leftovers(&pairing, metric_alone, false);
        pair_leftovers(&pairing, main_figure_alone, false);
    }

    GArray *matches = g_array_new(FALSE, FALSE, sizeof(struct match));
    for (guint i = 0; i < candidate->series->len; i++) {
        const struct series *series = results_at(candidate, i);
        add_match(&pairing, (struct match){.base = g_hash_table_lookup(partners, series), .candidate = series},
                  matches);
    }
    for (guint i = 0; i < base->series->len; i++)
        if (!g_hash_table_contains(taken, results_at(base, i)))
            add_match(&pairing, (struct match){.base = results_at(base, i)}, matches);
    return matches;
}

const struct series *match_subject(const struct match *match)
{
    return match->candidate ? match->candidate : match->base;
}

bool match_is_renamed(const struct match *match)
{
    return match->base && match->candidate && !g_str_equal(match->base->name, match->candidate->name);
}

static bool lost_with_its_file(const struct series *series, const results *other_side)
{
    return series->source &&
           g_ptr_array_find_with_equal_func(other_side->unreadable, series->source, g_str_equal, NULL);
}

enum obstacle match_obstacle(const struct match *match, const results *base, const results *candidate)
{
    const struct series *before = match->base, *after = match->candidate;
    if (before && after && before->same_inputs && g_strcmp0(before->same_inputs, after->same_inputs) == 0)
        return SAME_INPUTS;
    if (after && after->status == SERIES_SKIPPED && after->design && after->design->stop == STOP_BUDGET &&
        !after->rounds)
        return NO_TIME;
    if (after && after->status != SERIES_MEASURED)
        return after->status == SERIES_FAILED ? CANDIDATE_FAILED : CANDIDATE_SKIPPED;
    if (before && before->status == SERIES_FAILED)
        return BASE_FAILED;
    if (!before || !after)
        return lost_with_its_file(match_subject(match), before ? candidate : base) ? FILE_UNREADABLE
               : before                                                            ? ONLY_IN_BASE
                                                                                   : ONLY_IN_CANDIDATE;
    if (before->status == SERIES_SKIPPED)
        return BASE_SKIPPED;
    if (!g_str_equal(before->unit, after->unit))
        return UNITS_DIFFER;
    if (before->better != after->better && before->better != BETTER_UNKNOWN && after->better != BETTER_UNKNOWN)
        return DIRECTIONS_DIFFER;
    if (before->workload && after->workload && !g_str_equal(before->workload, after->workload))
        return WORKLOADS_DIFFER;
    bool is_a_count = g_str_equal(after->metric, METRIC_INSTRUCTIONS);
    return is_a_count && series_median(after) == 0 && series_median(before) > 0 ? NOTHING_COUNTED : NO_OBSTACLE;
}

enum benchgate_verdict obstacle_verdict(enum obstacle obstacle)
{
    switch (obstacle) {
    case SAME_INPUTS:
        return BENCHGATE_UNCHANGED;
    case NO_TIME:
        return BENCHGATE_INCONCLUSIVE;
    case CANDIDATE_FAILED:
    case NOTHING_COUNTED:
        return BENCHGATE_FAILED;
    case CANDIDATE_SKIPPED:
    case ONLY_IN_BASE:
        return BENCHGATE_MISSING;
    case BASE_SKIPPED:
    case ONLY_IN_CANDIDATE:
        return BENCHGATE_ADDED;
    case BASE_FAILED:
    case FILE_UNREADABLE:
        return BENCHGATE_UNAVAILABLE;
    default:
        return BENCHGATE_INCOMPARABLE;
    }
}
