#include "base/github.h"
#include "base/text.h"
#include "common/markdown.h"
#include "github/runner.h"
#include "github/target.h"
#include "posting/comment.h"

static bool skip_comment(const struct benchgate_host *host, const char *reason)
{
    g_autofree char *message = g_strconcat("no comment was posted: ", reason, NULL);
    host->warn(host, message);
    return true;
}

static bool skip_as_stale(const struct benchgate_host *host, const char *disagreement)
{
    g_autofree char *reason = g_strconcat("the results are stale: ", disagreement, NULL);
    GString *notice = g_string_new(NULL);
    g_string_printf(notice, "> ⚠️ No comment was posted: %s.\n", reason);
    return skip_comment(host, reason) && runner_write_summary(host, notice);
}

static bool post_to(const struct benchgate_host *host, client *service, const char *repository, json_int_t number,
                    const struct benchgate_comparison *report)
{
    g_autofree char *comments =
        g_strdup_printf("/repos/%s/issues/%" JSON_INTEGER_FORMAT "/comments", repository, number);
    g_autofree char *stem = g_strdup_printf("/repos/%s/issues/comments/", repository);
    struct thread thread = {
        .comments = comments,
        .first_query = "?per_page=100",
        .comment_stem = stem,
        .update_method = "PATCH",
        .author_path = "user.login",
        .author_key = "login",
        .usual_authors = (const char *[]){"github-actions[bot]", "gitea-actions", NULL},
        .permission_advice = "that is usual for a fork, and otherwise the job needs pull-requests: write",
    };
    return post_report(host, service, &thread, report);
}

static bool comment(const struct benchgate_host *host, const struct benchgate_comparison *report)
{
    const char *root = g_getenv("GITHUB_API_URL"), *repository = g_getenv("GITHUB_REPOSITORY"),
               *token = g_getenv("GITHUB_TOKEN");
    if (!text_is_set(g_getenv("GITHUB_EVENT_NAME")))
        return skip_comment(host, "this is not a GitHub Actions job (GITHUB_EVENT_NAME is not set)");
    g_autoptr(json_t) event = github_event();
    json_int_t number = pull_request_number(event, report->ci);
    bool is_relayed = github_event_is("workflow_run");
    const char *cause = is_relayed ? json_text_at(event, "workflow_run.event") : g_getenv("GITHUB_EVENT_NAME");
    if (number == 0)
        return (cause && !text_is_one_of(cause, "pull_request pull_request_target")) ||
               skip_comment(host, "neither the event nor metadata.json names a pull request");
    if (!text_is_set(token))
        return skip_comment(host, "GITHUB_TOKEN is not set; pass it in the step's env");
    if (!text_is_set(root) || !repository ||
        !g_regex_match_simple("^[\\w.-]+/[\\w.-]+$", repository, G_REGEX_RAW | G_REGEX_DOLLAR_ENDONLY, 0))
        return host->fail(host, "GITHUB_API_URL must be set, and GITHUB_REPOSITORY must be OWNER/NAME");
    const char *disagreement = is_relayed ? disagreement_with_metadata(event, report->ci, number) : NULL;
    if (disagreement)
        return skip_as_stale(host, disagreement);

    g_autoptr(client) service = client_new(host, root, token);
    if (service && is_relayed) {
        g_autofree char *path = g_strdup_printf("/repos/%s/pulls/%" JSON_INTEGER_FORMAT, repository, number);
        g_autoptr(response) pull = client_request(service, "GET", path, NULL);
        if (pull->failure && pull->status != 404)
            return posting_failed(host, "look up the pull request", pull);
        if ((disagreement =
                 pull->failure ? "there is no such pull request" : disagreement_with_pull_request(event, pull->body)))
            return skip_as_stale(host, disagreement);
    }
    return service && post_to(host, service, repository, number, report);
}

static size_t summary_limit(void)
{
    enum { ROOM_FOR_A_NOTICE = 500 };
    return MAX(SMALLEST_PAGE_BYTES + ROOM_FOR_A_NOTICE, runner_summary_room()) - ROOM_FOR_A_NOTICE;
}

static bool comparison(const struct benchgate_host *host, const struct benchgate_comparison *report)
{
    runner_annotate(host, report);
    bool written = runner_write_outputs(host, report);
    written &= runner_write_summary(host, markdown_comparison(report, host->option(host, "title"), summary_limit()));
    return comment(host, report) && written;
}

static bool calibration(const struct benchgate_host *host, const struct benchgate_calibration *report)
{
    return runner_write_summary(host, markdown_calibration(report, host->option(host, "title"), summary_limit()));
}

static bool history(const struct benchgate_host *host, const struct benchgate_history *report)
{
    return runner_write_summary(host, markdown_history(report, host->option(host, "title"), summary_limit()));
}

static const struct benchgate_option *const options[] = {POSTING_OPTIONS, NULL};

const struct benchgate_plugin benchgate_plugin = {
    BENCHGATE_INTERFACE,
    .name = "github",
    .summary = "One pull-request comment, the job summary, annotations and step outputs",
    .options = options,
    .check = posting_check_options,
    .comparison = comparison,
    .calibration = calibration,
    .history = history,
};
