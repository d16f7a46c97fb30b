/* Measures built sides in rounds, and goes on only where the verdict is still open. */
#ifndef MEASURE_MEASURE_H
#define MEASURE_MEASURE_H
#include "config/policy.h"
#include "measure/count.h"
#include "measure/instrument.h"
#include "measure/schedule.h"
#include "model/sides.h"

/* All borrowed. */
struct measuring {
    built_side *const *sides; /* of one workspace; the base is the first */
    size_t side_count;
    const struct instrument *instrument; /* NULL to take only what the builds counted */
    struct schedule schedule;
    const policy *settings;
    bool duet;                     /* for all benchmarks, not only those whose recipe asks for it */
    bool is_resumable;             /* record what was measured, so that a later session can add to it */
    const struct counter *counter; /* NULL unless instructions are counted too */
    bool prefers_counts;           /* only what cannot be counted is timed */
    const sides *resumed;          /* the saved session to add to, or NULL */
};

/* The sides that come back have no labels yet. Fails only if a session cannot be resumed. */
sides *measure(const struct measuring *request, GError **error);
#endif
