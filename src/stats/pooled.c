#include "stats/pooled.h"

#include <glib.h>
#include <gsl/gsl_rng.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { RESAMPLES = 500, SEED = 1997 };

struct member {
    double value, weight;
    size_t group;
};

static int compare_members(const void *left, const void *right)
{
    double a = ((const struct member *)left)->value, b = ((const struct member *)right)->value;
    return (a > b) - (a < b);
}

double pooled_quantile_error(struct sample all, const unsigned *later_starts, size_t group_count, double fraction)
{
    g_autofree struct member *sorted = g_new(struct member, all.count);
    g_autofree double *group_weights = g_new0(double, group_count), *draws = g_new(double, group_count);
    for (size_t i = 0, group = 0; i < all.count; i++) {
        group += group + 1 < group_count && i == later_starts[group];
        sorted[i] = (struct member){all.values[i], all.weights ? all.weights[i] : 1, group};
        group_weights[group] += sorted[i].weight;
    }
    qsort(sorted, all.count, sizeof *sorted, compare_members);

    double logs[RESAMPLES];
    gsl_rng *random = gsl_rng_alloc(gsl_rng_taus2);
    gsl_rng_set(random, SEED);
    for (size_t resample = 0; resample < RESAMPLES; resample++) {
        double remaining = 0;
        memset(draws, 0, group_count * sizeof *draws);
        for (size_t i = 0; i < group_count; i++) {
            size_t drawn = gsl_rng_uniform_int(random, group_count);
            draws[drawn]++;
            remaining += fraction * group_weights[drawn];
        }
        size_t at = 0;
        while (at + 1 < all.count && (remaining -= draws[sorted[at].group] * sorted[at].weight) >= 0)
            at++;
        logs[resample] = log(sorted[at].value);
    }
    gsl_rng_free(random);
    return deviation(logs, RESAMPLES);
}
