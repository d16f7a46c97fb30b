/* What the CI system's environment variables tell about this job. */
#ifndef CLI_ENVIRONMENT_H
#define CLI_ENVIRONMENT_H
#include "read/sides.h"

/* The page of this CI run, for the caller to g_free; or NULL. */
char *ci_run_url(void);

/* The commit that the job checked out, or NULL. */
const char *ci_commit(void);

/* Records the number and the head of the pull request that a GitHub job runs for, if any. */
void ci_describe_pull_request(sides *both);
#endif
