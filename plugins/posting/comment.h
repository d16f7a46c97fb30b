/* One comment for each key on a pull or merge request: found by its marker and its author, and updated in place. */
#ifndef POSTING_COMMENT_H
#define POSTING_COMMENT_H
#include "posting/http.h"

struct thread {
    const char *comments;     /* the path that lists and creates them */
    const char *first_query;  /* for the first page, with its ? */
    bool pages_by_number;     /* follow X-Next-Page, not Link */
    const char *comment_stem; /* followed by an id, the path of one comment */
    const char *update_method;
    const char *author_path;          /* where a comment holds its author */
    const char *author_key;           /* where GET /user holds the same */
    const char *const *usual_authors; /* if the token may not ask who it is; ends with NULL */
    const char *permission_advice;
};

extern const struct benchgate_option option_key, option_title, option_author, option_timeout, option_max_wait,
    option_on_error;
#define POSTING_OPTIONS &option_key, &option_title, &option_author, &option_timeout, &option_max_wait, &option_on_error

bool posting_check_options(const struct benchgate_host *host);

/* A token that may not write is a warning; any other failure follows the option "on-error". */
bool post_report(const struct benchgate_host *host, client *service, const struct thread *thread,
                 const struct benchgate_comparison *report);

/* Applies the option "on-error" to a request that failed. */
bool posting_failed(const struct benchgate_host *host, const char *action, const response *answer);
#endif
