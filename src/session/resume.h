/* Adding rounds to a saved session. */
#ifndef SESSION_RESUME_H
#define SESSION_RESUME_H
#include "measure/measure.h"

/* Reads a results directory. Returns NULL without an error if it holds no session yet. */
sides *resume_load(const char *directory, size_t side_count, GError **error);

/* Records the code, the commands and the machine in each measurement, so that a later session can add to it. Gives each
 * its rounds in `saved`, unless that is NULL, and fails if those measured something else. */
bool resume_prepare(const lineup *lined_up, built_side *const *all, size_t count, const sides *saved, GError **error);

/* Adds the saved rows that were not measured this time. */
void resume_carry_over(const lineup *lined_up, const sides *saved, sides *both);
#endif
