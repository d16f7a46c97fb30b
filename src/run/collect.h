/* Gathers what a session's benchmarks measured into the two sides that are judged and saved. */
#ifndef RUN_COLLECT_H
#define RUN_COLLECT_H
#include "read/sides.h"
#include "run/session.h"

/* Adds one round's results to a stage, and takes them over. If they do not fit the earlier ones, the stage fails. */
void stage_add_round(struct stage *stage, results *found, unsigned round, unsigned looks);

/* Records a count that needs no repeating, such as a file's size. */
void stage_add_count(struct stage *stage, const char *metric, const char *unit, double value);

/* Copies everything into `both`. A broken benchmark is one row. `owners`, if given, maps each of the candidate's series
 * to its benchmark. */
void session_collect(const session *work, sides *both, GHashTable *owners);
#endif
