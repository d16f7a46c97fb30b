/* A relay: several commands are alive, but only one runs at a time, on all CPUs. */
#ifndef PROCESS_RELAY_H
#define PROCESS_RELAY_H
#include "process/process.h"

/* Pauses and continues them in turn until all have ended. `seconds` gets how long each one's own turns lasted. */
void relay_run(process *const *children, size_t count, double *seconds);
#endif
