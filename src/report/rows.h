/* Turns all findings of a comparison into its rows. */
#ifndef REPORT_ROWS_H
#define REPORT_ROWS_H
#include "report/measuring.h"

/* Uses the findings up, so that a large report never holds both whole. */
const struct benchgate_row *const *rows_from_findings(arena *memory, judgement *judged, struct settling *settling);
#endif
