/* The report of `compare` and `run`. Fractions are plain: 0.05 is 5%.
 *
 * SPDX-License-Identifier: GPL-3.0-or-later */
#ifndef BENCHGATE_COMPARISON_H
#define BENCHGATE_COMPARISON_H
#include "types.h"

enum benchgate_verdict {
    BENCHGATE_REGRESSION,
    BENCHGATE_IMPROVEMENT,
    BENCHGATE_UNCHANGED,
    BENCHGATE_INCONCLUSIVE,
    BENCHGATE_ADDED,
    BENCHGATE_MISSING,
    BENCHGATE_FAILED,
    BENCHGATE_UNAVAILABLE,
    BENCHGATE_INCOMPARABLE,
};

/* Where a row belongs for a reader, most urgent first. */
enum benchgate_section {
    BENCHGATE_SECTION_REGRESSIONS,
    BENCHGATE_SECTION_FAILURES, /* failed, or of another verdict that --fail-on names */
    BENCHGATE_SECTION_SUSPECTS,
    BENCHGATE_SECTION_IMPROVEMENTS,
    BENCHGATE_SECTION_NOT_COMPARED,
    BENCHGATE_SECTION_INCONCLUSIVE,
    BENCHGATE_SECTION_UNCHANGED,
    BENCHGATE_SECTION_MEMORY,    /* memory and allocations that did not get worse, beside a time */
    BENCHGATE_SECTION_SECONDARY, /* metrics that cannot fail the gate */
};

/* One side of one row, in the row's unit. */
struct benchgate_measurement {
    size_t runs;
    double samples;                /* a whole number; 0 if the producer kept only summaries */
    double median;                 /* of all samples as they were measured, with no wait taken off */
    struct benchgate_number value; /* the side's own figure: usually the median of `run_values` */
    const double *run_values;      /* one summary for each run, in the order measured */

    /* Since 1.1. The figure to print beside the row's change. It is `value`, unless the candidate's would disagree with
     * the change, which is estimated from all runs. Then it is the base's figure with that change applied. */
    struct benchgate_number shown;
    /* Since 1.1. The round of each of `run_values`, rising. The sides' runs of one round are a pair. NULL unless one
     * session of `run` measured both sides. */
    const unsigned *run_rounds;
};

/* A function whose own cost grew. Since 1.1. */
struct benchgate_cause {
    const char *function;
    const char *file;                               /* NULL if it is not known */
    unsigned line;                                  /* the costliest; 0 if it is not known */
    const char *remark;                             /* such as "new"; or NULL */
    struct benchgate_number base, candidate, share; /* `share` is its part of the whole growth */
};

/* One call path of a flame graph. Those that it calls follow it, one level deeper. Since 1.1. */
struct benchgate_frame {
    const char *function;
    unsigned depth;
    struct benchgate_number base, candidate; /* with all that it calls */
    double own_growth;
};

/* What the profiles of both sides showed. Since 1.1. */
struct benchgate_explanation {
    const char *tool, *unit; /* both may be "" */
    size_t cause_count, frame_count;
    const struct benchgate_cause *const *causes; /* the largest growth first */
    const struct benchgate_frame *const *frames;
    struct benchgate_texts sentences; /* the top few causes, or why there are none */
};

struct benchgate_row {
    struct benchgate_subject subject;
    enum benchgate_verdict verdict;
    const char *verdict_name; /* the enum's own word, such as "inconclusive" */
    const char *verdict_text; /* for people: may be "suspect", or "changed" where no direction is better */
    enum benchgate_section section;
    bool gated;      /* its metric can fail the gate */
    bool fails_gate; /* and it does */
    bool suspect;    /* inconclusive, with an estimate past the threshold */

    const struct benchgate_measurement *base, *candidate; /* NULL for a side with no runs */

