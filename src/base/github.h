/* The event that started a GitHub Actions job. */
#ifndef BASE_GITHUB_H
#define BASE_GITHUB_H
#include "base/json.h"

/* NULL outside such a job, or if its file cannot be read. */
json_t *github_event(void);
bool github_event_is(const char *name);
#endif
