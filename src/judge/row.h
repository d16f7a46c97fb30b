/* Turns the evidence for one benchmark and metric into a row of the report, with its numbers and notes. */
#ifndef JUDGE_ROW_H
#define JUDGE_ROW_H
#include "base/arena.h"
#include "judge/evidence.h"

/* Both fill in all of `row` but its subject and its standing with the gate. `notes` holds what is known already, as
 * borrowed strings, and is added to. */

/* Takes the evidence's arrays over. */
void row_from_evidence(arena *memory, const struct question *question, const struct evidence *evidence,
                       GPtrArray *notes, struct benchgate_row *row);

/* For a row whose sides cannot be compared. Either series of the question may be NULL. */
void row_without_evidence(arena *memory, const struct question *question, enum benchgate_verdict verdict,
                          GPtrArray *notes, struct benchgate_row *row);
#endif
