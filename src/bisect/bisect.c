#include "bisect/bisect.h"

#include <math.h>

#include "base/error.h"
#include "base/interrupt.h"
#include "base/progress.h"
#include "measure/explain.h"

/* Of the time that is left, for one trial. Most need far less; one whose change sits on the threshold takes it all. */
#define SHARE_OF_A_TRIAL 0.15

/* A row that got worse within the range that is being searched. */
struct lead {
    const struct trial *trial; /* the narrowest that showed it */
    const struct finding *finding;
    double shift;     /* that is left to explain, on the evidence's scale */
    double threshold; /* for its steps */
};

struct search {
    bisection *found;
    struct workspace *workspace;
    const struct measuring *how;
    double seconds_left;
    GError *error;
};

static GArray *leads_new(void)
{
    return g_array_new(FALSE, FALSE, sizeof(struct lead));
}

static struct lead *lead_at(const GArray *leads, size_t index)
{
    return &g_array_index(leads, struct lead, index);
}

static void trial_free(void *pointer)
{
    struct trial *trial = pointer;
    judgement_free(trial->judged);
    sides_free(trial->both);
    g_clear_pointer(&trial->settings.only_rows, g_hash_table_unref);
    g_free(trial);
}

static GHashTable *thresholds_of(const GArray *leads)
{
    GHashTable *rows = g_hash_table_new_full(series_identity_hash, series_identity_equal, NULL, g_free);
    for (guint i = 0; i < leads->len; i++)
        g_hash_table_insert(rows, (void *)lead_at(leads, i)->finding->match.candidate,
                            g_memdup2(&lead_at(leads, i)->threshold, sizeof(double)));
    return rows;
}

/* With no leads, it judges all rows as the gate would. NULL if it failed. */
static const struct trial *try_commits(struct search *search, size_t older, size_t newer, const GArray *leads)
{
    lineage *line = search->found->line;
    g_autofree char *heading = g_strdup_printf("%.7s..%.7s", line->links[older].id, line->links[newer].id);
    progress_set_heading(heading);
    built_side *pair[2];
    if (!lineage_build(line, older, newer, search->workspace, pair, &search->error))
        return NULL;
    struct trial *trial = g_new(struct trial, 1);
    *trial = (struct trial){older, newer, .settings = *search->how->settings};
    trial->settings.only_rows = leads ? thresholds_of(leads) : NULL;
    struct measuring request = *search->how;
    request.sides = pair;
    request.side_count = G_N_ELEMENTS(pair);
    request.settings = &trial->settings;
    request.schedule.is_elastic = false;
    request.schedule.admits_all = true;
    request.schedule.budget = SHARE_OF_A_TRIAL * search->seconds_left;
    double start = seconds_now();
    trial->both = measure(&request, NULL);
    search->seconds_left -= seconds_now() - start;
    trial->judged = judge(trial->both, &trial->settings, NULL);
    g_ptr_array_add(search->found->trials, trial);
    return trial;
}

/* NULL if the row could not be compared. */
static const struct finding *finding_for(const struct trial *trial, const struct lead *lead)
{
    for (guint i = 0; trial && i < trial->judged->count; i++) {
        const struct finding *finding = judgement_at(trial->judged, i);
        if (series_identity_equal(match_subject(&finding->match), lead->finding->match.candidate))
            return !finding->obstacle || finding->verdict == BENCHGATE_UNCHANGED ? finding : NULL;
    }
    return NULL;
}

bool finding_got_worse(const struct finding *finding)
{
    return finding && (finding->verdict == BENCHGATE_REGRESSION ||
                       (finding->verdict == BENCHGATE_INCONCLUSIVE && finding->evidence.low > 0));
}

static bool is_cleared(const struct finding *finding)
{
    return finding && (finding->verdict == BENCHGATE_UNCHANGED || finding->verdict == BENCHGATE_IMPROVEMENT);
}

static void blame(GArray *list, size_t older, size_t newer, const struct lead *lead, enum blur blur)
{
    struct culprit culprit = {older, newer, lead->trial, lead->finding, .blur = blur};
    g_array_append_val(list, culprit);
}

/* For what was inferred but not confirmed: the range that was last measured. */
static void blame_what_was_shown(struct search *search, const struct lead *lead, enum blur blur)
{
    blame(search->found->culprits, lead->trial->older, lead->trial->newer, lead, blur);
}

