/* The machine that benchgate runs on. */
#ifndef ENVIRONMENT_MACHINE_H
#define ENVIRONMENT_MACHINE_H
#include "config/suite.h"
#include "model/results.h"

/* Fills in the CPU, its count and the platform, where the results do not state them. */
void machine_describe(results *side);

/* The same facts as one lasting text. */
const char *machine_identity(void);

/* Whether this machine is one of `platforms`, such as linux, aarch64 or linux-x86_64. NULL is every platform. */
bool machine_is_one_of(string_list platforms);

/* A directory under $XDG_CACHE_HOME/benchgate, created if need be. */
char *machine_cache_directory(const char *name, GError **error);

/* In bytes, within the limit of a container. */
double machine_free_memory(void);
/* Those that this process may run on, and that its quota pays for. */
unsigned machine_usable_cpus(void);

#endif
