#include "base/error.h"

#include <errno.h>

GQuark error_domain(void)
{
    return g_quark_from_static_string("benchgate");
}

void error_set(GError **error, enum error_code code, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_propagate_error(error, g_error_new_valist(error_domain(), (int)code, format, arguments));
    va_end(arguments);
}

bool error_is(const GError *error, enum error_code code)
{
    return g_error_matches(error, error_domain(), (int)code);
}

void error_set_from_errno(GError **error, const char *path, const char *action)
{
    int cause = errno;
    error_set(error, cause == ENOENT ? ERROR_ABSENT : ERROR_INVALID, "%s: cannot %s: %s", path, action,
              g_strerror(cause));
}
