/* The report of `bisect`. Since 1.1.
 *
 * SPDX-License-Identifier: GPL-3.0-or-later */
#ifndef BENCHGATE_BISECTION_H
#define BENCHGATE_BISECTION_H
#include "comparison.h"
#include "history.h"

/* The commits that made one row worse. */
struct benchgate_culprit {
    size_t commit_count;                           /* more than 1 if the search could not narrow it further */
    const struct benchgate_commit *const *commits; /* oldest first */
    const struct benchgate_commit *parent;         /* the last commit before them */
    const struct benchgate_row *row;               /* the change, as it was measured across them or a wider range */
    const char *limit_text;                        /* why it is not one confirmed commit, and what to do; or "" */
};

struct benchgate_bisection {
    const char *headline; /* one line, with no text from the input */
    const struct benchgate_commit *good, *bad;
    size_t commit_count, built_count; /* after the good one; and those that were built, the ends included */
    size_t culprit_count;
    const struct benchgate_culprit *const *culprits; /* oldest first */
    struct benchgate_texts warnings, notes;
    bool is_undecided; /* Since 1.2. It found no culprit, but could not rule one out. */
};
#endif
