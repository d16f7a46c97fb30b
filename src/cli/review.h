/* What the change between the base and the candidate says about the gate itself: the slowdowns that its commits
 * accept, and what it does to benchgate.ini. */
#ifndef CLI_REVIEW_H
#define CLI_REVIEW_H
#include "cli/run_options.h"
#include "cli/setup.h"
#include "model/sides.h"

typedef struct review {
    /* What the run goes by: the stricter of both sides', or with --rules-from-base the base's. They borrow from the
     * setups. */
    policy settings;
    struct read_options reading;
    bool goes_by_base;

    const arguments *candidate_given; /* borrowed, as is `candidate` */
    const setup *candidate;
    arguments *base_given;
    setup *base;                    /* NULL if the base has the same files, or no gate yet */
    char *base_config, *base_suite; /* the text of those files, or NULL */
    GHashTable *former_names;
    char *unreadable; /* why the base's files could not be used, or NULL */
    bool heeds_trailers, is_new_gate, may_lack_trailers;
} review;

/* Adds the trailers' acceptances to its settings. */
review *review_change(const arguments *given, const setup *loaded, GError **error);
/* For results that `run` saved, to which it adds any warning. */
review *review_saved(const arguments *given, const setup *loaded, sides *both, GError **error);
/* How to measure: as long and in as many ways as either side asks for. */
bool review_run_options(const review *found, struct run_options *out, GError **error);
void review_free(review *found);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(review, review_free)

/* Whether an absolute limit may be one that the base was never held to. */
bool review_changes_limits(const review *found);

/* Leaves the acceptances and any warning with the results, so that they are reported and saved. */
void review_record(const review *found, bool has_whole_suite, sides *both);
#endif