static enum blur reason_to_stop(const struct search *search)
{
    return interrupted() || search->error ? BLUR_INTERRUPTED : search->seconds_left <= 0 ? BLUR_BUDGET : BLUR_NONE;
}

static void narrow(struct search *search, size_t older, size_t newer, const GArray *leads);

static GArray *alone(struct lead lead)
{
    return g_array_append_val(leads_new(), lead);
}

/* Returns false if the branch by itself is no slower, so that the merge is to blame. */
static bool search_the_branch(struct search *search, size_t merge, const struct lead *lead)
{
    size_t fork, tip;
    if (!search->found->line->links[merge].is_merge || reason_to_stop(search) ||
        !lineage_add_branch(search->found->line, merge, &fork, &tip))
        return false;
    g_autoptr(GArray) before = alone(*lead);
    const struct trial *trial = try_commits(search, fork, tip, before);
    const struct finding *finding = finding_for(trial, lead);
    if (!finding_got_worse(finding))
        return false;
    g_autoptr(GArray) after = alone((struct lead){trial, finding, finding->evidence.shift, lead->threshold});
    narrow(search, fork, tip, after);
    return true;
}

/* The range cannot be split. A fresh trial of just that range has the last word, whatever led here. */
static void confirm(struct search *search, size_t older, size_t newer, const GArray *leads)
{
    const struct trial *trial = try_commits(search, older, newer, leads);
    for (guint i = 0; i < leads->len; i++) {
        const struct finding *finding = finding_for(trial, lead_at(leads, i));
        enum blur stop = reason_to_stop(search);
        if (finding_got_worse(finding) && newer - older == 1 && search_the_branch(search, newer, lead_at(leads, i)))
            continue;
        if (finding_got_worse(finding))
            blame(search->found->culprits, older, newer, &(struct lead){trial, .finding = finding},
                  newer - older > 1 ? BLUR_BROKEN : BLUR_NONE);
        else
            blame_what_was_shown(search, lead_at(leads, i),
                                 stop                  ? stop
                                 : is_cleared(finding) ? BLUR_SPREAD
                                                       : BLUR_UNDECIDED);
    }
}

/* The nearest to the middle that is not known to be broken, or 0. */
static bool can_measure(const struct link *link, const GArray *leads)
{
    for (guint i = 0; i < leads->len; i++)
        if (g_hash_table_contains(link->broken_rows, lead_at(leads, i)->finding->match.candidate))
            return false;
    return true;
}

/* The nearest to the middle that is not known to be broken, or 0. */
static size_t choose_middle(const lineage *line, size_t older, size_t newer, const GArray *leads)
{
    size_t middle = (older + newer) / 2;
    for (size_t away = 0; away < newer - older; away++) {
        if (middle + away < newer && middle + away > older && can_measure(&line->links[middle + away], leads))
            return middle + away;
        if (away < middle - older && can_measure(&line->links[middle - away], leads))
            return middle - away;
    }
    return 0;
}

/* Why a trial's newer commit cannot serve, or NULL. */
static void mark_broken(lineage *line, const struct trial *trial, const struct lead *lead)
{
    struct link *link = &line->links[trial->newer];
    const results *side = trial->both->candidate;
    g_hash_table_add(link->broken_rows, (void *)lead->finding->match.candidate);
    for (guint i = 0; i < side->series->len && !link->broken; i++)
        if (results_at(side, i)->status == SERIES_FAILED)
            link->broken = g_strdup(results_at(side, i)->cause);
    if (!link->broken)
        link->broken = g_strdup_printf("it does not report %s", lead->finding->match.candidate->name);
}

static void follow(GArray *leads, const struct trial *trial, const struct finding *finding, double threshold)
{
    struct lead lead = {trial, finding, finding->evidence.shift, threshold};
    g_array_append_val(leads, lead);
}

/* A commit that has less than half of the slowdown is nearer to the good end. */
static double threshold_of_steps(const struct finding *ends)
{
    return fmin(ends->question.policy.threshold,
                evidence_change(&ends->evidence, BETTER_LOWER, ends->evidence.shift / 2));
}

/* If the older half is clear and leaves enough of the slowdown, the newer one holds it, and needs no trial yet. */
static bool leaves_it_to_the_rest(const struct finding *first, const struct lead *lead)
{
    return is_cleared(first) && (first->obstacle || lead->shift - first->evidence.high > first->evidence.threshold);
}

