#include "stats/peaks.h"

#include <glib.h>
#include <math.h>

#include "stats/describe.h"

enum { FEWEST_VALUES = 8, FEWEST_IN_A_GROUP = 3 };
#define SMALLEST_SHARE 0.15

/* Ashman's D (1994). Cutting one normal peak in two gives 2.7, and a flat one 3.5; few values give more by luck. */
static double separation_needed(size_t count)
{
    return 4 + 24 / (double)count;
}

double distance_between_peaks(const double *values, size_t count)
{
    if (count < FEWEST_VALUES)
        return 0;
    g_autofree double *sorted = sorted_copy(values, count);
    double n = (double)count, centre = mean((struct sample){sorted, NULL, count}), below = 0, best_score = 0;
    size_t cut = 0;
    for (size_t i = 1; i < count; i++) {
        below += sorted[i - 1] - centre;
        double score = below * below / ((double)i * (n - (double)i));
        if (score > best_score) {
            best_score = score;
            cut = i;
        }
    }
    if ((double)MIN(cut, count - cut) < fmax(FEWEST_IN_A_GROUP, SMALLEST_SHARE * n))
        return 0;
    double distance = mean((struct sample){sorted + cut, NULL, count - cut}) - mean((struct sample){sorted, NULL, cut});
    double width = hypot(deviation(sorted, cut), deviation(sorted + cut, count - cut)) / G_SQRT2;
    return distance > separation_needed(count) * width ? distance : 0;
}
