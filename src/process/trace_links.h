/* Repeats the links that a traced build makes, while their temporary inputs exist. See RELINK_VARIABLE. */
#ifndef PROCESS_TRACE_LINKS_H
#define PROCESS_TRACE_LINKS_H

#include <sys/types.h>

/* `process` has just started a program, and is stopped. Does nothing unless that is a linker. */
void trace_link(pid_t process);

#endif
