/* The sides of a comparison: a base, and one candidate or more. It owns their results and labels. */
#ifndef MODEL_SIDES_H
#define MODEL_SIDES_H
#include "model/results.h"

typedef struct sides {
    results *base, *candidate;
    char *base_label, *candidate_label;
    GPtrArray *further_candidates, *further_labels; /* use sides_candidate and sides_candidate_label */
    bool base_is_absent;
    bool is_partial;                /* only some of a suite's benchmarks were asked for */
    bool may_be_empty;              /* and there were none, as in one shard too many */
    GPtrArray *problems, *warnings; /* that belong to neither side */
    GPtrArray *acceptances;         /* as text: those that held when it was measured */
    bool heeds_trailers;            /* the commits between the sides were searched for them */
    bool may_lack_trailers;         /* since the clone is shallow */
    char *base_config, *base_suite; /* the text of the base's files, if the candidate changes them; or NULL */
    double seconds_to_settle;       /* what the open rows of this session would need; else 0 */
    char *rerun;                    /* the command that measures it again, if it was measured just now; or NULL */
    bool goes_by_base;              /* it is to be judged by the rules of the base's commit */
    GTree *ci;                      /* text to text; the keys are listed in benchgate/comparison.h */
} sides;

/* Both sides are empty results. */
sides *sides_new(const char *base_label, const char *candidate_label);
void sides_free(sides *both);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(sides, sides_free)

/* Adds a further candidate with empty results, which `both` owns. */
results *sides_add_candidate(sides *both, const char *label);
/* Whether `run` measured them, rather than the user. */
bool sides_were_run(const sides *both);
size_t sides_candidate_count(const sides *both);           /* 1 or more */
results *sides_candidate(const sides *both, size_t index); /* 0 is both->candidate */
void sides_label_candidate(sides *both, size_t index, const char *label);
const char *sides_candidate_label(const sides *both, size_t index);
/* The candidates' labels as a report shows them: short, valid UTF-8, and no two alike. For g_strfreev. */
char **sides_candidate_tags(const sides *both);

/* Puts `side` in the place of one of the sides, and takes it over. */
void sides_put(results **place, results *side);
void sides_put_candidate(sides *both, size_t index, results *side);
void sides_set_ci(sides *both, const char *key, const char *value);

/* Adds a problem for each shard that a side lacks or has twice. */
void sides_check_shards(sides *both);
#endif
