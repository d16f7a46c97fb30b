#include "judge/judge.h"

#include "base/parallel.h"
#include "judge/bounds.h"
#include "judge/peers.h"
#include "judge/verdict.h"
#include "stats/sequential.h"

/* What all rows share. Beyond it, each is decided alone. */
struct docket {
    const judgement *judged;
    double alpha, peer_noise;
};

struct finding *judgement_at(const judgement *judged, size_t index)
{
    return &judged->findings[index];
}

static void enter(judgement *judged, const struct match *match, size_t candidate_index)
{
    struct finding finding = {
        *match, .candidate_index = (unsigned)candidate_index,
        .question = {match->base, match->candidate, .policy = policy_for(judged->settings, match_subject(match))},
        .obstacle = match_obstacle(match, judged->both->base, sides_candidate(judged->both, candidate_index))};
    if (finding.question.policy.better == BETTER_UNKNOWN && match->base)
        finding.question.policy.better = match->base->better;
    judged->shared_counts[candidate_index] += match->base && match->candidate;
    if (finding.question.policy.ignored)
        judged->ignored_count++;
    else
        judged->findings[judged->count++] = finding;
}

/* Alternated runs share their job, so the noise between jobs would only blind them. */
static void consult_noise(const noise_book *book, struct finding *finding)
{
    if (series_share_rounds(finding->match.base, finding->match.candidate))
        return;
    const struct noise *noise = noise_book_find(book, finding->match.candidate);
    noise = noise ? noise : noise_book_find(book, finding->match.base);
    finding->lacks_calibration = !noise;
    if (noise)
        noise_inform(noise, &finding->question);
}

/* It depends only on the number of rounds, so it holds for any looks, and across resumed sessions. */
static double level_for(const struct question *question, double alpha)
{
    bool was_looked_at = series_looks(question->base) > 0 || series_looks(question->candidate) > 0;
    return was_looked_at ? sequential_level(
                               alpha, MIN(series_round_count(question->base), series_round_count(question->candidate)))
                         : alpha;
}

/* Two kinds of CPU can differ by any amount, which only a calibration on both has measured. */
static bool spans_two_cpus(const judgement *judged, const struct finding *finding)
{
    const results *base = judged->both->base, *candidate = sides_candidate(judged->both, finding->candidate_index);
    if (!unit_is_timed(finding->match.base->unit) || !contexts_differ(base, candidate, CONTEXT_CPU) ||
        series_share_rounds(finding->match.base, finding->match.candidate))
        return false;
    return !judged->noise || finding->lacks_calibration ||
           !noise_covers_cpu(judged->noise->subjects, results_context(base, CONTEXT_CPU)) ||
           !noise_covers_cpu(judged->noise->subjects, results_context(candidate, CONTEXT_CPU));
}

static void compare(const judgement *judged, struct finding *finding, double alpha, bootstrap *resampler)
{
    struct question *question = &finding->question;
    question->alpha = level_for(question, alpha);
    question->alpha_to_clear = level_for(question, judged->settings->false_alarms);
    if (judged->noise)
        consult_noise(judged->noise, finding);
    finding->evidence = weigh(question, resampler);
    finding->verdict = verdict_of(&finding->evidence);
    if (finding->verdict != BENCHGATE_UNCHANGED && spans_two_cpus(judged, finding)) {
        finding->verdict = BENCHGATE_INCONCLUSIVE;
        finding->evidence.basis = BASIS_OUTSIDE;
    }
    finding->suspect = finding->verdict == BENCHGATE_INCONCLUSIVE && !question->candidate->at_most &&
                       reaches_threshold(finding->evidence.shift, &finding->evidence);
}

static void decide_range(size_t start, size_t end, void *state)
{
    const struct docket *docket = state;
    const judgement *judged = docket->judged;
    g_autoptr(bootstrap) resampler = bootstrap_new();
    for (size_t i = start; i < end; i++) {
        struct finding *finding = judgement_at(judged, i);
        finding->question.peer_noise = docket->peer_noise;
        if (finding->obstacle)
            finding->verdict = obstacle_verdict(finding->obstacle);
        else
            compare(judged, finding, docket->alpha, resampler);
        /* gate = false excuses a noisy measurement, not a crash. */
        finding->gated = finding->question.policy.gated || finding->verdict == BENCHGATE_FAILED;
        finding->fails_gate = finding->gated && policy_fails_on(judged->settings, finding->verdict);
        bounds_apply(judged->settings, finding);
    }
}

static void decide(judgement *judged)
{
    size_t gated_count = 0;
    for (size_t i = 0; i < judged->count; i++)
        gated_count += !judgement_at(judged, i)->obstacle && judgement_at(judged, i)->question.policy.gated;
    struct docket docket = {judged, judged->settings->false_alarms / (double)MAX(1, gated_count),
                            noise_of_peers(judged)};
    parallel_ranges(judged->count, decide_range, &docket);
}

judgement *judge(const sides *both, const policy *settings, const noise_book *noise)
{
    judgement *judged = g_new(judgement, 1);
    *judged = (judgement){both, settings, noise, .shared_counts = g_new0(size_t, sides_candidate_count(both))};
    for (size_t candidate = 0; candidate < sides_candidate_count(both); candidate++) {
        g_autoptr(GArray) matches = match_sides(both->base, sides_candidate(both, candidate), settings);
        judged->findings = g_renew(struct finding, judged->findings, judged->count + matches->len);
        for (guint i = 0; i < matches->len; i++)
            enter(judged, &g_array_index(matches, struct match, i), candidate);
    }
    decide(judged);
    return judged;
}

void judgement_truncate(judgement *judged, size_t count)
{
    while (judged->count > count)
        evidence_clear(&judged->findings[--judged->count].evidence);
    judged->findings = g_renew(struct finding, judged->findings, judged->count);
}

void judgement_free(judgement *judged)
{
    judgement_truncate(judged, 0);
    g_free(judged->shared_counts);
    g_free(judged);
}
