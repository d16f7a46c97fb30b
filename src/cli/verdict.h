/* The last step of `compare` and `run`. */
#ifndef CLI_VERDICT_H
#define CLI_VERDICT_H
#include "cli/setup.h"
#include "read/sides.h"

/* Takes the sides over and judges them, hands the report to the outputs, and returns the exit status. */
int deliver_verdict(sides *taken, const policy *settings, const noise_book *noise, outputs *destinations,
                    GError **error);

/* Hands the outputs a failed report that holds the error, so that no earlier green one stays in their place. */
void deliver_error(const arguments *given, const GError *error);
#endif
