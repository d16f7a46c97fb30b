#include "cli/environment.h"

#include "base/text.h"

static const char *first_set(const char *const *names)
{
    for (; *names; names++)
        if (text_is_set(g_getenv(*names)))
            return g_getenv(*names);
    return NULL;
}

char *ci_run_url(void)
{
    const char *server = g_getenv("GITHUB_SERVER_URL"), *repository = g_getenv("GITHUB_REPOSITORY");
    const char *run = g_getenv("GITHUB_RUN_ID");
    if (text_is_set(server) && text_is_set(repository) && text_is_set(run))
        return g_strdup_printf("%s/%s/actions/runs/%s", server, repository, run);
    return g_strdup(
        first_set((const char *[]){"CI_JOB_URL", "BUILD_URL", "BUILDKITE_BUILD_URL", "CIRCLE_BUILD_URL", NULL}));
}

const char *ci_commit(void)
{
    const char *commit = first_set(
        (const char *[]){"GITHUB_SHA", "CI_COMMIT_SHA", "GIT_COMMIT", "BUILDKITE_COMMIT", "CIRCLE_SHA1", NULL});
    return text_consists_of(commit, HEX_DIGITS) ? commit : NULL;
}
