#include "stats/steps.h"

#include <gsl/gsl_cdf.h>
#include <gsl/gsl_randist.h>
#include <gsl/gsl_sf_gamma.h>
#include <math.h>
#include <stdbool.h>

#include "stats/describe.h"

enum { SHORTEST_STRETCH = 3, FEWEST_TO_SEARCH = 8, LONGEST_RECENT_STRETCH = 12, LONGEST_BUMP = 1000 };

/* How the three tests share alpha. */
#define STEP_SHARE 0.7
#define RECENT_SHARE 0.1
#define BUMP_SHARE 0.2
/* A cut made in a stretch that held several changes can turn out, between its final neighbours, to part nothing. */
#define WEAKEST_KEPT_Z 2.5
#define SMALLEST_Z_TO_APPROXIMATE 1.8

static size_t count_below(const double *sorted, size_t count, double value, bool or_equal)
{
    size_t low = 0;
    while (low < count) {
        size_t middle = (low + count) / 2;
        if (sorted[middle] < value || (or_equal && sorted[middle] == value))
            low = middle + 1;
        else
            count = middle;
    }
    return low;
}

double *centred_ranks(const double *values, size_t count)
{
    g_autofree double *sorted = sorted_copy(values, count);
    double *ranks = g_new(double, count);
    for (size_t i = 0; i < count; i++)
        ranks[i] =
            ((double)(count_below(sorted, count, values[i], false) + count_below(sorted, count, values[i], true)) -
             (double)count) /
            2;
    return ranks;
}

/* sums[k] is the sum of the first k centred ranks. */
static double *rank_sums(const double *values, size_t count)
{
    g_autofree double *ranks = centred_ranks(values, count);
    double *sums = g_new0(double, count + 1);
    for (size_t i = 0; i < count; i++)
        sums[i + 1] = sums[i] + ranks[i];
    return sums;
}

/* Not corrected for ties: with many of them that correction makes a few equal outliers look like a change. */
static double rank_sum_deviation(size_t part, size_t count)
{
    return sqrt((double)part * (double)(count - part) * (double)(count + 1) / 12);
}

/* The chance that the largest of all such z is this large: Siegmund's (1988) boundary-crossing approximations for one
 * cut and for a bump, after mapping z, which is bounded like a correlation, onto a normal scale. */
static double scan_p_value(double z, size_t count, bool is_bump)
{
    double n = (double)count, b = sqrt(-(n - 2) * log1p(-fmin(z * z / (n - 1), 1 - 1e-12))), sum = 0;
    if (b < SMALLEST_Z_TO_APPROXIMATE)
        return 1;
    for (size_t k = SHORTEST_STRETCH; k + SHORTEST_STRETCH <= count; k++) {
        double g = n / ((double)k * (n - (double)k)), x = b * sqrt(g) / 2, below = gsl_cdf_ugaussian_P(x);
        double term = g * (below - 0.5) / x / (x * below + gsl_ran_ugaussian_pdf(x));
        sum += is_bump ? (n - (double)k) * term * term : term;
    }
    return (is_bump ? b * b * b / 2 : b) * gsl_ran_ugaussian_pdf(b) * sum;
}

static size_t test_step(const double *sums, size_t count, double alpha)
{
    size_t best = 0;
    double largest = 0;
    for (size_t k = SHORTEST_STRETCH; k + SHORTEST_STRETCH <= count; k++)
        if (fabs(sums[k]) / rank_sum_deviation(k, count) > largest) {
            largest = fabs(sums[k]) / rank_sum_deviation(k, count);
            best = k;
        }
    return scan_p_value(largest, count, false) <= alpha ? best : 0;
}

/* Exact, and far keener than the scan for a short tail: the last few values all lie beyond all the others. */
static size_t test_recent(const double *sums, size_t count, double alpha)
{
    for (size_t tail = MIN(LONGEST_RECENT_STRETCH, count - SHORTEST_STRETCH); tail >= SHORTEST_STRETCH; tail--) {
        bool is_apart = fabs(sums[count - tail]) == (double)tail * (double)(count - tail) / 2;
        if (is_apart && 2 / gsl_sf_choose((unsigned)count, (unsigned)tail) <= alpha)
            return count - tail;
    }
    return 0;
}

/* A change that is later undone leaves no single cut standing out. */
static bool test_bump(const double *sums, size_t count, double alpha, size_t *start, size_t *end)
{
    double largest = 0;
    for (size_t length = SHORTEST_STRETCH; length <= LONGEST_BUMP && length + 2 * (size_t)SHORTEST_STRETCH <= count;
         length++) {
        double deviation_of_sum = rank_sum_deviation(length, count), to_beat = largest * deviation_of_sum;
        for (size_t i = SHORTEST_STRETCH; i + length + SHORTEST_STRETCH <= count; i++)
            if (fabs(sums[i + length] - sums[i]) > to_beat) {
                to_beat = fabs(sums[i + length] - sums[i]);
                largest = to_beat / deviation_of_sum;
                *start = i;
                *end = i + length;
            }
    }
    return scan_p_value(largest, count, true) <= alpha;
}

/* Ranks tell that there is a step, and the values tell better where: the cut that leaves each nearest its side's
 * median. */
static size_t place(const double *values, size_t count, size_t cut)
{
    double before = median_of(values, cut), after = median_of(values + cut, count - cut), cost = 0, least = INFINITY;
    for (size_t k = 1; before != after && k + SHORTEST_STRETCH <= count; k++) {
        cost += fabs(values[k - 1] - before) - fabs(values[k - 1] - after);
        if (k >= SHORTEST_STRETCH && cost < least) {
            least = cost;
            cut = k;
        }
    }
    return cut;
}

static void search(const double *values, size_t first, size_t end, double alpha, GArray *steps)
{
    size_t count = end - first, second_cut = 0;
    if (count < FEWEST_TO_SEARCH)
        return;
    g_autofree double *sums = rank_sums(values + first, count);
    size_t cut = test_step(sums, count, STEP_SHARE * alpha);
    if (cut || (cut = test_recent(sums, count, RECENT_SHARE * alpha)))
        second_cut = cut = place(values + first, count, cut);
    else if (!test_bump(sums, count, BUMP_SHARE * alpha, &cut, &second_cut))
        return;
    cut += first;
    second_cut += first;
    search(values, first, cut, alpha, steps);
    g_array_append_val(steps, cut);
    if (second_cut > cut) {
        search(values, cut, second_cut, alpha, steps);
        g_array_append_val(steps, second_cut);
    }
    search(values, second_cut, end, alpha, steps);
}

GArray *find_steps(const double *values, size_t count, double alpha)
{
    GArray *steps = g_array_new(FALSE, FALSE, sizeof(size_t));
    search(values, 0, count, alpha, steps);
    for (guint i = 0; i < steps->len;) {
        size_t *step = &g_array_index(steps, size_t, i);
        size_t first = i ? step[-1] : 0, length = (i + 1 < steps->len ? step[1] : count) - first;
        size_t cut = place(values + first, length, *step - first);
        g_autofree double *sums = rank_sums(values + first, length);
        *step = first + cut;
        /* Short stretches cannot reach that z even when they do not overlap at all. */
        bool is_apart = fabs(sums[cut]) == (double)cut * (double)(length - cut) / 2;
        if (is_apart || fabs(sums[cut]) >= WEAKEST_KEPT_Z * rank_sum_deviation(cut, length)) {
            i++;
            continue;
        }
        g_array_remove_index(steps, i);
        i -= i > 0;
    }
    return steps;
}
