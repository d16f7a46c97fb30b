/* What the CI system's environment variables tell about this job. */
#ifndef CLI_ENVIRONMENT_H
#define CLI_ENVIRONMENT_H

/* The page of this CI run, for the caller to g_free; or NULL. */
char *ci_run_url(void);

/* The commit that the job checked out, or NULL. */
const char *ci_commit(void);
#endif
