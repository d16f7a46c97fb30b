#include "common/calibration.h"

#include <glib.h>

char *job_noise_text(const struct benchgate_noise_row *row)
{
    return g_str_equal(row->summary, "median") ? g_strdup(row->job_noise.text)
                                               : g_strdup_printf("%s (%s)", row->job_noise.text, row->summary);
}

char *one_job_text(const struct benchgate_noise_row *row)
{
    return g_strdup_printf("%s (%zu runs)", row->catches_in_one_job.text, row->runs_in_one_job);
}

char *runs_needed_text(const struct benchgate_noise_row *row)
{
    return row->runs_for_threshold ? g_strdup_printf("%zu", row->runs_for_threshold) : g_strdup("too many");
}
