/* Pairs the series of two sides into the rows of a report. */
#ifndef JUDGE_MATCH_H
#define JUDGE_MATCH_H
#include "config/policy.h"
#include "model/results.h"

/* Series are borrowed from the sides; either may be NULL, never both. */
struct match {
    const struct series *base, *candidate;
};

/* Returns struct match, in the candidate's order and then the base's. */
GArray *match_sides(const results *base, const results *candidate, const policy *settings);

/* The series that names a row: the candidate's if there is one. */
const struct series *match_subject(const struct match *match);
bool match_is_renamed(const struct match *match);

/* Why the two series cannot be compared. */
enum obstacle {
    NO_OBSTACLE,
    SAME_INPUTS, /* so neither was measured */
    NO_TIME,     /* the budget had no room for it */
    CANDIDATE_FAILED,
    NOTHING_COUNTED, /* no program runs on no instructions */
    CANDIDATE_SKIPPED,
    BASE_FAILED,
    BASE_SKIPPED,
    ONLY_IN_BASE,
    ONLY_IN_CANDIDATE,
    FILE_UNREADABLE, /* the one that should hold the absent series */
    UNITS_DIFFER,
    DIRECTIONS_DIFFER,
    WORKLOADS_DIFFER,
};

enum obstacle match_obstacle(const struct match *match, const results *base, const results *candidate);
enum benchgate_verdict obstacle_verdict(enum obstacle obstacle);
#endif
