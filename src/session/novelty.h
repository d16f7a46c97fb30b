/* Tells a benchmark that the base does not have from one that the base has broken. */
#ifndef SESSION_NOVELTY_H
#define SESSION_NOVELTY_H
#include "build/side.h"

/* Sets the novelty of each build. Call it before anything is written into the base's checkout. */
void find_new_benchmarks(built_side *base);
#endif
