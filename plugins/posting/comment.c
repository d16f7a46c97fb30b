#include "posting/comment.h"

#include <string.h>

#include "base/text.h"
#include "common/markdown.h"
#include "common/report.h"

enum { MOST_PAGES = 100, NO_COMMENT = 0 };

const struct benchgate_option option_key = {"key", "default", "Tells apart the comments of several jobs"};
const struct benchgate_option option_title = {"title", "Benchmarks", "The start of the headline"};
const struct benchgate_option option_author = {"author", NULL, "The token's login, if it may not look that up"};
const struct benchgate_option option_timeout = {"timeout", "20", "Seconds for one request"};
const struct benchgate_option option_max_wait = {"max-wait", "120", "Seconds in all to wait out rate limits"};
const struct benchgate_option option_on_error = {"on-error", "fail",
                                                 "fail (exit status 2) or warn, when the service cannot be reached"};

struct post {
    client *service;
    const struct thread *thread;
    const char *marker, *text;
    const char *const *authors;
};

bool posting_check_options(const struct benchgate_host *host)
{
    unsigned seconds;
    if (!g_regex_match_simple("^[A-Za-z0-9_.]+([-/ ][A-Za-z0-9_.]+)*$", host->option(host, "key"),
                              G_REGEX_DOLLAR_ENDONLY, 0) ||
        strlen(host->option(host, "key")) > 200)
        return host->fail(host, "key must be words of letters, digits, _ and ., with one -, / or space between them");
    return option_check_choice(host, "on-error", "fail warn") && option_count(host, "timeout", 1, 600, &seconds) &&
           option_count(host, "max-wait", 0, 3600, &seconds);
}

bool posting_failed(const struct benchgate_host *host, const char *action, const response *answer)
{
    g_autofree char *message = g_strdup_printf("could not %s: %s", action, answer->failure);
    /* A token that has expired is as good as none, and must not block every change. */
    if (answer->status != 401 && !text_is_one_of(host->option(host, "on-error"), "warn"))
        return host->fail(host, message);
    host->warn(host, message);
    return true;
}

static bool is_forbidden(const response *answer)
{
    return answer->status == 403 && !answer->is_throttled;
}

/* The marker alone is not enough: anyone can paste it, and some tokens may edit other people's comments. After a POST
 * that may have been stored, the very same text will do, in case the author was guessed wrong. */
static bool is_ours(const struct post *post, const json_t *comment, bool after_a_post)
{
    const char *body = json_text_at(comment, "body"), *author = json_text_at(comment, post->thread->author_path);
    if (!body || !text_after(body, post->marker) || json_is_true(json_at(comment, "system")))
        return false;
    for (const char *const *expected = post->authors; author && *expected; expected++)
        if (g_ascii_strcasecmp(author, *expected) == 0)
            return true;
    return after_a_post && strncmp(body, post->text, strlen(post->text) - 1) == 0;
}

static char *next_page_of(const struct thread *thread, const response *page)
{
    if (!thread->pages_by_number) /* Gitea sends everything at once, and no Link */
        return g_strdup(page->next_link);
    return text_consists_of(page->next_page, DIGITS)
               ? g_strconcat(thread->comments, thread->first_query, "&page=", page->next_page, NULL)
               : NULL;
}

/* Returns the answer that failed, or NULL. */
static response *find_comment(const struct post *post, bool after_a_post, json_int_t *id)
{
    *id = NO_COMMENT;
    g_autofree char *target = g_strconcat(post->thread->comments, post->thread->first_query, NULL);
    for (int pages = 1; target; pages++) {
        g_autoptr(response) page = client_request(post->service, "GET", target, NULL);
        if (!page->failure && !json_is_array(page->body))
            page->failure = g_strdup("the answer is not a list of comments");
        size_t i;
        json_t *comment;
        json_array_foreach (page->failure ? NULL : page->body, i, comment)
            if (is_ours(post, comment, after_a_post) &&
                (*id = json_integer_value(json_at(comment, "id"))) != NO_COMMENT)
                return NULL;
        g_free(target);
        target = next_page_of(post->thread, page);
        if (!page->failure && target && pages == MOST_PAGES)
            page->failure = g_strdup("there are too many pages of comments to search");
        if (page->failure)
            return g_steal_pointer(&page);
    }
    return NULL;
}

/* Returns the last answer. */
static response *write_comment(const struct post *post)
{
    g_autoptr(json_t) body = json_pack("{s:o}", "body", json_from_text(post->text));
    for (unsigned attempts = 1;; attempts++) {
        json_int_t id;
        response *failed = find_comment(post, attempts > 1, &id);
        if (failed)
            return failed;
        if (id != NO_COMMENT) {
            g_autofree char *path = g_strdup_printf("%s%" JSON_INTEGER_FORMAT, post->thread->comment_stem, id);
            g_autoptr(response) updated = client_request(post->service, post->thread->update_method, path, body);
            if (updated->status != 404) /* else it was deleted meanwhile */
                return g_steal_pointer(&updated);
        }
        g_autoptr(response) created = client_request(post->service, "POST", post->thread->comments, body);
        if (!response_is_worth_retrying(created) || !back_off(attempts))
            return g_steal_pointer(&created);
    }
}

static void warn_if_unrecognisable(const struct benchgate_host *host, const struct post *post, const response *answer)
{
    const char *author = json_text_at(answer->body, post->thread->author_path);
    if (!author || !json_text_at(answer->body, "body") || is_ours(post, answer->body, false))
        return;
    g_autofree char *message = g_strdup_printf(
        "the comment was posted as %s; set the option author=%s, or the next run will not find it", author, author);
    host->warn(host, message);
}

bool post_report(const struct benchgate_host *host, client *service, const struct thread *thread,
                 const struct benchgate_comparison *report)
{
    const char *authors[] = {host->option(host, "author"), NULL};
    g_autoptr(response) user = authors[0] ? NULL : client_request(service, "GET", "/user", NULL);
    if (user && user->failure && !is_forbidden(user) && user->status != 404)
        return posting_failed(host, "look up the token's user", user);
    if (user && !user->failure)
        authors[0] = json_text_at(user->body, thread->author_key);

    g_autofree char *marker = g_strdup_printf("<!-- benchgate:%s -->", host->option(host, "key"));
    g_autoptr(GString) markdown =
        markdown_comparison(report, host->option(host, "title"), COMMENT_BYTES - strlen(marker) - 1);
    g_autofree char *text = g_strjoin("\n", marker, markdown->str, NULL);
    struct post post = {service, thread, marker, text, authors[0] ? authors : thread->usual_authors};
    g_autoptr(response) answer = write_comment(&post);
    if (is_forbidden(answer)) {
        g_autofree char *message = g_strdup_printf("no comment was posted, since the token may not write one (%s); %s",
                                                   answer->failure, thread->permission_advice);
        host->warn(host, message);
        return true;
    }
    if (answer->failure)
        return posting_failed(host, "post the comment", answer);
    warn_if_unrecognisable(host, &post, answer);
    return true;
}
