/* A benchmark's service. It lives for one run, so the sides can use one port, and no run inherits another's state. */
#ifndef BUILD_SERVICE_H
#define BUILD_SERVICE_H
#include "build/execute.h"

/* Each returns the cause of a failure, for the caller to g_free; or NULL. */

/* Starts `command` as the run's service, and waits until it is ready. */
char *service_start(execution *run, const char *command);
/* It is a failure if the service had ended by itself. */
char *service_stop(execution *run);
#endif
