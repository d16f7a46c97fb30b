/* libFuzzer's entry. $FUZZ_TARGET picks the target; ci/fuzz runs them all. */
#include <glib.h>
#include <gsl/gsl_errno.h>

#include "targets.h"

int LLVMFuzzerTestOneInput(const char *bytes, size_t length);

int LLVMFuzzerTestOneInput(const char *bytes, size_t length)
{
    gsl_set_error_handler_off();
    g_log_set_always_fatal(G_LOG_LEVEL_CRITICAL | G_LOG_LEVEL_WARNING);
    fuzz_one(g_getenv("FUZZ_TARGET") ? g_getenv("FUZZ_TARGET") : "any", bytes, length);
    return 0;
}
