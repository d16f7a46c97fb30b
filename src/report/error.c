#include "report/error.h"

#include <math.h>

#include "report/comparison.h"
#include "report/words.h"

struct benchgate_comparison *report_with_problem(arena *memory, const struct benchgate_comparison *report,
                                                 const char *problem)
{
    const char **problems = arena_array(memory, const char *, report->problems.count + 1);
    problems[0] = arena_adopt(memory, g_utf8_make_valid(problem, -1));
    for (size_t i = 0; i < report->problems.count; i++)
        problems[i + 1] = report->problems.items[i];

    struct benchgate_comparison *failed = arena_array(memory, struct benchgate_comparison, 1);
    *failed = *report;
    failed->passed = false;
    failed->outcome = "failed";
    failed->headline = "benchgate could not judge";
    failed->problems = (struct benchgate_texts){report->problems.count + 1, problems};
    failed->problems_fail_gate = true;
    return failed;
}

const struct benchgate_comparison *error_report(arena *memory, const sides *job, const char *message)
{
    struct benchgate_comparison empty = {
        .problems = texts_from(memory, job->problems),
        .threshold = words_percent(memory, NAN),
        .false_alarms = words_percent(memory, NAN),
        .base = describe_side(memory, job->base, job->base_label),
        .candidate = describe_side(memory, job->candidate, job->candidate_label),
        .ci = pairs_from(memory, job->ci),
    };
    struct benchgate_comparison *report = report_with_problem(memory, &empty, message);
    report->error = report->problems.items[0];

    return report;
}
