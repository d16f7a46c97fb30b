#include "history/course.h"

#include <math.h>

#include "stats/steps.h"
#include "stats/trend.h"

/* The minimum is blind to slow tails, so it must be clearly steadier than a median that is too unsteady to use. */
#define CLEARLY_STEADIER 0.8
#define NEGLIGIBLE_SHARE 0.1 /* of the threshold */
enum { FEWEST_COMMITS_TO_CHOOSE = 8 };

/* Several jobs of one commit stand as their median. */
static void merge_jobs(arena *memory, const struct track *track, struct course *course, double *minima)
{
    size_t visits = track->visits->len, *commits = arena_array(memory, size_t, visits);
    double *medians = arena_array(memory, double, visits);
    for (size_t first = 0, end = 0; first < visits; first = end) {
        for (; end < visits && track_visit(track, end)->commit == track_visit(track, first)->commit; end++) {
            medians[end] = track_visit(track, end)->median;
            minima[end] = track_visit(track, end)->min;
        }
        commits[course->count] = track_visit(track, first)->commit->position;
        medians[course->count] = median_of(medians + first, end - first);
        minima[course->count++] = median_of(minima + first, end - first);
    }
    course->commits = commits;
    course->medians = medians;
}

/* Between neighbours, so that a real step counts only once. NAN unless all are positive. */
static double jitter(const double *values, size_t count)
{
    double sum = 0;
    for (size_t i = 1; i < count; i++)
        sum += values[i] > 0 && values[i - 1] > 0 ? fabs(log(values[i] / values[i - 1])) : NAN;
    return sum / (double)(count - 1);
}

static bool prefers_minimum(const struct course *course, const double *minima, const struct row_policy *row)
{
    if (row->has_statistic || row->better == BETTER_HIGHER || course->count < FEWEST_COMMITS_TO_CHOOSE)
        return row->has_statistic && row->statistic == STATISTIC_MIN;
    double of_medians = jitter(course->medians, course->count);
    return of_medians > DEFAULT_ASSUMED_NOISE && jitter(minima, course->count) < CLEARLY_STEADIER * of_medians;
}

/* A count comes back from its logarithm as the whole number that it was. */
double course_unscale(const struct course *course, double scaled)
{
    double value = course->logarithmic ? exp(scaled) : scaled;
    return fabs(value - round(value)) < ROUNDING * fabs(value) ? round(value) : value;
}

/* From the differences between neighbours, which neither a step nor a creep widens. */
double course_noise(const struct course *course, size_t count)
{
    if (count < 3)
        return NAN;
    g_autofree double *differences = g_new(double, count - 1);
    for (size_t i = 1; i < count; i++)
        differences[i - 1] = course->scaled[i] - course->scaled[i - 1];
    return median_spread(differences, count - 1) / G_SQRT2;
}

bool course_change_matters(const struct course *course, const struct track *track, const struct row_policy *row,
                           double before, double after)
{
    before = course_unscale(course, before);
    after = course_unscale(course, after);
    double difference = fabs(after - before),
           smallest = fmax(row->threshold * fmin(fabs(before), fabs(after)), row->floor);
    return difference > track->series->tick * (1 + ROUNDING) && difference >= smallest * (1 - ROUNDING);
}

/* A count that mostly all but repeats itself needs no test: each change is real, even in the last commit. */
static GArray *exact_steps(const struct course *course, const struct track *track, const struct row_policy *row)
{
    g_autoptr(GArray) steps = g_array_new(FALSE, FALSE, sizeof(size_t));
    size_t moves = 0;
    for (size_t i = 1; i < course->count; i++) {
        double difference = fabs(course->values[i] - course->values[i - 1]);
        moves += difference > NEGLIGIBLE_SHARE * row->threshold * fabs(course->values[i - 1]);
        if (difference > 0)
            g_array_append_val(steps, i);
    }
    return row->exact || (track->series->counted && 2 * moves < course->count) ? g_steal_pointer(&steps) : NULL;
}

/* Returns whether any step was dropped. Each is judged between its neighbours as they were before. */
static bool drop_false_steps(const struct course *course, const struct track *track, const struct row_policy *row,
                             bool is_exact, GArray *steps)
{
    g_autoptr(GArray) found = g_array_copy(steps);
    g_array_set_size(steps, 0);
    for (guint i = 0; i < found->len; i++) {
        const size_t *step = &g_array_index(found, size_t, i);
        size_t first = i ? step[-1] : 0, end = i + 1 < found->len ? step[1] : course->count;
        const double *scaled = course->scaled;
        if (course_change_matters(course, track, row, median_of(scaled + first, *step - first),
                                  median_of(scaled + *step, end - *step)) &&
            (is_exact || !is_gradual(scaled + first, end - first, *step - first)))
            g_array_append_val(steps, *step);
    }
    return steps->len < found->len;
}

static void find_edges(arena *memory, const struct track *track, const struct row_policy *row, double alpha,
                       struct course *course)
{
    g_autoptr(GArray) steps = exact_steps(course, track, row);
    bool is_exact = steps != NULL;
    if (!is_exact)
        steps = find_steps(course->scaled, course->count, alpha);
    /* A ramp is first cut into stairs. One that survives among them shows as gradual once the others are gone. */
    while (drop_false_steps(course, track, row, is_exact, steps) && !is_exact)
        continue;
    size_t *edges = arena_array(memory, size_t, steps->len + 2);
    for (guint i = 0; i < steps->len; i++)
        edges[i + 1] = g_array_index(steps, size_t, i);
    course->stretch_count = steps->len + 1;
    edges[course->stretch_count] = course->count;
    course->edges = edges;
}

struct course course_of(arena *memory, const struct track *track, const struct row_policy *row, double alpha)
{
    struct course course = {0};
    double *minima = arena_array(memory, double, track->visits->len);
    merge_jobs(memory, track, &course, minima);
    course.statistic = prefers_minimum(&course, minima, row) ? STATISTIC_MIN : STATISTIC_MEDIAN;
    course.values = course.statistic == STATISTIC_MIN ? minima : course.medians;
    course.logarithmic = quantile((struct sample){course.values, NULL, course.count}, 0) > 0;
    double *scaled = arena_array(memory, double, course.count);
    for (size_t i = 0; i < course.count; i++)
        scaled[i] = course.logarithmic ? log(course.values[i]) : course.values[i];
    course.scaled = scaled;
    find_edges(memory, track, row, alpha, &course);
    return course;
}
