#include "report/narrowing.h"

#include "base/text.h"
#include "config/ini.h"

/* The keys that can keep a slowdown from being measured. */
#define NARROWING_KEYS "from-candidate inputs platforms each command env read prepare service flags targets directory"

static bool runs_the_same(const struct ini_section *left, const struct ini_section *right)
{
    if (ini_value(left, "harness"))
        return g_strcmp0(ini_value(left, "harness"), ini_value(right, "harness")) == 0 &&
               g_strcmp0(ini_value(left, "directory"), ini_value(right, "directory")) == 0;
    return ini_value(left, "command") && g_strcmp0(ini_value(left, "command"), ini_value(right, "command")) == 0 &&
           g_strcmp0(ini_value(left, "build"), ini_value(right, "build")) == 0;
}

static const struct ini_section *named_like(const GPtrArray *sections, const struct ini_section *like)
{
    for (guint i = 0; i < sections->len; i++) {
        const struct ini_section *section = sections->pdata[i];
        if (g_str_equal(section->kind, like->kind) && g_str_equal(section->name, like->name))
            return section;
    }
    return NULL;
}

/* `like` is one of `own`. */
static const struct ini_section *counterpart(const struct ini_section *like, const GPtrArray *own,
                                             const GPtrArray *others)
{
    const struct ini_section *found = named_like(others, like);
    for (guint i = 0; !found && i < others->len; i++)
        if (runs_the_same(like, others->pdata[i]) && !named_like(own, others->pdata[i]))
            found = others->pdata[i];
    return found;
}

void warn_of_narrowing(const GPtrArray *before, const GPtrArray *after, const char *file, GPtrArray *warnings)
{
    for (guint i = 0; i < after->len; i++) {
        const struct ini_section *section = after->pdata[i], *old = counterpart(section, after, before);
        for (guint j = 0; (old || g_str_equal(section->kind, "suite")) && j < section->entries->len; j++) {
            const struct ini_entry *entry = section->entries->pdata[j];
            const char *was = ini_value(old, entry->name);
            if (text_is_one_of(entry->name, NARROWING_KEYS) && g_strcmp0(was, entry->value) != 0)
                remark(warnings,
                       "The candidate's %s changes what is measured, which can hide a slowdown: [%s%s%s] %s: %s → %s.",
                       file, section->kind, *section->name ? " " : "", section->name, entry->name, was ? was : "none",
                       entry->value);
        }
    }
}

void mark_dropped_benchmarks(const GPtrArray *before, const GPtrArray *after, sides *both)
{
    for (guint i = 0; i < before->len; i++) {
        const struct ini_section *section = before->pdata[i];
        if (!g_str_equal(section->kind, "benchmark") || counterpart(section, before, after) ||
            results_find(both->candidate, section->name, NULL, METRIC_TIME))
            continue;
        for (size_t side = 0; side <= sides_candidate_count(both); side++)
            results_mark(side ? sides_candidate(both, side - 1) : both->base, section->name, NULL, SERIES_SKIPPED,
                         "the candidate's suite no longer lists it");
        remark(both->candidate->warnings, "The candidate's suite drops the benchmark %s, so it was not measured.",
               section->name);
    }
}

void find_former_names(const GPtrArray *before, const GPtrArray *after, GHashTable *names)
{
    for (guint i = 0; i < after->len; i++) {
        const struct ini_section *section = after->pdata[i], *old = counterpart(section, after, before);
        if (old && !g_str_equal(old->name, section->name))
            g_hash_table_insert(names, section->name, old->name);
    }
}
