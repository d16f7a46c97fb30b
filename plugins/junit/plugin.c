/* In a comparison there is a failure or an error exactly when the gate fails. */
#include "junit/suite.h"

static enum outcome outcome_of(const struct benchgate_row *row)
{
    if (row->fails_gate)
        return row->verdict == BENCHGATE_FAILED ? OUTCOME_ERROR : OUTCOME_FAILURE;
    bool deserves_a_look = row->gated && (row->suspect || row->past_limit || row->verdict == BENCHGATE_REGRESSION);
    return !row_was_compared(row) || deserves_a_look ? OUTCOME_SKIPPED : OUTCOME_PASSED;
}

static void add_subject(struct suite *suite, const struct benchgate_subject *subject, struct test_case test)
{
    /* Jenkins splits a class name at its last dot, so a metric such as gc.count cannot be part of it. */
    bool is_plain = g_regex_match_simple("^[a-z_-]+$", subject->metric, G_REGEX_DOLLAR_ENDONLY, 0);
    g_autofree char *name = g_strdup_printf("%s (%s)", subject->name, subject->metric);
    test.group = is_plain ? subject->metric : "Other";
    test.name = name;
    suite_add_case(suite, &test);
}

static bool comparison(const struct benchgate_host *host, const struct benchgate_comparison *report)
{
    struct suite suite = suite_begin(host->option(host, "suite"));
    suite_add_property(&suite, "threshold", report->threshold.text);
    suite_add_property(&suite, "false-alarms", report->false_alarms.text);
    suite_add_property(&suite, "base", report->base->commit);
    suite_add_property(&suite, "candidate", report->candidate->commit);
    suite_add_remarks(&suite, report->warnings);
    suite_add_remarks(&suite, report->notes);
    for (size_t i = 0; i < report->problems.count; i++) {
        g_autofree char *name = g_strdup_printf("problem %zu", i + 1);
        suite_add_case(&suite,
                       &(struct test_case){"Report", name, report->problems_fail_gate ? OUTCOME_ERROR : OUTCOME_SKIPPED,
                                           "problem", .message = report->problems.items[i]});
    }
    for (size_t i = 0; i < report->row_count; i++) {
        const struct benchgate_row *row = report->rows[i];
        g_autofree char *message = row_sentence(row);
        size_t told = !row_was_compared(row) && row->notes.count > 0;
        struct benchgate_texts details = {row->notes.count - told, told ? row->notes.items + 1 : row->notes.items};
        add_subject(&suite, &row->subject,
                    (struct test_case){.outcome = outcome_of(row),
                                       .type = row->verdict_name,
                                       .message = message,
                                       .details = details,
                                       .causes = row_causes(row)});
    }
    return emit(host, suite_end(&suite));
}

/* A noisy row is a failed case whatever the exit status, so that a nightly job shows a runner going bad. */
static bool calibration(const struct benchgate_host *host, const struct benchgate_calibration *report)
{
    struct suite suite = suite_begin(host->option(host, "suite"));
    suite_add_property(&suite, "threshold", report->threshold.text);
    const char *summary[] = {report->headline, report->holds_text, report->replay_text, report->save_lead,
                             report->save_command};
    suite_add_remarks(&suite, (struct benchgate_texts){G_N_ELEMENTS(summary), summary});
    suite_add_remarks(&suite, report->warnings);
    for (size_t i = 0; i < report->row_count; i++) {
        const struct benchgate_noise_row *row = report->rows[i];
        g_autofree char *message = g_strdup_printf("%s: %s", row->verdict_text, row->advice);
        add_subject(&suite, &row->subject,
                    (struct test_case){.outcome = row->too_noisy    ? OUTCOME_FAILURE
                                                  : row->two_peaked ? OUTCOME_SKIPPED
                                                                    : OUTCOME_PASSED,
                                       .type = "too-noisy",
                                       .message = message,
                                       .details = row->rule});
    }
    return emit(host, suite_end(&suite));
}

static const struct benchgate_option suite_name = {"suite", "benchmarks",
                                                   "The suite's name, which starts each class name"};
static const struct benchgate_option *const options[] = {&suite_name, NULL};

const struct benchgate_plugin benchgate_plugin = {
    BENCHGATE_INTERFACE,
    .name = "junit",
    .summary = "JUnit XML with one case for each row",
    .writes_stream = true,
    .options = options,

    .comparison = comparison,
    .calibration = calibration,
};
