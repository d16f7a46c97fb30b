#include "base/text.h"
#include "posting/comment.h"

/* The path of the merge request's notes, or NULL if the pipeline is not for exactly one. */
static char *notes_path(void)
{
    const char *project = g_getenv("CI_MERGE_REQUEST_PROJECT_ID"), *number = g_getenv("CI_MERGE_REQUEST_IID");
    const char *open = g_getenv("CI_OPEN_MERGE_REQUESTS");
    g_auto(GStrv) parts = g_strsplit(open ? open : "", "!", -1);
    if (!text_is_set(number) && g_strv_length(parts) == 2) { /* a branch pipeline: "group/project!7" */
        project = parts[0];
        number = parts[1];
    }
    if (!text_is_set(project) || !text_consists_of(number, DIGITS))
        return NULL;
    g_autofree char *escaped = g_uri_escape_string(project, NULL, FALSE);
    return g_strdup_printf("/projects/%s/merge_requests/%s/notes", escaped, number);
}

static bool comparison(const struct benchgate_host *host, const struct benchgate_comparison *report)
{
    const char *root = g_getenv("CI_API_V4_URL"), *token = g_getenv("BENCHGATE_GITLAB_TOKEN");
    g_autofree char *notes = notes_path();
    if (!text_is_set(root) || (notes && !text_is_set(token))) {
        host->warn(host, !text_is_set(root)
                             ? "no note was posted: this is not a GitLab job (CI_API_V4_URL is not set)"
                             : "no note was posted: BENCHGATE_GITLAB_TOKEN is not set, as in a fork's pipeline");
        return true;
    }
    if (!notes && text_is_set(g_getenv("CI_OPEN_MERGE_REQUESTS")))
        host->warn(host, "no note was posted: the branch has several merge requests; use a merge request pipeline");
    if (!notes)
        return true;
    g_autofree char *stem = g_strconcat(notes, "/", NULL);
    struct thread thread = {
        .comments = notes,
        .first_query = "?per_page=100&sort=asc",
        .pages_by_number = true, /* its Link can name another host than the one that was called */
        .comment_stem = stem,
        .update_method = "PUT",
        .author_path = "author.username",
        .author_key = "username",
        .usual_authors = (const char *[]){NULL},
        .permission_advice = "it needs the api scope",
    };
    g_autoptr(client) service = client_new(host, root, token);
    return service && post_report(host, service, &thread, report);
}

static const struct benchgate_option *const options[] = {POSTING_OPTIONS, NULL};

const struct benchgate_plugin benchgate_plugin = {
    BENCHGATE_INTERFACE,
    .name = "gitlab",
    .summary = "One note on the merge request, updated in place; needs BENCHGATE_GITLAB_TOKEN",
    .options = options,
    .check = posting_check_options,
    .comparison = comparison,
};
