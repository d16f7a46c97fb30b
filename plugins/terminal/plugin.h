/* The terminal plugin's view of each kind of report. */
#ifndef TERMINAL_PLUGIN_H
#define TERMINAL_PLUGIN_H
#include "terminal/screen.h"

bool terminal_comparison(const struct benchgate_host *host, const struct benchgate_comparison *report);
#endif
