/* One metric of one benchmark on one side: its runs (processes), and each run's samples. */
#ifndef MODEL_SERIES_H
#define MODEL_SERIES_H
#include <glib.h>
#include <stdbool.h>

#include "model/design.h"
#include "model/units.h"

/* In rising order of gravity: when two are merged, the graver stands. */
enum series_status { SERIES_MEASURED, SERIES_SKIPPED, SERIES_FAILED };

/* Its part in a file that holds all sides, such as hyperfine's commands. Further candidates count up from
 * ROLE_CANDIDATE. */
enum series_role { ROLE_NONE, ROLE_BASE, ROLE_CANDIDATE };

/* What a producer states of a run whose samples it did not keep. Unknown fields are NAN. */
struct summary {
    double median, mean, min, deviation;
};

/* What a run did with its wall time, as shares of it. */
struct pace {
    double unwaited; /* all but the wait for a CPU that others held */
    double on_cpu;   /* over 1 if it used several */
};

#define LEAST_SHARE 1e-6

struct series {
    char *name;
    /* Interned, tab-separated parts of the identity that are shown only to tell namesakes apart, such as "pkg=a/b". */
    const char *qualifiers;
    const char *origin;        /* interned, or NULL: see model/origins.h */
    const char *metric, *unit; /* interned */
    enum better better;
    bool secondary; /* repeats another metric, or is a counter: gates only when a rule asks */
    bool counted;   /* a count that does not depend on timing, so that even one sample is exact */
    bool at_most;   /* the values are only an upper bound of the truth */
    bool has_open_run;
    double tick;  /* the finest printed digit of a time in a text format, else 0 */
    double floor; /* a change smaller than this means nothing, unless a rule says otherwise */

    unsigned role; /* see enum series_role */
    enum series_status status;
    char *cause;             /* why it failed or was skipped */
    char *same_inputs;       /* a fingerprint, if it was skipped because all sides of its session had that one */
    char *workload;          /* a fingerprint; sides that differ in it are incomparable */
    const char *source;      /* interned: the file it came from, relative to its side */
    const char *sample_hint; /* interned: how to make the producer keep the samples behind a summary */
    struct explanation *explanation; /* of a candidate that was profiled, or NULL */
    GPtrArray *notes;                /* NULL until there is one */

    /* Plain arrays, since in a large report two GArrays would outweigh their contents. */
    double *samples;     /* run after run; a summary stands as its median, else its mean */
    guint *later_starts; /* the first sample of each run but the first */
    guint length;        /* of `samples` */
    guint run_count;     /* without the open one */
    GArray *weights;     /* double per sample, or NULL if all are 1 */
    GArray *summaries;   /* struct summary per run, all NAN for a run with samples; NULL if there is none */

    /* Set when `benchgate run` alternated the sides. */
    const struct design *design;
    GArray *rounds;      /* guint per run: the round it belongs to */
    GArray *paces;       /* struct pace per run, or NULL if they were not watched */
    struct series *duet; /* the rounds in which the sides shared a CPU, or NULL. Its times mean nothing alone */
};

/* A view of one run, valid until the series changes. */
struct run {
    const double *samples, *weights;
    size_t count;
    const struct summary *summary; /* NULL if the samples are real */
};

struct series *series_new(const char *name, const char *qualifiers, const char *metric, struct unit unit);
/* The same benchmark and metric, with no runs. */
struct series *series_like(const struct series *series);
struct series *series_copy(const struct series *series);
void series_free(struct series *series);
/* These change the identity, so the series must not be in a side yet. */
void series_set_qualifiers(struct series *series, const char *qualifiers);
void series_add_qualifier(struct series *series, const char *qualifier);

/* Samples are in the series' unit. They form a run once series_end_run is called, which ignores an empty one. */
void series_add_sample(struct series *series, double value);
void series_add_weighted(struct series *series, double value, double weight);
void series_end_run(struct series *series);
/* Adds a whole run. It must state a median or a mean. */
void series_add_summary(struct series *series, struct summary summary);
struct summary summary_of_value(double median);

void series_see_tick(struct series *series, double tick);
void series_mark(struct series *series, enum series_status status, const char *cause);
void series_note(struct series *series, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Appends the runs, status and notes of `more`, which has the same unit. */
void series_append(struct series *series, const struct series *more);
/* The same, and keeps the rounds if those of `more` continue them. */
void series_continue(struct series *series, const struct series *more);
/* From now on its runs pair up with none. */
void series_forget_rounds(struct series *series);
void series_split_into_one_run_per_sample(struct series *series);
void series_join_into_one_run(struct series *series);

/* The cause of a skipped series that its side does not have at all. */
#define NO_SUCH_BENCHMARK "it does not have this benchmark"

/* What a reader calls numbers that come without a name. */
#define UNNAMED_ROW "value"
/* A suite gives such a row its benchmark's name, which is also its one qualifier. Stored results may have
 * either name. Returns the one that this series does not bear, or NULL if it cannot be such a row. */
const char *series_other_name(const struct series *series);

/* Whether it is what its benchmark is about, and not a figure beside that. */
bool series_is_main_figure(const struct series *series);
/* Whether one session measured both in rounds, so that their runs pair up. */
bool series_share_rounds(const struct series *left, const struct series *right);
/* Turns and duets. */
size_t series_round_count(const struct series *series);
unsigned series_looks(const struct series *series);

struct unit series_unit(const struct series *series);
size_t series_run_count(const struct series *series);
struct run series_run(const struct series *series, size_t index);
/* Real samples only, each as often as its weight. */
double series_sample_count(const struct series *series);
#endif
