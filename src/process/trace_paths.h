/* Writes the tracer's log. It finds out for itself whether a path exists, which spares a second stop for each call. */
#ifndef PROCESS_TRACE_PATHS_H
#define PROCESS_TRACE_PATHS_H
#include <stdbool.h>
#include <stdint.h>
#include <sys/types.h>

#include "process/trace_log.h"

bool trace_log_open(const char *path);
/* A record that is there already is left out. */
void trace_log(enum trace_record kind, const char *text);
bool trace_log_close(void);
/* A limit has been passed, so nothing more is recorded. */
bool trace_log_is_full(void);
void trace_log_give_up(const char *reason);

/* `path` is as `process` gave it, relative to its descriptor `directory` or to AT_FDCWD. */
void trace_path(pid_t process, int directory, const char *path, enum trace_record use);

/* Copies from the memory of a stopped process. Returns how many bytes it could. */
size_t trace_peek(pid_t process, uint64_t address, void *out, size_t size);
#endif
