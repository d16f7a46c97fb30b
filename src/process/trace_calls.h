/* The system calls at which a traced process stops, and what each says about its footprint. */
#ifndef PROCESS_TRACE_CALLS_H
#define PROCESS_TRACE_CALLS_H
#include <stdbool.h>
#include <stdint.h>
#include <sys/types.h>

/* In the process that is about to become the command. It cannot be undone, and needs a tracer from then on. */
bool trace_calls_install(void);

/* `number` is the filter's own, which the stop reports. The call has not been made yet. */
void trace_calls_record(pid_t process, uint32_t number, const uint64_t arguments[6]);
#endif
