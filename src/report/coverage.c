#include "report/coverage.h"

#include "model/metrics.h"

/* Almost nothing was compared if each row that was stands against this many that were not. */
enum { LOST_FOR_EACH_COMPARED = 9 };

struct group {
    size_t count;
    const char *example;
};

/* One candidate's gated rows. */
struct coverage {
    size_t partnered, compared, skipped;
    struct group only_in_base, only_in_candidate, incomparable;
};

static void join(struct group *group, const struct finding *finding)
{
    if (group->count++ == 0)
        group->example = match_subject(&finding->match)->name;
}

static void count_row(struct coverage *rows, const struct finding *finding)
{
    const struct match *match = &finding->match;
    rows->partnered += match->base && match->candidate;
    rows->compared += finding->obstacle == NO_OBSTACLE || finding->obstacle == SAME_INPUTS;
    rows->skipped += finding->obstacle == CANDIDATE_SKIPPED && match->base && match->base->status == SERIES_MEASURED;
    if (finding->obstacle == ONLY_IN_BASE)
        join(&rows->only_in_base, finding);
    else if (finding->obstacle == ONLY_IN_CANDIDATE)
        join(&rows->only_in_candidate, finding);
    else if (finding->verdict == BENCHGATE_INCOMPARABLE)
        join(&rows->incomparable, finding);
}

static size_t in_base(const struct coverage *rows)
{
    return rows->partnered + rows->only_in_base.count;
}

static size_t in_candidate(const struct coverage *rows)
{
    return rows->partnered + rows->only_in_candidate.count;
}

/* Rows without a partner on one side only are a subset or new benchmarks, and no fault. */
static bool find_problem(const struct coverage *rows, const char *which, GPtrArray *problems)
{
    size_t strays = MIN(rows->only_in_base.count, rows->only_in_candidate.count);
    if (strays > rows->partnered)
        remark(problems,
               "almost nothing was compared: %zu of %zu rows of the base and %zu of %zu of the candidate%s have no "
               "partner, such as \"%.80s\" and \"%.80s\"; if names hold an address or a temporary path, give the "
               "benchmarks fixed names, and if they were renamed, use --rename OLD=NEW",
               rows->only_in_base.count, in_base(rows), rows->only_in_candidate.count, in_candidate(rows), which,
               rows->only_in_base.example, rows->only_in_candidate.example);
    else if (rows->incomparable.count > 0 &&
             rows->incomparable.count + strays >= LOST_FOR_EACH_COMPARED * rows->compared)
        remark(problems,
               "%s was compared: %zu of %zu rows of the candidate%s are incomparable, such as \"%.80s\"; measure the "
               "base again with the candidate's workload and units",
               rows->compared ? "almost nothing" : "nothing", rows->incomparable.count, in_candidate(rows), which,
               rows->incomparable.example);
    else
        return false;
    return true;
}

/* Rows without a partner are a fault after all if the input itself says what became of them. */
static void find_explained_loss(const struct coverage *rows, const results *base, const results *candidate,
                                const char *which, GPtrArray *problems)
{
    if (candidate->has_failed_step && rows->only_in_base.count > 0)
        remark(problems,
               "the log of the candidate%s says that a step failed, and it lacks %zu of the base's rows, such as "
               "\"%.80s\"; mend that step and run it again",
               which, rows->only_in_base.count, rows->only_in_base.example);
    if (base->has_split_repeats != candidate->has_split_repeats)
        remark(problems,
               "names that repeat were taken for different benchmarks in the %s%s alone, so the sides cannot be "
               "paired; give each run a file of its own, and each suite a heading",
               base->has_split_repeats ? "base" : "candidate", base->has_split_repeats ? "" : which);
}

static bool warn_of_missing(const struct coverage *rows, const char *noun, const char *which, GPtrArray *warnings)
{
    size_t missing = rows->only_in_base.count + rows->skipped;
    if (missing > 0)
        remark(warnings,
               "The candidate%s has no result for %zu of the base's %zu %s. Unless that is meant, check whether its "
               "harness stopped early.",
               which, missing, in_base(rows), noun);
    return missing > 0;
}

static void warn_of_a_short_base(const struct coverage *rows, const char *which, GPtrArray *warnings)
{
    if (rows->only_in_candidate.count >= MAX(2, rows->partnered))
        remark(warnings,
               "The base has no result for %zu of the %zu benchmarks of the candidate%s. Unless they are new, check "
               "whether its harness stopped early.",
               rows->only_in_candidate.count, in_candidate(rows), which);
}

void check_coverage(const judgement *judged, size_t candidate, const char *which, GPtrArray *problems,
                    GPtrArray *warnings)
{
    if (judged->shared_counts[candidate] == 0) /* an error, or explained by a failure or an absent base */
        return;
    /* Counted apart, so that the memory rows of a benchmark cannot stand in for its lost time. */
    struct coverage figures = {0}, footprints = {0};
    for (size_t i = 0; i < judged->count; i++) {
        const struct finding *finding = judgement_at(judged, i);
        bool is_footprint = metric_named(match_subject(&finding->match)->metric)->kind == KIND_FOOTPRINT;
        if (finding->candidate_index == candidate && finding->gated)
            count_row(is_footprint ? &footprints : &figures, finding);
    }
    const struct coverage *rows = in_base(&figures) > 0 ? &figures : &footprints;
    if (find_problem(rows, which, problems))
        return;
    find_explained_loss(rows, judged->both->base, sides_candidate(judged->both, candidate), which, problems);
    if (!warn_of_missing(&figures, "benchmarks", which, warnings))
        warn_of_missing(&footprints, "memory, allocation and size rows", which, warnings);
    warn_of_a_short_base(rows, which, warnings);
}