/* The row got worse and then partly better. If it was all undone in between, what is left has a later cause. Returns
 * the commit that was as good as the oldest, or 0. */
static size_t find_recovery(struct search *search, const struct trial *first, size_t newer, const struct lead *lead)
{
    g_autoptr(GArray) leads = alone(*lead);
    double halfway = (finding_for(first, lead)->evidence.shift + lead->shift) / 2;
    for (size_t slow = first->newer, middle;
         !reason_to_stop(search) && (middle = choose_middle(search->found->line, slow, newer, leads));) {
        const struct trial *trial = try_commits(search, first->older, middle, leads);
        const struct finding *finding = finding_for(trial, lead);
        if (is_cleared(finding))
            return middle;
        if (finding)
            *(finding->evidence.shift > halfway ? &slow : &newer) = middle;
        else if (trial)
            mark_broken(search->found->line, trial, lead);
    }
    return 0;
}

static void split(struct search *search, const struct trial *first, size_t newer, const GArray *leads)
{
    g_autoptr(GArray) earlier = leads_new(), later = leads_new(), unsure = leads_new();
    for (guint i = 0; i < leads->len; i++) {
        struct lead lead = *lead_at(leads, i);
        const struct finding *finding = finding_for(first, &lead);
        bool is_inferred = leaves_it_to_the_rest(finding, &lead);
        lead.shift -= is_inferred ? finding->evidence.shift : 0;
        g_array_append_val(is_inferred ? later : unsure, lead);
    }
    const struct trial *second =
        unsure->len > 0 && !reason_to_stop(search) ? try_commits(search, first->newer, newer, unsure) : NULL;
    for (guint i = 0; i < unsure->len; i++) {
        const struct lead *lead = lead_at(unsure, i);
        const struct finding *before = finding_for(first, lead), *after = finding_for(second, lead);
        size_t recovery = finding_got_worse(before) && after && after->verdict == BENCHGATE_IMPROVEMENT
                              ? find_recovery(search, first, newer, lead)
                              : 0;
        if (recovery) {
            g_autoptr(GArray) rest = alone(*lead);
            narrow(search, recovery, newer, rest);
            continue;
        }
        if (before && finding_got_worse(before))
            follow(earlier, first, before, lead->threshold);
        if (after && finding_got_worse(after))
            follow(later, second, after, lead->threshold);
        if (!finding_got_worse(before) && !finding_got_worse(after)) {
            enum blur stop = reason_to_stop(search);
            blame_what_was_shown(search, lead,
                                 stop                                      ? stop
                                 : is_cleared(before) && is_cleared(after) ? BLUR_SPREAD
                                                                           : BLUR_UNDECIDED);
        } else if (!finding_got_worse(before) && !is_cleared(before)) {
            blame(search->found->doubts, first->older, first->newer, lead, BLUR_UNDECIDED);
        } else if (!finding_got_worse(after) && !is_cleared(after)) {
            blame(search->found->doubts, first->newer, newer, lead, BLUR_UNDECIDED);
        }
    }
    narrow(search, first->older, first->newer, earlier);
    narrow(search, first->newer, newer, later);
}

static void narrow(struct search *search, size_t older, size_t newer, const GArray *leads)
{
    for (guint i = 0; i < leads->len && reason_to_stop(search); i++)
        blame(search->found->culprits, older, newer, lead_at(leads, i), reason_to_stop(search));
    if (leads->len == 0 || reason_to_stop(search))
        return;
    size_t middle = choose_middle(search->found->line, older, newer, leads);
    if (!middle) {
        confirm(search, older, newer, leads);
        return;
    }
    const struct trial *first = try_commits(search, older, middle, leads);
    g_autoptr(GArray) measured = leads_new(), others = leads_new();
    for (guint i = 0; i < leads->len; i++) {
        bool was_tried = first && !interrupted(), is_sound = was_tried && finding_for(first, lead_at(leads, i));
        if (was_tried && !is_sound)
            mark_broken(search->found->line, first, lead_at(leads, i));
        g_array_append_vals(is_sound ? measured : others, lead_at(leads, i), 1);
    }
    if (measured->len > 0)
        split(search, first, newer, measured);
    narrow(search, older, newer, others);
}

