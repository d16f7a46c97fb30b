/* Pairs the series of two sides into the rows of a report. */
#ifndef JUDGE_MATCH_H
#define JUDGE_MATCH_H
#include "judge/policy.h"
#include "model/results.h"

/* Series are borrowed from the sides; either may be NULL, never both. */
struct match {
    const struct series *base, *candidate;
    bool renamed; /* the sides' names differ */
};

/* Returns struct match, in the candidate's order and then the base's. */
GArray *match_sides(const results *base, const results *candidate, const policy *settings);

/* The series that names a row: the candidate's if there is one. */
const struct series *match_subject(const struct match *match);

/* Whether both sides have runs of the same kind. If not, gives the verdict and its reason, for the caller to free. */
bool match_is_comparable(const struct match *match, const results *base, const results *candidate,
                         enum benchgate_verdict *verdict, char **reason);
#endif
