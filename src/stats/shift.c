#include "stats/shift.h"

#include <gsl/gsl_rng.h>
#include <math.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "stats/describe.h"

/* A resample's count of pairs must fit an int16_t, which lets the compiler walk 8 or more resamples at once. */
enum { RESAMPLES = 1024, MOST_BOOTSTRAP_PAIRS = 10000, SEED = 1963 };
#define Z_95 1.959963984540054

/* How often each resample draws one value. The second half repeats the first, so that a side can start half way. */
typedef int16_t draw_counts[RESAMPLES + RESAMPLES / 2];

struct bootstrap {
    GHashTable *draws_by_size;
};

/* Ascending, except for the bootstrap, which needs only a fixed order. */
struct two_sides {
    const double *first, *second;
    size_t first_count, second_count;
};

struct difference {
    double value;
    uint16_t first, second;
};

bootstrap *bootstrap_new(void)
{
    bootstrap *resampler = g_new(bootstrap, 1);
    resampler->draws_by_size = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    return resampler;
}

void bootstrap_free(bootstrap *resampler)
{
    g_hash_table_unref(resampler->draws_by_size);
    g_free(resampler);
}

static draw_counts *draws_for(bootstrap *resampler, size_t size)
{
    draw_counts *draws = g_hash_table_lookup(resampler->draws_by_size, GSIZE_TO_POINTER(size));
    if (draws)
        return draws;
    draws = g_new0(draw_counts, size);
    gsl_rng *random = gsl_rng_alloc(gsl_rng_taus2);
    gsl_rng_set(random, SEED + size);
    /* Each resample has a mirror image, so that negating the data leaves the error as it is. */
    for (size_t resample = 0; resample < RESAMPLES; resample += 2)
        for (size_t i = 0; i < size; i++) {
            size_t drawn = gsl_rng_uniform_int(random, size);
            draws[drawn][resample]++;
            draws[size - 1 - drawn][resample + 1]++;
        }
    gsl_rng_free(random);
    for (size_t i = 0; i < size; i++)
        memcpy(&draws[i][RESAMPLES], draws[i], RESAMPLES / 2 * sizeof(int16_t));
    g_hash_table_insert(resampler->draws_by_size, GSIZE_TO_POINTER(size), draws);
    return draws;
}

/* The `rank`th smallest difference, from 0. Each step counts the differences up to a pivot in one sweep, and moves a
 * bound onto the nearest real difference. */
static double difference_at_rank(const struct two_sides *sides, uint64_t rank)
{
    const double *first = sides->first, *second = sides->second;
    double low = second[0] - first[sides->first_count - 1], high = second[sides->second_count - 1] - first[0];
    while (low < high) {
        double pivot = low + (high - low) / 2, below = low, above = high;
        if (pivot >= high)
            pivot = low;
        uint64_t count = 0;
        for (size_t i = 0, j = 0; i < sides->first_count; i++) {
            while (j < sides->second_count && second[j] - first[i] <= pivot)
                j++;
            count += j;
            if (j > 0)
                below = MAX(below, second[j - 1] - first[i]);
            if (j < sides->second_count)
                above = MIN(above, second[j] - first[i]);
        }
        if (count > rank)
            high = below;
        else
            low = above;
    }
    return low;
}

static double median_difference(const struct two_sides *sides)
{
    uint64_t pairs = (uint64_t)sides->first_count * sides->second_count;
    double upper = difference_at_rank(sides, pairs / 2);
    return pairs % 2 ? upper : (difference_at_rank(sides, pairs / 2 - 1) + upper) / 2;
}

/* `rank_variance` is the variance of the number of differences below the true shift. */
static struct shift large_sample_shift(const struct two_sides *sides, double rank_variance)
{
    uint64_t pairs = (uint64_t)sides->first_count * sides->second_count;
    uint64_t outside = (uint64_t)fmax(0, (double)pairs / 2 - Z_95 * sqrt(rank_variance));
    double width = difference_at_rank(sides, pairs - 1 - outside) - difference_at_rank(sides, outside);
    return (struct shift){median_difference(sides), width / (2 * Z_95)};
}

static int compare_differences(const void *left, const void *right)
{
    double a = ((const struct difference *)left)->value, b = ((const struct difference *)right)->value;
    return (a > b) - (a < b);
}

static struct difference *sorted_differences(const struct two_sides *sides)
{
    size_t pairs = 0;
    struct difference *differences = g_new(struct difference, sides->first_count * sides->second_count);
    for (size_t i = 0; i < sides->first_count; i++)
        for (size_t j = 0; j < sides->second_count; j++)
            differences[pairs++] = (struct difference){sides->second[j] - sides->first[i], (uint16_t)i, (uint16_t)j};
    qsort(differences, pairs, sizeof *differences, compare_differences);
    return differences;
}

