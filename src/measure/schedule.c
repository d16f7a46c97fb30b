#include "measure/schedule.h"
#include <math.h>

enum { LOOKS_TO_DOUBLE = 3 };

/* Even numbers, so that each side has gone first as often. */
unsigned schedule_next_look(const struct schedule *schedule, unsigned round)
{
    unsigned first = MAX(FIRST_LOOK, schedule->min_rounds), look = first;
    for (unsigned number = 1; look <= round; number++)
        look = 2 * (unsigned)lround(first * exp2((double)number / LOOKS_TO_DOUBLE) / 2);
    return round >= schedule->max_rounds ? 0 : MIN(look, schedule->max_rounds);
}

size_t schedule_first_side(const struct schedule *schedule, size_t benchmark, unsigned round, size_t side_count)
{
    guint32 seed[] = {schedule->seed, (guint32)benchmark, (guint32)((round + side_count - 1) / side_count)};
    g_autoptr(GRand) random = g_rand_new_with_seed_array(seed, G_N_ELEMENTS(seed));
    return (g_rand_int(random) + round) % side_count;
}
