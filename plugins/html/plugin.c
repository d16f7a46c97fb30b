#include "html/page.h"

static const struct benchgate_option title = {"title", "Benchmarks", "The page's title"};
static const struct benchgate_option *const options[] = {&title, NULL};

const struct benchgate_plugin benchgate_plugin = {
    BENCHGATE_INTERFACE,
    .name = "html",
    .summary = "One self-contained page with a sortable table and plots",
    .writes_stream = true,
    .options = options,
    .comparison = html_comparison,
    .calibration = html_calibration,
    .history = html_history,
};
