/* Everything measured on one side. It owns its series and its strings. */
#ifndef MODEL_RESULTS_H
#define MODEL_RESULTS_H
#include "model/series.h"

/* Keys of `context`. Others may appear. */
#define CONTEXT_CPU "cpu"
#define CONTEXT_OTHER_CPUS "other_cpus" /* of a calibration whose jobs had several; a name on each line */
#define CONTEXT_CPU_COUNT "cpus"
#define CONTEXT_PLATFORM "platform"
#define CONTEXT_TOOL "tool"
#define CONTEXT_RUNTIME "runtime"
#define CONTEXT_COMMIT "commit"

typedef struct results {
    GPtrArray *series;      /* in order of first appearance */
    GHashTable *index;      /* the same series, by name, qualifiers and metric */
    GTree *context;         /* text to text, sorted: what was measured, and where */
    GPtrArray *problems;    /* failures that belong to no one benchmark */
    GPtrArray *warnings;    /* what weakens the whole verdict */
    GPtrArray *notes;       /* remarks for the report */
    GPtrArray *formats;     /* the names of the formats that were read */
    GPtrArray *unreadable;  /* files, relative to the side, that should have held results */
    GPtrArray *skipped;     /* files, relative to the side, that held no results */
    GHashTable *file_kinds; /* the names, less their run numbers, of those that did */
    GArray *shards;         /* struct shard: the parts of a sharded suite that are here */
    bool has_failed_step;   /* a CI log says so */
    bool has_split_repeats; /* what may be runs of one benchmark were taken for several benchmarks */
} results;

struct shard {
    unsigned index, count; /* index counts from 1 */
};

results *results_new(void);
void results_free(results *side);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(results, results_free)

struct series *results_at(const results *side, size_t index);
struct series *results_find(const results *side, const char *name, const char *qualifiers, const char *metric);
/* The series that is the same row as `like`, under either of its names. */
struct series *results_find_like(const results *side, const struct series *like);
/* Gives the series that have no name of their own this one, unless it is taken. */
void results_name_the_unnamed(results *side, const char *name);
/* Finds or creates a series. A NULL `metric` means the unit's own. */
struct series *results_get(results *side, const char *name, const char *qualifiers, const char *metric,
                           struct unit unit);
/* Marks a whole benchmark as failed or skipped, on its series of metric "time". */
void results_mark(results *side, const char *name, const char *qualifiers, enum series_status status,
                  const char *cause);
/* Adds a run of one exact value, of which less is better. */
void results_add_count(results *side, const char *name, const char *qualifiers, const char *metric, const char *unit,
                       double value);

void results_end_runs(results *side);

/* Takes `series` over; if its identity is known already, its runs are appended. Fails if the two do not measure
 * the same thing. */
bool results_adopt(results *side, struct series *series, GError **error);
/* Hands over all series, which may then be renamed and adopted again. The array does not free them. */
GPtrArray *results_take_series(results *side);
/* Copies the context and the lists of text. */
void results_absorb_remarks(results *side, const results *more);
/* Moves everything in `more` into `side`. */
bool results_absorb(results *side, results *more, GError **error);

/* The first value for a key stands; NULL and empty values are ignored. */
void results_describe(results *side, const char *key, const char *value);
const char *results_context(const results *side, const char *key);
/* Whether both know the key, and disagree. */
bool contexts_differ(const results *left, const results *right, const char *key);

/* Adds formatted text to `problems`, `notes` or another list of strings, unless it is there already. */
void remark(GPtrArray *list, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* `remarks` may be NULL. */
void copy_remarks(GPtrArray *list, const char *prefix, const GPtrArray *remarks);

/* For hash tables of series, keyed by name, qualifiers and metric. */
guint series_identity_hash(const void *series);
gboolean series_identity_equal(const void *left, const void *right);
#endif
