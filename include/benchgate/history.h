/* The report of `history report`. Fractions are plain: 0.05 is 5%.
 *
 * SPDX-License-Identifier: GPL-3.0-or-later */
#ifndef BENCHGATE_HISTORY_H
#define BENCHGATE_HISTORY_H
#include "types.h"

struct benchgate_commit {
    const char *id;
    const char *date;          /* ISO 8601, in UTC */
    const char *subject, *url; /* "" if unknown */
};

/* A step between two neighbouring points, or a creep from one point to a later one. */
struct benchgate_change {
    bool is_creep;
    bool is_worse;
    size_t from, to;                       /* indexes of the track's points; a step shows first at `to` */
    struct benchgate_number before, after; /* the levels, in the subject's unit */
    /* after / before - 1, and its 95% interval. NAN from a level of zero, and for the interval of a creep. */
    struct benchgate_number change, change_low, change_high;
    const char *interval_text; /* or "" */
    const char *ratio_text;    /* "1.23x slower" */
    /* Since 1.1. It was for the worse, and no later change has undone it. */
    bool still_stands;
};

/* The points between two steps. Most of them lie from `low` to `high`. */
struct benchgate_stretch {
    size_t first, count;
    double level, low, high;
};

/* Since 1.1. */
enum benchgate_presence { BENCHGATE_PRESENT, BENCHGATE_FAILING, BENCHGATE_GONE };

/* One benchmark and metric on one CPU, over the commits that measured it. */
struct benchgate_track {
    struct benchgate_subject subject;
    const char *cpu; /* "" if unknown */
    bool gated;
    const char *summary; /* what `values` holds: "median", or "min" where that is much steadier */

    size_t point_count;
    const size_t *commits; /* each an index into the report's commits, oldest first */
    const double *medians, *values;
    struct benchgate_number latest, lowest, highest; /* of `values` */
    struct benchgate_number noise;                   /* between commits, as a relative deviation */

    size_t change_count, stretch_count;
    const struct benchgate_change *const *changes; /* by `to` */
    const struct benchgate_stretch *const *stretches;

    /* Since 1.1, as is all that follows. Whether the latest commits still have a result for it. */
    enum benchgate_presence presence;
    size_t absent_since;       /* unless it is present: an index into the report's commits */
    const char *absence_cause; /* "" if unknown */
    /* The last points left their level, but are too few to be a step. It has no interval. Or NULL. */
    const struct benchgate_change *jump;
    /* From the level before the first change that still stands, whose points it has, to today's level. Or NULL. */
    const struct benchgate_change *setback;

    /* Since 1.2. */
    const char *key;        /* tells it from every other track, and stays the same as the history grows */
    const char *qualifiers; /* such as its suite and its package, parted by tabs */
    bool is_retired;        /* only other CPUs measure the benchmark now */
};

struct benchgate_history {
    const char *headline;
    size_t commit_count, track_count;
    const struct benchgate_commit *const *commits;
    const struct benchgate_track *const *tracks; /* the gated ones first, the most recently changed first */
    struct benchgate_texts warnings, notes;
    struct benchgate_number threshold, false_alarms;
};
#endif
