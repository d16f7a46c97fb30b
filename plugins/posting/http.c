#include "posting/http.h"

#include <curl/curl.h>
#include <math.h>
#include <string.h>

#include "base/limits.h"
#include "base/number.h"
#include "base/text.h"
#include "common/report.h"

#define MAX_RESPONSE_BYTES (32 * MIB)
#define SECONDARY_LIMIT_SECONDS 60.0

enum { MOST_ATTEMPTS = 3, MOST_REDIRECTS = 5, LONGEST_SERVER_MESSAGE = 200 };

struct client {
    CURL *curl;
    struct curl_slist *headers;
    char *root, *token;
    double wait_left; /* seconds that rate limits may still take */
};

struct received {
    GString *body;
    GHashTable *headers; /* by lower-case name */
};

static size_t keep_body(char *bytes, size_t size, size_t count, void *state)
{
    GString *body = ((struct received *)state)->body;
    return g_string_append_len(body, bytes, (gssize)(size * count))->len <= MAX_RESPONSE_BYTES ? size * count : 0;
}

/* Not curl_easy_header: a package uses the system's libcurl, which may be older than 7.84. */
static size_t keep_header(char *bytes, size_t size, size_t count, void *state)
{
    g_autofree char *line = g_strndup(bytes, size * count);
    char *colon = strchr(line, ':');
    if (colon)
        g_hash_table_insert(((struct received *)state)->headers, g_ascii_strdown(line, colon - line),
                            g_strdup(g_strstrip(colon + 1)));
    return size * count;
}

static char *origin_of(const char *url)
{
    g_autoptr(GUri) uri = g_uri_parse(url, G_URI_FLAGS_ENCODED | G_URI_FLAGS_SCHEME_NORMALIZE, NULL);
    /* Parsers disagree on where the host starts after a user name or a backslash. */
    if (!uri || !text_is_one_of(g_uri_get_scheme(uri), "http https") || !text_is_set(g_uri_get_host(uri)) ||
        g_uri_get_userinfo(uri) || strchr(url, '\\'))
        return NULL;
    g_autofree char *host = g_ascii_strdown(g_uri_get_host(uri), -1);
    return g_strdup_printf("%s://%s:%d", g_uri_get_scheme(uri), host, g_uri_get_port(uri));
}

client *client_new(const struct benchgate_host *host, const char *root, const char *token)
{
    unsigned timeout, wait;
    g_autofree char *origin = origin_of(root), *trimmed = g_strstrip(g_strdup(token));
    if (!option_count(host, "timeout", 1, 600, &timeout) || !option_count(host, "max-wait", 0, 3600, &wait))
        return NULL;
    /* libcurl passes header text on unfiltered. */
    bool is_plain_token = g_regex_match_simple("^[!-~]+$", trimmed, G_REGEX_RAW, 0);
    CURL *curl = origin && is_plain_token ? curl_easy_init() : NULL;
    if (!curl) {
        host->fail(host, !origin           ? "the API's address is not a plain http or https URL"
                         : !is_plain_token ? "the token holds a space or a control character"
                                           : "libcurl could not start");
        return NULL;
    }
    client *service = g_new(client, 1);
    *service = (client){curl, NULL, g_strndup(root, strlen(root) - (g_str_has_suffix(root, "/") ? 1 : 0)),
                        g_strdup(trimmed), wait};
    g_autofree char *authorization = g_strconcat("Authorization: Bearer ", trimmed, NULL);
    const char *headers[] = {authorization, "Accept: application/vnd.github+json, application/json",
                             "Content-Type: application/json", "Expect:"};
    for (size_t i = 0; i < G_N_ELEMENTS(headers); i++)
        service->headers = curl_slist_append(service->headers, headers[i]);
    curl_easy_setopt(curl, CURLOPT_HTTPHEADER, service->headers);
    curl_easy_setopt(curl, CURLOPT_USERAGENT, "benchgate/" BENCHGATE_VERSION);
    curl_easy_setopt(curl, CURLOPT_TIMEOUT, (long)timeout);
    curl_easy_setopt(curl, CURLOPT_NOSIGNAL, 1L);
    curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, keep_body);
    curl_easy_setopt(curl, CURLOPT_HEADERFUNCTION, keep_header);
    return service;
}

void client_free(client *service)
{
    curl_easy_cleanup(service->curl);
    curl_slist_free_all(service->headers);
    g_free(service->root);
    g_free(service->token);
    g_free(service);
}

void response_free(response *answer)
{
    json_decref(answer->body);
    g_free(answer->next_link);
    g_free(answer->next_page);
    g_free(answer->failure);
    g_free(answer);
}