/* Walks the sorted differences once for all resamples: a resample's median is where its weights pass half. */
static struct shift bootstrap_shift(bootstrap *resampler, const struct two_sides *sides, size_t second_offset)
{
    size_t pairs = sides->first_count * sides->second_count;
    g_autofree struct difference *differences = sorted_differences(sides);
    draw_counts *first_draws = draws_for(resampler, sides->first_count);
    draw_counts *second_draws = draws_for(resampler, sides->second_count);

    int16_t lower_rank = (int16_t)((pairs - 1) / 2), upper_rank = (int16_t)(pairs / 2);
    int16_t passed[RESAMPLES] = {0}, lower[RESAMPLES] = {0}, upper[RESAMPLES] = {0};
    for (size_t k = 0; k < pairs; k++) {
        const int16_t *a = first_draws[differences[k].first], *b = second_draws[differences[k].second] + second_offset;
        for (size_t r = 0; r < RESAMPLES; r++) {
            passed[r] = (int16_t)(passed[r] + a[r] * b[r]);
            lower[r] = (int16_t)(lower[r] + (passed[r] <= lower_rank));
            upper[r] = (int16_t)(upper[r] + (passed[r] <= upper_rank));
        }
    }

    double estimate = (differences[lower_rank].value + differences[upper_rank].value) / 2, sum = 0, squares = 0;
    for (size_t r = 0; r < RESAMPLES; r++) {
        double offset = (differences[lower[r]].value + differences[upper[r]].value) / 2 - estimate;
        sum += offset;
        squares += offset * offset;
    }
    return (struct shift){estimate, sqrt(fmax(0, squares - sum * sum / RESAMPLES) / (RESAMPLES - 1))};
}

double hodges_lehmann(const double *first, size_t first_count, const double *second, size_t second_count)
{
    g_autofree double *a = sorted_copy(first, first_count), *b = sorted_copy(second, second_count);
    return median_difference(&(struct two_sides){a, b, first_count, second_count});
}

struct shift shift_between(bootstrap *resampler, const double *first, size_t first_count, const double *second,
                           size_t second_count)
{
    g_autofree double *a = sorted_copy(first, first_count), *b = sorted_copy(second, second_count);
    struct two_sides sides = {a, b, first_count, second_count};
    double n = (double)first_count, m = (double)second_count;
    if (n * m > MOST_BOOTSTRAP_PAIRS)
        return large_sample_shift(&sides, n * m * (n + m + 1) / 12);
    /* Sides of one size share their weights. Half a turn apart they are independent, and swapping them is exact. */
    return bootstrap_shift(resampler, &sides, first_count == second_count ? RESAMPLES / 2 : 0);
}

static int compare_pairs(const void *left, const void *right)
{
    const struct value_pair *a = left, *b = right;
    double order = (a->first + a->second) - (b->first + b->second);
    if (order == 0)
        order = a->first - b->first;
    return (order > 0) - (order < 0);
}

/* From Wilcoxon's interval, whose means of two differences are differences themselves: d[j] / 2 - (-d[i] / 2). */
static double large_sample_error_of_pairs(const struct value_pair *pairs, size_t count)
{
    g_autofree double *halves = g_new(double, count), *negated = g_new(double, count);
    for (size_t i = 0; i < count; i++)
        halves[i] = (pairs[i].second - pairs[i].first) / 2;
    sort_values(halves, count);
    for (size_t i = 0; i < count; i++)
        negated[i] = -halves[count - 1 - i];
    double n = (double)count;
    return large_sample_shift(&(struct two_sides){negated, halves, count, count}, n * (n + 1) * (2 * n + 1) / 6).error;
}

struct shift shift_of_pairs(bootstrap *resampler, const struct value_pair *pairs, size_t count)
{
    g_autofree struct value_pair *sorted = g_memdup2(pairs, count * sizeof *pairs);
    qsort(sorted, count, sizeof *sorted, compare_pairs);
    g_autofree double *first = g_new(double, count), *second = g_new(double, count);
    for (size_t i = 0; i < count; i++) {
        first[i] = sorted[i].first;
        second[i] = sorted[i].second;
    }
    if (count * count <= MOST_BOOTSTRAP_PAIRS)
        return bootstrap_shift(resampler, &(struct two_sides){first, second, count, count}, 0);
    return (struct shift){hodges_lehmann(first, count, second, count), large_sample_error_of_pairs(pairs, count)};
}
