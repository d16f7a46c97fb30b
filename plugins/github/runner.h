/* What goes to the Actions runner itself, and needs no token. Outside a runner, the files are not written. */
#ifndef GITHUB_RUNNER_H
#define GITHUB_RUNNER_H
#include "common/report.h"

/* The bytes that the step's summary can still take. */
size_t runner_summary_room(void);
/* Takes `markdown` over. */
bool runner_write_summary(const struct benchgate_host *host, GString *markdown);
bool runner_write_outputs(const struct benchgate_host *host, const struct benchgate_comparison *report);
void runner_annotate(const struct benchgate_host *host, const struct benchgate_comparison *report);
#endif
