/* Judges each candidate against the base. The result is numbers and verdicts; src/report/ puts them into words. */
#ifndef JUDGE_JUDGE_H
#define JUDGE_JUDGE_H
#include "judge/match.h"
#include "judge/noise.h"
#include "model/sides.h"

/* See judge/bounds.h. */
struct bounds {
    const struct acceptance *acceptance; /* the one that covers a regression, else the last that names it; or NULL */
    double value;                        /* the candidate's, which was held against its limits */
    bool accepted;
    bool past_limit;
    bool wants_runs; /* more of them could put it on the other side of a bound */
};

/* What was found for one benchmark and metric. */
struct finding {
    struct match match;
    struct question question;
    struct evidence evidence; /* only if there is no obstacle */
    struct bounds bounds;
    unsigned candidate_index;
    enum obstacle obstacle;
    enum benchgate_verdict verdict;
    bool suspect;
    bool gated, fails_gate;
    bool lacks_calibration; /* a noise book was given, but does not know it */
};

/* Borrows the sides, the policy and the noise book. */
typedef struct judgement {
    const sides *both;
    const policy *settings;
    const noise_book *noise;  /* or NULL */
    struct finding *findings; /* candidate after candidate, in the input's order, less those that a rule ignores */
    size_t count, ignored_count;
    size_t *shared_counts; /* for each candidate, how many series it shares with the base */
} judgement;

judgement *judge(const sides *both, const policy *settings, const noise_book *noise);
void judgement_free(judgement *judged);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(judgement, judgement_free)

struct finding *judgement_at(const judgement *judged, size_t index);
/* Frees all findings but the first `count`, which may move. */
void judgement_truncate(judgement *judged, size_t count);
#endif
