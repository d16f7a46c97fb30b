/* Both sides of a comparison, from two paths or from one file that holds both. */
#ifndef READ_SIDES_H
#define READ_SIDES_H
#include "read/format.h"

typedef struct sides {
    results *base, *candidate;
    char *base_label, *candidate_label;
    bool base_is_absent;
    bool is_partial;                /* only some of a suite's benchmarks were asked for */
    bool may_be_empty;              /* and there were none, as in one shard too many */
    GPtrArray *problems, *warnings; /* that belong to neither side */
    GTree *ci;                      /* text to text; the keys are listed in benchgate/comparison.h */
} sides;

/* Both sides are empty results. */
sides *sides_new(const char *base_label, const char *candidate_label);
void sides_free(sides *both);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(sides, sides_free)

void sides_set_ci(sides *both, const char *key, const char *value);

/* Adds a problem for each shard that a side lacks or has twice. */
void sides_check_shards(sides *both);

/* Replaces one of the sides with what read_side finds. */
bool read_into(results **side, const char *path, const struct read_options *options, GError **error);
/* Goes on with no base if `cause` says that it is absent and that is allowed; else fails with the cause. */
bool sides_do_without_base(sides *both, const GError *cause, bool is_allowed, GError **error);

sides *read_two_paths(const char *base, const char *candidate, const struct read_options *options,
                      bool base_may_be_absent, GError **error);
sides *read_one_path(const char *path, const struct read_options *options, GError **error);
#endif
