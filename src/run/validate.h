/* Checks, once and untimed, that each benchmark gives the right answer: a fast wrong one must not count. */
#ifndef RUN_VALIDATE_H
#define RUN_VALIDATE_H
#include "run/session.h"

/* With `nothing_follows`, it runs every benchmark, also those with no check, and gives each sound one a row. */
void validate_all(session *work, bool nothing_follows);
#endif
