#include "junit/suite.h"

#include "common/markup.h"

/* Times are whole-test seconds with three decimals, so results in nanoseconds belong in the text. */
#define NO_TIME "time=\"0.000\""

struct suite suite_begin(const char *name)
{
    return (struct suite){name, g_string_new(NULL), g_string_new(NULL), .remarks = g_string_new(NULL)};
}

void suite_add_property(struct suite *suite, const char *name, const char *value)
{
    if (value)
        markup(suite->properties, "      <property name=\"$\" value=\"$\"/>\n", name, value);
}

/* The dash keeps users' text from starting a line, where a CI log would take :: for a command. */
static void append_lines(GString *out, struct benchgate_texts texts)
{
    for (size_t i = 0; i < texts.count; i++)
        markup(out, "\n- $", texts.items[i]);
}

void suite_add_remarks(struct suite *suite, struct benchgate_texts texts)
{
    append_lines(suite->remarks, texts);
}

void suite_add_case(struct suite *suite, const struct test_case *test)
{
    static const char *const elements[] = {"system-out", "failure", "error", "skipped"};
    suite->counts[test->outcome]++;
    /* mikepenz/action-junit-report annotates any file that is named like a class's last part, such as time.c. */

    markup(suite->cases, "    <testcase classname=\"$.benchgate-$\" name=\"$\" " NO_TIME "><$", suite->name,
           test->group, test->name, elements[test->outcome]);
    if (test->outcome == OUTCOME_FAILURE || test->outcome == OUTCOME_ERROR)
        markup(suite->cases, " type=\"$\"", test->type);
    if (test->outcome != OUTCOME_PASSED)
        markup(suite->cases, " message=\"$\"", test->message);
    /* Azure shows the attribute and GitLab the text, so both carry the message. */
    markup(suite->cases, ">$", test->message);
    append_lines(suite->cases, test->causes);
    append_lines(suite->cases, test->details);
    markup(suite->cases, "</$></testcase>\n", elements[test->outcome]);
}

GString *suite_end(struct suite *suite)
{
    if (suite->cases->len == 0) /* consumers drop or reject an empty suite */
        suite_add_case(suite,
                       &(struct test_case){"report", "no benchmarks", OUTCOME_SKIPPED, .message = "nothing to report"});
    const size_t *counts = suite->counts;
    g_autofree char *totals = g_strdup_printf("tests=\"%zu\" failures=\"%zu\" errors=\"%zu\"",
                                              counts[OUTCOME_PASSED] + counts[OUTCOME_FAILURE] + counts[OUTCOME_ERROR] +
                                                  counts[OUTCOME_SKIPPED],
                                              counts[OUTCOME_FAILURE], counts[OUTCOME_ERROR]);
    GString *out = g_string_new("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
    /* The schema allows no count of skipped cases here, and with the other counts a reader takes those for passed. */
    g_string_append(out, "<testsuites name=\"benchgate\" " NO_TIME ">\n");
    markup(out, "  <testsuite name=\"$\" ", suite->name);
    g_string_append_printf(out, "%s skipped=\"%zu\" " NO_TIME ">\n    <properties>\n%s    </properties>\n%s", totals,
                           counts[OUTCOME_SKIPPED], suite->properties->str, suite->cases->str);
    if (suite->remarks->len)
        g_string_append_printf(out, "    <system-out>%s</system-out>\n", suite->remarks->str);
    g_string_free(suite->properties, TRUE);
    g_string_free(suite->cases, TRUE);
    g_string_free(suite->remarks, TRUE);
    return g_string_append(out, "  </testsuite>\n</testsuites>\n");
}
