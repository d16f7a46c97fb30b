/* Checks, once and untimed, that each benchmark gives the right answer: a fast wrong one must not count. */
#ifndef REHEARSE_VALIDATE_H
#define REHEARSE_VALIDATE_H
#include "build/side.h"

/* The first side is the base. With `nothing_follows`, it runs every benchmark, also those with no check, and gives each
 * sound one a row. */
void validate_sides(built_side *const *all, size_t count, bool nothing_follows);
#endif