/* The other benchmarks need no building, and a harness can leave out its other rows. */
static void keep_to(struct workspace *workspace, const GArray *leads)
{
    for (guint i = 0; i < workspace->benchmarks->len; i++) {
        struct benchmark *benchmark = workspace_benchmark(workspace, i);
        const char **rows = arena_array(workspace->memory, const char *, leads->len + 1);
        size_t count = 0;
        for (guint j = 0; j < leads->len; j++)
            if (g_str_equal(benchmark->name, benchmark_of_series(lead_at(leads, j)->finding->match.candidate)))
                rows[count++] = arena_copy(workspace->memory, lead_at(leads, j)->finding->match.candidate->name);
        benchmark->is_left_out = count == 0;
        benchmark->wanted_rows = recipe_reports_rows(benchmark->recipe) ? rows : NULL;
    }
}

static bool check_ends(const struct trial *ends, GError **error)
{
    const struct series *failed = NULL;
    const char *side = NULL;
    for (size_t i = 0; i < ends->judged->count && !interrupted(); i++) {
        const struct finding *finding = judgement_at(ends->judged, i);
        if (finding->gated && (!finding->obstacle || finding->verdict == BENCHGATE_UNCHANGED))
            return true;
        if (!failed && (finding->obstacle == BASE_FAILED || finding->obstacle == CANDIDATE_FAILED)) {
            failed = finding->obstacle == BASE_FAILED ? finding->match.base : finding->match.candidate;
            side = finding->obstacle == BASE_FAILED ? "good" : "bad";
        }
    }
    if (interrupted())
        return refuse(error, "interrupted before the two ends were compared");
    return failed ? refuse(error, "the %s commit cannot be measured: %s: %s", side, failed->name, failed->cause)
                  : refuse(error, "the good and the bad commit share no benchmark that can fail the gate");
}

static int compare_culprits(const void *left, const void *right)
{
    const struct culprit *a = left, *b = right;
    return (a->newer > b->newer) - (a->newer < b->newer);
}

bisection *bisect(lineage *line, struct workspace *workspace, const struct measuring *how, GError **error)
{
    g_autoptr(bisection) found = g_new(bisection, 1);
    *found =
        (bisection){line, g_ptr_array_new_with_free_func(trial_free), g_array_new(FALSE, FALSE, sizeof(struct culprit)),
                    g_array_new(FALSE, FALSE, sizeof(struct culprit))};
    struct search search = {found, workspace, how, .seconds_left = how->schedule.budget};
    const struct trial *ends = try_commits(&search, 0, line->bad, NULL);
    if (ends && check_ends(ends, &search.error)) {
        g_autoptr(GArray) leads = leads_new();
        for (size_t i = 0; i < ends->judged->count; i++) {
            const struct finding *finding = judgement_at(ends->judged, i);
            if (finding->gated && finding_got_worse(finding))
                follow(leads, ends, finding, threshold_of_steps(finding));
        }
        keep_to(workspace, leads);
        narrow(&search, 0, line->bad, leads);
    }
    progress_set_heading(NULL);
    /* Ctrl-C also reaches git, and the range so far is still worth reporting. */
    if (search.error && !(interrupted() && found->culprits->len > 0)) {
        g_propagate_error(error, search.error);
        return NULL;
    }
    g_clear_error(&search.error);
    g_array_sort(found->culprits, compare_culprits);
    return g_steal_pointer(&found);
}

void bisection_explain(bisection *found, double seconds)
{
    double end = seconds_now() + seconds;
    for (guint i = 0; i < found->culprits->len; i++) {
        struct culprit *culprit = &g_array_index(found->culprits, struct culprit, i);
        const struct trial *trial = culprit->trial;
        built_side *pair[] = {found->line->links[trial->older].side, found->line->links[trial->newer].side};
        g_autoptr(GPtrArray) one = g_ptr_array_new();
        g_ptr_array_add(one, (void *)culprit->finding);
        g_autoptr(GPtrArray) causes =
            explain_findings(pair, trial->judged, one, (end - seconds_now()) / (found->culprits->len - i));
        culprit->explanation = explanation_ref(causes->pdata[0]);
    }
}

void bisection_free(bisection *found)
{
    for (guint i = 0; i < found->culprits->len; i++)
        explanation_unref(g_array_index(found->culprits, struct culprit, i).explanation);
    g_ptr_array_unref(found->trials);
    g_array_unref(found->culprits);
    g_array_unref(found->doubts);
    g_free(found);
}
