#include "github/target.h"

#include <string.h>

#include "base/github.h"
#include "base/text.h"
#include "common/report.h"

/* One fact about the measured head, as the event, the pull request and metadata.json each state it. */
static const struct {
    const char *in_event, *in_pull_request, *in_metadata;
    const char *moved_on, *not_measured;
} facts[] = {
    {"workflow_run.head_sha", "head.sha", "head_sha", "the pull request has a newer commit",
     "they are of another commit than the workflow ran on"},
    {"workflow_run.head_branch", "head.ref", "head_branch", "the pull request is from another branch",
     "they are of another branch than the workflow ran on"},
    {"workflow_run.head_repository.full_name", "head.repo.full_name", "head_repository",
     "the pull request is from another repository", "they are of another repository than the workflow ran on"},
};

static json_int_t positive(json_int_t number)
{
    return MAX(number, 0);
}

bool is_for_a_pull_request(const json_t *event)
{
    const char *cause =
        github_event_is("workflow_run") ? json_text_at(event, "workflow_run.event") : g_getenv("GITHUB_EVENT_NAME");
    return !cause || text_after(cause, "pull_request");
}

json_int_t pull_request_number(const json_t *event, struct benchgate_pairs ci)
{
    if (github_event_is("workflow_run")) {
        const char *stated = pairs_get(ci, "pull_request_number");
        return positive(stated ? g_ascii_strtoll(stated, NULL, 10) : 0);
    }
    const json_t *number = json_at(event, json_at(event, "number") ? "number" : "pull_request.number");
    const char *from_ref = g_getenv("GITHUB_REF") ? text_after(g_getenv("GITHUB_REF"), "refs/pull/") : NULL;
    return positive(number ? json_integer_value(number) : from_ref ? g_ascii_strtoll(from_ref, NULL, 10) : 0);
}

const char *disagreement_with_metadata(const json_t *event, struct benchgate_pairs ci, json_int_t number)
{
    for (size_t i = 0; i < G_N_ELEMENTS(facts); i++) {
        const char *stated = pairs_get(ci, facts[i].in_metadata);
        if (stated && g_strcmp0(stated, json_text_at(event, facts[i].in_event)) != 0)
            return facts[i].not_measured;
    }
    bool lists_another = false;
    const json_t *listed = json_at(event, "workflow_run.pull_requests");
    for (size_t i = 0; i < json_array_size(listed); i++) {
        const json_t *pull = json_array_get(listed, i);
        /* The list can hold pull requests that go into a fork, with that fork's numbers. */
        if (json_integer_value(json_at(pull, "base.repo.id")) != json_integer_value(json_at(event, "repository.id")))
            continue;
        if (json_integer_value(json_at(pull, "number")) == number)
            return NULL;
        lists_another = true;
    }
    return lists_another ? "they name another pull request than the workflow ran for" : NULL;
}

const char *disagreement_with_pull_request(const json_t *event, const json_t *pull_request)
{
    for (size_t i = G_N_ELEMENTS(facts); i-- > 0;) {
        const char *measured = json_text_at(event, facts[i].in_event);
        if (!measured || g_strcmp0(measured, json_text_at(pull_request, facts[i].in_pull_request)) != 0)
            return facts[i].moved_on;
    }
    return NULL;
}

char *measured_head_query(const json_t *event)
{
    const char *repository = json_text_at(event, "workflow_run.head_repository.full_name"),
               *branch = json_text_at(event, "workflow_run.head_branch");
    if (!repository || !branch)
        return g_strdup("");
    g_autofree char *head = g_strdup_printf("%.*s:%s", (int)strcspn(repository, "/"), repository, branch);
    g_autofree char *escaped = g_uri_escape_string(head, NULL, FALSE);
    return g_strconcat("?head=", escaped, NULL);
}

json_int_t measured_pull_request(const json_t *event, const json_t *pull_requests)
{
    json_int_t found = 0;
    size_t i, matches = 0;
    json_t *pull;
    json_array_foreach (pull_requests, i, pull)
        if (!disagreement_with_pull_request(event, pull)) {
            found = json_integer_value(json_at(pull, "number"));
            matches++;
        }
    return matches == 1 ? positive(found) : 0;
}
