/* Adding rounds to a saved session. */
#ifndef SESSION_RESUME_H
#define SESSION_RESUME_H
#include "measure/measurement.h"
#include "model/sides.h"

/* Stands for the code, the commands and the machine of one benchmark on all sides. For the caller to g_free. */
char *fingerprint_of(built_side *const *all, size_t count, size_t benchmark, const char *code);
/* Stands for the sides' commits and uncommitted changes. For the caller to g_free. */
char *fingerprint_of_code(built_side *const *all, size_t count);

/* Reads a results directory. Returns NULL without an error if it holds no session yet. */
sides *resume_load(const char *directory, size_t side_count, GError **error);

/* Gives a measurement its saved rounds. Fails if they measured something else. */
bool resume_measurement(struct measurement *measurement, const sides *saved, GError **error);

/* Adds the saved rows of the benchmarks that no measurement measured this time. */
void resume_carry_over(const GPtrArray *measurements, const sides *saved, sides *both);
/* Fails unless the rows that resume_carry_over would add are of this `code`. */
bool resume_check_the_rest(const GPtrArray *measurements, const sides *saved, const char *code, GError **error);
#endif
