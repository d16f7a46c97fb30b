/* The base of a checkout that no CI job and no flag names. */
#ifndef ENVIRONMENT_DEFAULT_BASE_H
#define ENVIRONMENT_DEFAULT_BASE_H
/* A ref whose merge base with HEAD is the base, for the caller to g_free; or NULL. It says which it chose. */
char *default_base_ref(void);
#endif