    /* candidate / base - 1. From a base of zero these are NAN, and their text gives the plain difference. */
    struct benchgate_number change, change_low, change_high;
    const char *interval_text; /* "+8.1% to +16.7%", "exact", or "" if the row was not compared */
    const char *ratio_text;    /* "1.23x slower", "1.10x smaller", "same", or "n/a" */
    /* How many times worse the candidate is, whichever way is better: 2 is twice as bad, 0.5 twice as good.
     * A regression starts at 1 + threshold. NAN if there is no ratio. */
    double worse_by, worse_by_low, worse_by_high;
    struct benchgate_number threshold;
    struct benchgate_number p_value; /* of the one-sided rank test, in the direction of the change */
    size_t runs_to_settle;           /* for an inconclusive row, about how many runs a side; 0 if runs cannot help */
    struct benchgate_texts notes;    /* for an inconclusive row, the first says what could be hiding */

    /* Since 1.1. */
    const char *clock; /* for a timing from `run`: "wall", "wall-less-cpu-wait", "duet" or "relay"; else NULL */
    const struct benchgate_explanation *explanation; /* NULL unless it got slower and was profiled */
    bool has_own_threshold;                          /* a rule gave it another than the report's */
    bool accepted;   /* a regression that its author vouched for; a note gives the reason */
    bool past_limit; /* the candidate is past a rule's `max` or `min`, whatever the verdict; a note gives the limit */
    /* The word under which the headline counts this row, in the singular, such as "suspect". NULL if it does not. */
    const char *counted_as;
    /* The `change` at which a regression starts: the threshold in the worse direction, or a rule's floor if that is
     * further. NAN where `change` is. */
    struct benchgate_number change_at_threshold;

    /* Since 1.2. For native code, the change in each of its layouts, of which `change` is the mean. The first is that
     * of the programs as they were built. Rounds 1 and 2 have the first layout, 3 and 4 the second, and so on in a
     * cycle. */
    size_t layout_count;
    const struct benchgate_number *layout_changes;
    const char *reproduce; /* Since 1.2. A command that measures only this row, if it fails the gate; or NULL */
};

struct benchgate_side {
    const char *label;              /* the path or command it came from */
    const char *commit;             /* hexadecimal, or NULL */
    struct benchgate_pairs context; /* "cpu", "tool", "runtime" and whatever else is known */
};

/* The geometric mean of candidate / base over the compared rows of one gated metric. */
struct benchgate_mean {
    const char *metric;
    size_t row_count;
    struct benchgate_number change;
};

struct benchgate_comparison {
    bool passed;
    const char *headline; /* one line, with no text from the input: "2 regressions, 1 missing, 7 unchanged" */
    size_t regression_count;

    size_t row_count;
    const struct benchgate_row *const *rows;   /* in the order of the input */
    const struct benchgate_row *const *ranked; /* the same, by section and then by size of change */
    size_t mean_count;
    const struct benchgate_mean *const *means;

    struct benchgate_texts problems; /* failures that belong to no one row; show them in every output */
    bool problems_fail_gate;
    struct benchgate_texts warnings; /* what weakens the whole verdict; show them prominently */
    struct benchgate_texts notes;

    struct benchgate_number threshold, false_alarms;
    const struct benchgate_side *base, *candidate;
    /* What is known of the CI job: "run_url", and from metadata.json "pull_request_number", "base_sha", "head_sha",
     * "head_branch" and "head_repository". Only "run_url" comes from the environment, and so can be trusted. */
    struct benchgate_pairs ci;

    /* Since 1.1. Why benchgate could not judge, or NULL. If it is set, `passed` is false, the thresholds are NAN,
     * there are no rows, and the text is also the first of the `problems`. */
    const char *error;
    /* Since 1.1. How to accept the regressions that fail the gate: a sentence, and the lines to paste. */
    const char *accepting_text; /* NULL if there are no lines */
    struct benchgate_texts accepting_lines;

    /* Since 1.2. "failed", "passed", "passed, nothing got slower" or "passed, but undecided". */
    const char *outcome;
};
#endif
