/* Turns a finding into a row of the report, with its numbers and notes. */
#ifndef REPORT_ROW_H
#define REPORT_ROW_H
#include "base/arena.h"
#include "judge/judge.h"

/* Fills in all but what depends on the row's section. */
struct benchgate_row *row_of(arena *memory, const struct finding *finding, const char *full_name);

/* The verdict, in words, of a row that the budget had no room for. */
#define NOT_MEASURED "not measured"
#endif
