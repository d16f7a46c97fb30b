/* Which pull request a job may comment on. */
#ifndef GITHUB_TARGET_H
#define GITHUB_TARGET_H
#include "posting/http.h"

/* False on push and merge_group, and for a workflow_run that one of them started. */
bool is_for_a_pull_request(const json_t *event);

/* The pull request's number, or 0 if it is not stated. In a workflow_run job it comes
 * from a stranger's artifact, so it must pass both checks below. */
json_int_t pull_request_number(const json_t *event, struct benchgate_pairs ci);

/* Each gives what does not agree, or NULL. */
const char *disagreement_with_metadata(const json_t *event, struct benchgate_pairs ci, json_int_t number);
const char *disagreement_with_pull_request(const json_t *event, const json_t *pull_request);

/* The query that lists the pull requests from a workflow_run's branch. */
char *measured_head_query(const json_t *event);
/* The number of the only one in that list whose head was measured, or 0. */
json_int_t measured_pull_request(const json_t *event, const json_t *pull_requests);
#endif
