#include "report/bisection.h"

#include "base/text.h"
#include "history/store.h"
#include "model/names.h"
#include "report/explanation.h"
#include "report/row.h"
#include "report/words.h"

static const struct benchgate_commit *commit_of(arena *memory, const struct link *link)
{
    struct benchgate_commit *commit = arena_array(memory, struct benchgate_commit, 1);
    const char *date = arena_adopt(memory, date_normalise(link->date));
    *commit = (struct benchgate_commit){arena_copy(memory, link->id), date ? date : "",
                                        arena_copy(memory, link->subject), ""};
    return commit;
}

static const char *limit_text(arena *memory, const lineage *line, const struct culprit *culprit, const char *flags)
{
    static const char *const reasons[] = {
        [BLUR_UNDECIDED] = "The noise was too great to narrow it further",
        [BLUR_SPREAD] =
            "No one part holds enough of it, so it probably grew in small steps; a lower --threshold may find them",
        [BLUR_BUDGET] = "The budget ended here",
        [BLUR_INTERRUPTED] = "The search was interrupted",
    };
    if (culprit->blur == BLUR_NONE)
        return "";
    const struct link *before = &line->links[culprit->newer - 1];
    if (culprit->blur == BLUR_BROKEN)
        return arena_printf(memory, "Only the last of these commits can be measured. At %.7s: %s", before->id,
                            before->broken);
    return arena_printf(memory, "%s. To go on: benchgate bisect --good %.12s --bad %.12s%s", reasons[culprit->blur],
                        line->links[culprit->older].id, line->links[culprit->newer].id, flags);
}

static struct benchgate_row *named_row(arena *memory, const namesakes *names, const struct finding *finding)
{
    g_autofree char *name = namesakes_full_name(names, match_subject(&finding->match));
    return row_of(memory, finding, name);
}

static const struct benchgate_row *explained_row(arena *memory, const namesakes *names, const struct culprit *culprit)
{
    struct benchgate_row *row = named_row(memory, names, culprit->finding);
    row->explanation = culprit->explanation ? explanation_report(memory, culprit->explanation) : NULL;
    return row;
}

static const struct benchgate_culprit *culprit_of(arena *memory, const lineage *line, const namesakes *names,
                                                  const struct culprit *culprit, const char *flags)
{
    size_t count = culprit->newer - culprit->older;
    const struct benchgate_commit **commits = arena_array(memory, const struct benchgate_commit *, count);
    for (size_t i = 0; i < count; i++)
        commits[i] = commit_of(memory, &line->links[culprit->older + 1 + i]);
    struct benchgate_culprit *out = arena_array(memory, struct benchgate_culprit, 1);
    *out = (struct benchgate_culprit){count, commits, commit_of(memory, &line->links[culprit->older]),
                                      explained_row(memory, names, culprit), limit_text(memory, line, culprit, flags)};
    return out;
}

/* Returns how many rows stayed undecided. */
static size_t remark_on_the_ends(arena *memory, const judgement *ends, const namesakes *names, GPtrArray *warnings,
                                 GPtrArray *notes)
{
    size_t undecided = 0;
    for (size_t i = 0; i < ends->count; i++) {
        const struct finding *finding = judgement_at(ends, i);
        if (!finding->gated || finding_got_worse(finding))
            continue;
        const struct benchgate_row *row = named_row(memory, names, finding);
        const char *name = row->subject.name, *metric = row->subject.metric;
        undecided += row->verdict == BENCHGATE_INCONCLUSIVE;
        if (row->verdict == BENCHGATE_INCONCLUSIVE)
            remark(warnings,
                   "Whether %s (%s) got worse between the ends is not known (%s), so it was not searched; raise "
                   "--budget.",
                   name, metric, row->interval_text);
        else if (finding->obstacle && row->verdict != BENCHGATE_UNCHANGED)
            remark(warnings, "%s was not searched, since it is %s: %s", name, row->verdict_name, row->notes.items[0]);
        else if (finding->evidence.low > 0 && finding->question.policy.floor == 0)
            remark(notes, "%s (%s) changed by %s, which is under its threshold; a lower --threshold would search it.",
                   name, metric, row->change.text);
    }
    return undecided;
}

static void remark_on_the_search(const bisection *found, GPtrArray *warnings, GPtrArray *notes)
{
    const struct link *links = found->line->links;
    for (guint i = 0; i < found->doubts->len; i++) {
        const struct culprit *doubt = &g_array_index(found->doubts, struct culprit, i);
        remark(warnings, "A further slowdown of %s could not be ruled out in %.12s..%.12s.",
               doubt->finding->match.candidate->name, links[doubt->older].id, links[doubt->newer].id);
    }
    for (size_t i = 0; i < found->line->count; i++)
        if (links[i].broken)
            remark(notes, "Stepped over %.7s: %s", links[i].id, links[i].broken);
}

static const char *headline_of(arena *memory, const bisection *found, size_t undecided)
{
    g_autoptr(GHashTable) commits = g_hash_table_new(NULL, NULL), ranges = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < found->culprits->len; i++) {
        const struct culprit *culprit = &g_array_index(found->culprits, struct culprit, i);
        g_hash_table_add(culprit->blur ? ranges : commits, &found->line->links[culprit->newer]);
    }
    size_t single = g_hash_table_size(commits), several = g_hash_table_size(ranges), all = found->line->bad;
    const char *named = single ? arena_printf(memory, "%zu culprit%s", single, plural(single)) : "";
    const char *open =
        several ? arena_printf(memory, "%s%zu range%s", single ? " and " : "", several, plural(several)) : "";
    const char *none = single || several ? "" : undecided ? "No slowdown could be confirmed" : "Nothing got worse";
    return arena_printf(memory, "%s%s%s in %zu commit%s", named, open, none, all, plural(all));
}

const struct benchgate_bisection *bisection_report(arena *memory, const bisection *found, const char *flags)
{
    const lineage *line = found->line;
    const judgement *ends = ((const struct trial *)found->trials->pdata[0])->judged;
    g_autoptr(namesakes) names = namesakes_new();
    for (size_t i = 0; i < ends->count; i++)
        namesakes_add(names, match_subject(&judgement_at(ends, i)->match));
    const struct benchgate_culprit **culprits =
        arena_array(memory, const struct benchgate_culprit *, found->culprits->len);
    for (guint i = 0; i < found->culprits->len; i++)
        culprits[i] = culprit_of(memory, line, names, &g_array_index(found->culprits, struct culprit, i), flags);
    g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free),
                         notes = g_ptr_array_new_with_free_func(g_free);
    size_t undecided = remark_on_the_ends(memory, ends, names, warnings, notes);
    remark_on_the_search(found, warnings, notes);

    struct benchgate_bisection *report = arena_array(memory, struct benchgate_bisection, 1);
    *report = (struct benchgate_bisection){
        .headline = headline_of(memory, found, undecided),
        .good = commit_of(memory, &line->links[0]),
        .bad = commit_of(memory, &line->links[line->bad]),
        .commit_count = line->bad,
        .culprit_count = found->culprits->len,
        .culprits = culprits,
        .warnings = texts_from(memory, warnings),
        .notes = texts_from(memory, notes),
        .is_undecided = undecided > 0 && found->culprits->len == 0,
    };
    for (size_t i = 0; i < line->count; i++)
        report->built_count += line->links[i].is_built;
    return report;
}
