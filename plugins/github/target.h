/* Which pull request a job may comment on. */
#ifndef GITHUB_TARGET_H
#define GITHUB_TARGET_H
#include "posting/http.h"

/* The pull request's number, or 0 if the event has none, as on push and merge_group. In a workflow_run job it comes
 * from a stranger's artifact, so it must pass both checks below. */
json_int_t pull_request_number(const json_t *event, struct benchgate_pairs ci);

/* Each gives what does not agree, or NULL. */
const char *disagreement_with_metadata(const json_t *event, struct benchgate_pairs ci, json_int_t number);
const char *disagreement_with_pull_request(const json_t *event, const json_t *pull_request);
#endif
