/* The Hodges-Lehmann shift (Hodges and Lehmann 1963) and its standard error. No I/O, no globals.
 * The result depends on the values alone: not on their order, nor on earlier calls. */
#ifndef STATS_SHIFT_H
#define STATS_SHIFT_H
#include <glib.h>

struct shift {
    double estimate, error;
};

/* Keeps the seeded resampling weights of each sample size, which all rows of a report share. */
typedef struct bootstrap bootstrap;
bootstrap *bootstrap_new(void);
void bootstrap_free(bootstrap *resampler);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(bootstrap, bootstrap_free)

/* The median of all second[j] - first[i], in O(n log n). Both counts are at least 1. */
double hodges_lehmann(const double *first, size_t first_count, const double *second, size_t second_count);

/* That shift, with its bootstrap standard error (Efron 1979). Beyond 10,000 pairs of values the error comes from the
 * width of the distribution-free interval (Lehmann 1963), which the bootstrap converges to. */
struct shift shift_between(bootstrap *resampler, const double *first, size_t first_count, const double *second,
                           size_t second_count);

struct value_pair {
    double first, second;
};

/* The same shift for values that were measured in pairs. Whole pairs are resampled, so drift that both members of a
 * pair share adds nothing to the error. */
struct shift shift_of_pairs(bootstrap *resampler, const struct value_pair *pairs, size_t count);
#endif
