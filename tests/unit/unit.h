/* cmocka with the headers that it needs first, and a comparison that names its table row. */
#ifndef TESTS_UNIT_H
#define TESTS_UNIT_H
#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <glib.h>

#define TEST(name) static void name(G_GNUC_UNUSED void **state)

static inline void expect_near(const char *row, const char *what, double got, double want, double relative)
{
    if (!(fabs(got - want) <= relative * fabs(want)))
        fail_msg("%s: %s is %.17g, want %.17g", row, what, got, want);
}
#endif