static char *next_link_in(const char *links, const char *url)
{
    g_autoptr(GRegex) next = g_regex_new("<([^>]*)>[^,]*\\brel=\"?next\\b", G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    g_autofree char *link = links && g_regex_match(next, links, 0, &match) ? g_match_info_fetch(match, 1) : NULL;
    return link ? g_uri_resolve_relative(url, link, G_URI_FLAGS_ENCODED, NULL) : NULL;
}

static void note_throttling(response *answer, GHashTable *headers)
{
    if (answer->status != 403 && answer->status != 429)
        return;
    const char *after = g_hash_table_lookup(headers, "retry-after"),
               *reset = g_hash_table_lookup(headers, "x-ratelimit-reset");
    const char *message = json_text_at(answer->body, "message");
    double now = (double)g_get_real_time() / G_USEC_PER_SEC;
    struct decimal number;
    answer->is_throttled = true;
    if (after)
        answer->retry_after = decimal_parse(after, &number) ? number.value : (double)curl_getdate(after, NULL) - now;
    else if (g_strcmp0(g_hash_table_lookup(headers, "x-ratelimit-remaining"), "0") == 0 && reset &&
             decimal_parse(reset, &number))
        answer->retry_after = number.value - now + 1;
    else if (answer->status == 429 || (message && strcasestr(message, "rate limit")))
        answer->retry_after = SECONDARY_LIMIT_SECONDS;
    else
        answer->is_throttled = false;
    answer->retry_after = fmax(1, answer->retry_after);
}

static char *describe_failure(const client *service, const response *answer, CURLcode code)
{
    if (code != CURLE_OK)
        return g_strdup(curl_easy_strerror(code));
    if (answer->status / 100 == 2)
        return NULL;
    const char *message = json_text_at(answer->body, "message");
    g_autoptr(GString) said = g_string_new(message ? message : "");
    g_string_replace(said, service->token, "***", 0);
    return g_strdup_printf("HTTP %ld%s%s", answer->status, said->len ? ": " : "",
                           text_shorten(said->str, LONGEST_SERVER_MESSAGE));
}

/* One exchange. Sets `location` if the answer is a redirect. */
static response *exchange(client *service, const char *method, const char *url, const char *payload, char **location)
{
    g_autoptr(GString) body = g_string_new(NULL);
    g_autoptr(GHashTable) headers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    struct received received = {body, headers};
    CURL *curl = service->curl;
    curl_easy_setopt(curl, CURLOPT_URL, url);
    curl_easy_setopt(curl, CURLOPT_HTTPGET, 1L);
    if (payload)
        curl_easy_setopt(curl, CURLOPT_POSTFIELDS, payload);
    curl_easy_setopt(curl, CURLOPT_CUSTOMREQUEST, method);
    /* On a reused connection that dies, libcurl would silently send the POST again. */
    curl_easy_setopt(curl, CURLOPT_FRESH_CONNECT, (long)g_str_equal(method, "POST"));
    curl_easy_setopt(curl, CURLOPT_WRITEDATA, &received);
    curl_easy_setopt(curl, CURLOPT_HEADERDATA, &received);
    CURLcode code = curl_easy_perform(curl);

    response *answer = g_new0(response, 1);
    if (code == CURLE_OK)
        curl_easy_getinfo(curl, CURLINFO_RESPONSE_CODE, &answer->status);
    answer->body = json_loadb(body->str, body->len, JSON_ALLOW_NUL, NULL);
    answer->next_link = next_link_in(g_hash_table_lookup(headers, "link"), url);
    answer->next_page = g_strdup(g_hash_table_lookup(headers, "x-next-page"));
    answer->failure = describe_failure(service, answer, code);
    note_throttling(answer, headers);
    const char *moved = g_hash_table_lookup(headers, "location");
    bool keeps_method =
        answer->status == 301 || answer->status == 302 || answer->status == 307 || answer->status == 308;
    *location = keeps_method && moved ? g_uri_resolve_relative(url, moved, G_URI_FLAGS_ENCODED, NULL) : NULL;
    return answer;
}

static response *refusal(const char *cause)
{
    response *answer = g_new0(response, 1);
    *answer = (response){.status = 300, .failure = g_strdup(cause)};
    return answer;
}

/* By hand, because libcurl would turn a redirected POST into a GET, and a lost comment would look like success. */
static response *follow_redirects(client *service, const char *method, const char *first_url, const char *payload)
{
    g_autofree char *url = g_strdup(first_url), *home = origin_of(service->root);
    for (int hops = 0; hops <= MOST_REDIRECTS; hops++) {
        g_autofree char *origin = origin_of(url), *location = NULL;
        if (g_strcmp0(origin, home) != 0)
            return refusal("the server pointed to another origin, where the token is not sent");
        g_autoptr(response) answer = exchange(service, method, url, payload, &location);
        if (!location)
            return g_steal_pointer(&answer);
        text_replace(&url, location);
    }
    return refusal("too many redirects");
}

bool response_is_worth_retrying(const response *answer)
{
    return answer->status == 0 || answer->status >= 500;
}

bool back_off(unsigned failed_attempts)
{
    if (failed_attempts < MOST_ATTEMPTS)
        g_usleep((gulong)failed_attempts * G_USEC_PER_SEC);
    return failed_attempts < MOST_ATTEMPTS;
}

static bool wait_out(client *service, const response *answer, unsigned failed_attempts)
{
    if (failed_attempts > MOST_ATTEMPTS || answer->retry_after > service->wait_left)
        return false;
    service->wait_left -= answer->retry_after;
    g_usleep((gulong)(answer->retry_after * G_USEC_PER_SEC));
    return true;
}

response *client_request(client *service, const char *method, const char *target, const json_t *body)
{
    g_autofree char *url = *target == '/' ? g_strconcat(service->root, target, NULL) : g_strdup(target);
    g_autofree char *payload = body ? json_to_text(body) : NULL;
    for (unsigned attempts = 1;; attempts++) {
        g_autoptr(response) answer = follow_redirects(service, method, url, payload);
        bool again = answer->is_throttled
                         ? wait_out(service, answer, attempts)
                         : response_is_worth_retrying(answer) && !g_str_equal(method, "POST") && back_off(attempts);
        if (again)
            continue;
        if (answer->is_throttled) {
            g_autofree char *cause = answer->failure;
            answer->failure = g_strdup_printf("%s (rate-limited for another %.0f s)", cause, answer->retry_after);
        }
        return g_steal_pointer(&answer);
    }
}
