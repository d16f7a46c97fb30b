/* Errors for the user: one line that names the file, the place and the cause. */
#ifndef BASE_ERROR_H
#define BASE_ERROR_H
#include <glib.h>
#include <stdbool.h>

enum error_code {
    ERROR_INVALID,
    ERROR_ABSENT,    /* the path names nothing */
    ERROR_UNRELATED, /* the file is readable, but holds no results in any known format */
    ERROR_TOOLCHAIN, /* a tool is missing, or its version is not understood */
};

GQuark error_domain(void);

void error_set(GError **error, enum error_code code, const char *format, ...) G_GNUC_PRINTF(3, 4);
bool error_is(const GError *error, enum error_code code);

/* Both set `error` and are false, so that a function can `return refuse(...)`. */
#define refuse(error, ...) (error_set(error, ERROR_INVALID, __VA_ARGS__), false)
#define refuse_errno(error, path, action) (error_set_from_errno(error, path, action), false)
void error_set_from_errno(GError **error, const char *path, const char *action);
#endif
