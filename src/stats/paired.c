#include "stats/paired.h"

#include <gsl/gsl_cdf.h>
#include <math.h>
#include <stdlib.h>

#include "stats/steps.h"
#include "stats/trend.h"

enum { MOST_EXACT_PAIRS = 30, FEWEST_POINTS = 5, MOST_PARTNERS = 25 };

struct shift shift_within_pairs(bootstrap *resampler, const struct value_pair *pairs, size_t count)
{
    /* The mean of two differences is a difference itself: d[j] / 2 - (-d[i] / 2). */
    g_autofree struct value_pair *halves = g_new(struct value_pair, count);
    for (size_t i = 0; i < count; i++) {
        double half = (pairs[i].second - pairs[i].first) / 2;
        halves[i] = (struct value_pair){-half, half};
    }
    return shift_of_pairs(resampler, halves, count);
}

/* Ranks are doubled, so that tied ones stay whole. */
static struct tails exact_tails(const double *ranks, size_t count, size_t observed)
{
    size_t total = count * (count + 1);
    g_autofree double *chances = g_new0(double, total + 1);
    chances[0] = ldexp(1, -(int)count);
    for (size_t i = 0; i < count; i++)
        for (size_t rank = (size_t)ranks[i], sum = total; sum >= rank; sum--)
            chances[sum] += chances[sum - rank];
    struct tails p = {0, 0};
    for (size_t sum = 0; sum <= total; sum++) {
        p.greater += sum >= observed ? chances[sum] : 0;
        p.less += sum <= observed ? chances[sum] : 0;
    }
    return p;
}

struct tails signed_rank(const struct value_pair *pairs, size_t count)
{
    g_autofree double *sizes = g_new(double, count), *signs = g_new0(double, count);
    size_t unequal = 0;
    for (size_t i = 0; i < count; i++) {
        signs[unequal] = pairs[i].second - pairs[i].first;
        sizes[unequal] = fabs(signs[unequal]);
        unequal += signs[unequal] != 0;
    }
    if (unequal == 0)
        return (struct tails){1, 1};
    g_autofree double *ranks = centred_ranks(sizes, unequal);
    double positive = 0, squares = 0;
    for (size_t i = 0; i < unequal; i++) {
        ranks[i] = 2 * ranks[i] + (double)unequal + 1;
        positive += signs[i] > 0 ? ranks[i] : 0;
        squares += ranks[i] * ranks[i];
    }
    if (unequal <= MOST_EXACT_PAIRS)
        return exact_tails(ranks, unequal, (size_t)positive);
    double excess = positive - (double)(unequal * (unequal + 1)) / 2, spread = sqrt(squares) / 2;
    return (struct tails){gsl_cdf_ugaussian_Q((excess - 1) / spread), gsl_cdf_ugaussian_P((excess + 1) / spread)};
}

static double chance_of_at_least(unsigned heads, unsigned tosses)
{
    return heads == 0 ? 1 : gsl_cdf_binomial_Q(heads - 1, 0.5, tosses);
}

struct tails sign_test(const struct value_pair *pairs, size_t count)
{
    unsigned greater = 0, less = 0;
    for (size_t i = 0; i < count; i++) {
        greater += pairs[i].second > pairs[i].first;
        less += pairs[i].second < pairs[i].first;
    }
    return (struct tails){chance_of_at_least(greater, greater + less), chance_of_at_least(less, greater + less)};
}

static int compare_firsts(const void *left, const void *right)
{
    const struct value_pair *a = left, *b = right;
    return (a->first > b->first) - (a->first < b->first);
}

double slope_if_related(const struct value_pair *points, size_t count, double level)
{
    if (count < FEWEST_POINTS)
        return 0;
    g_autofree struct value_pair *sorted = g_memdup2(points, count * sizeof *points);
    qsort(sorted, count, sizeof *sorted, compare_firsts);
    g_autofree double *seconds = g_new(double, count);
    for (size_t i = 0; i < count; i++)
        seconds[i] = sorted[i].second;
    if (!(trend_p_value(seconds, count) <= level))
        return 0;
    g_autoptr(GArray) slopes = g_array_new(FALSE, FALSE, sizeof(double));
    for (size_t i = 0, step = count / MOST_PARTNERS + 1; i < count; i++)
        for (size_t j = i + step; j < count; j += step) {
            double slope = (sorted[j].second - sorted[i].second) / (sorted[j].first - sorted[i].first);
            if (isfinite(slope))
                g_array_append_val(slopes, slope);
        }
    return slopes->len ? median_of((const void *)slopes->data, slopes->len) : 0;
}
