/* A whole output plugin: one tab-separated line for each row. From the project's root:
 *
 *     cc -shared -fPIC -I include examples/plugin/tsv.c -o tsv.so
 *     ci/benchgate compare examples/results/before.txt examples/results/after.txt --plugin-dir . -o tsv
 *
 * SPDX-License-Identifier: GPL-3.0-or-later */
#include <benchgate/plugin.h>
#include <string.h>

/* Names come from the input and can hold anything, so a tab or a newline must not pass. */
static void put_field(const struct benchgate_host *host, const char *text, char end)
{
    for (; *text; text++)
        host->write(host, (unsigned char)*text < ' ' ? " " : text, 1);
    host->write(host, &end, 1);
}

static bool rows_option_is(const struct benchgate_host *host, const char *value)
{
    return strcmp(host->option(host, "rows"), value) == 0;
}

static bool check(const struct benchgate_host *host)
{
    return rows_option_is(host, "all") || rows_option_is(host, "failing") ||
           host->fail(host, "rows must be all or failing");
}

static bool comparison(const struct benchgate_host *host, const struct benchgate_comparison *report)
{
    for (size_t i = 0; i < report->row_count; i++) {
        const struct benchgate_row *row = report->ranked[i];
        if (!row->fails_gate && rows_option_is(host, "failing"))
            continue;
        put_field(host, row->verdict_name, '\t');
        put_field(host, row->subject.name, '\t');
        put_field(host, row->subject.metric, '\t');
        put_field(host, row->change.text, '\n');
    }
    for (size_t i = 0; i < report->problems.count; i++)
        host->warn(host, report->problems.items[i]);
    return true;
}

static const struct benchgate_option rows = {"rows", "all", "failing: only the rows that fail the gate"};
static const struct benchgate_option *const options[] = {&rows, NULL};

const struct benchgate_plugin benchgate_plugin = {
    BENCHGATE_INTERFACE,      .name = "tsv",      .summary = "One tab-separated line for each row",
    .writes_stream = true,    .options = options, .check = check,
    .comparison = comparison,
};
