/* Tells the sockets that stay among the traced processes from those that others could meet. */
#ifndef PROCESS_TRACE_SOCKETS_H
#define PROCESS_TRACE_SOCKETS_H
#include <stdint.h>
#include <sys/types.h>

void trace_bind(pid_t process, uint64_t place, uint64_t length);
void trace_listen(pid_t thread, int socket);
void trace_connect(pid_t process, uint64_t place, uint64_t length);
#endif
