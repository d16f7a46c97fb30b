/* JSON over HTTP to one service, with time limits, bounded retries, and a token that goes to that origin alone. */
#ifndef POSTING_HTTP_H
#define POSTING_HTTP_H
#include <benchgate/plugin.h>

#include "base/json.h"

typedef struct client client;

typedef struct response {
    long status;     /* 0 if no answer came */
    json_t *body;    /* NULL unless it is JSON */
    char *next_link; /* the address that Link marks rel="next", or NULL */
    char *next_page; /* X-Next-Page, or NULL */
    char *failure;   /* what went wrong, in words and without the token; NULL for 2xx */
    bool is_throttled;
    double retry_after; /* seconds, if throttled */
} response;

/* Reads the options "timeout" and "max-wait". `root` is the API's address. Fails through the host. */
client *client_new(const struct benchgate_host *host, const char *root, const char *token);
void client_free(client *service);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(client, client_free)

/* `target` is a path below the root, or a whole address. Waits out rate limits, and retries after a server's error or
 * no answer, except for POST, which may have been stored. Never returns NULL. */
response *client_request(client *service, const char *method, const char *target, const json_t *body);
void response_free(response *answer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(response, response_free)

bool response_is_worth_retrying(const response *answer);
/* Sleeps before the next attempt, from 1. False if there is to be none. */
bool back_off(unsigned failed_attempts);
#endif
