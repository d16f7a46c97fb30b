#include "base/github.h"

json_t *github_event(void)
{
    const char *path = g_getenv("GITHUB_EVENT_PATH");
    return path ? json_load_file(path, 0, NULL) : NULL;
}

bool github_event_is(const char *name)
{
    return g_strcmp0(g_getenv("GITHUB_EVENT_NAME"), name) == 0;
}
