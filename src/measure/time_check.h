/* Where only counts were asked for, a short timing checks them: a sleep or a cache miss costs no instructions. */
#ifndef MEASURE_TIME_CHECK_H
#define MEASURE_TIME_CHECK_H
#include "judge/judge.h"

/* Whether a timing is worse by so much that its row must not pass on its count. */
bool contradicts_a_count(const struct finding *timing);

/* Of each row that was both counted and timed as a check, keeps only the count, or only the time if that contradicts
 * it. */
void settle_time_checks(const GPtrArray *measurements, const policy *settings);
#endif
