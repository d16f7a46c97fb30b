/* Measures built sides in rounds, and goes on only where the verdict is still open. */
#ifndef MEASURE_MEASURE_H
#define MEASURE_MEASURE_H
#include "config/policy.h"
#include "measure/count_runs.h"
#include "measure/measurement.h"
#include "measure/schedule.h"
#include "model/sides.h"

/* All borrowed. */
struct measuring {
    built_side *const *sides; /* of one workspace; the base is the first */
    size_t side_count;
    const struct timer *timer;
    struct schedule schedule;
    const policy *settings;
    struct wishes wishes;
    const struct counter *counter; /* NULL unless instructions are counted too */
    bool prefers_counts;           /* only what cannot be counted is judged by its time */
    bool only_validates;           /* a driver's rows run once, and nothing is measured */
    double seconds_for_causes;     /* that are kept back from the budget once a row has regressed */
};

/* One struct measurement for each batch. A saved session's rounds can be added before they are measured. */
typedef struct lineup {
    GPtrArray *batches, *measurements;
    layouts *layouts;
    GPtrArray *changes; /* one for each candidate */
} lineup;

lineup *lineup_new(const struct measuring *request);
void lineup_free(lineup *lined_up);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(lineup, lineup_free)

/* The sides that come back have no labels yet. Fails only if the budget has room for nothing at all. */
sides *measure_lineup(const struct measuring *request, lineup *lined_up, GError **error);

/* Both steps. */
sides *measure(const struct measuring *request, GError **error);
#endif
