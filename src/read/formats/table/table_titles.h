/* The titles that give a table's column a meaning. Each list is for text_is_one_of. */
#ifndef READ_FORMATS_TABLE_TITLES_H
#define READ_FORMATS_TABLE_TITLES_H
#include <stdbool.h>

#define NAME_TITLES "name benchmark benchmarkname bench test testname case testcase command workload"
#define UNIT_TITLES "unit units"
#define METRIC_TITLES "metric metricname measure statistic stat percentile quantile"
#define RUN_TITLES "run runid runno runnumber process fork"
#define INDEX_TITLES                                                                                                   \
    "trial trialno trialnumber iteration iter rep repeat repetition replicate sample index idx id no nr round "        \
    "attempt seq row timestamp date"
#define BASE_TITLES "before base baseline old main master control previous"
#define CANDIDATE_TITLES "after candidate new head pr branch treatment current patched"
#define VALUE_TITLES "value values result score measurement"
#define MEAN_TITLES "mean average avg"
/* These say what was measured, so they name no benchmark and no side. */
#define QUANTITY_TITLES "time duration elapsed latency runtime walltime realtime cputime memory rss throughput"
#define EFFORT_TITLES "iterations iters samples rounds loops runs"
/* Only a load tester's log of single requests has these. */
#define REQUEST_TITLES "responsecode responsemessage statuscode httpcode httpstatus"
#define MISSING_VALUES "n/a #n/a na nan null none nil - -- ? error failed fail timeout skipped"
#define PARAMETER_TITLES "size n threads mode input dataset param params variant version side config"

/* Only the letters count: "Run #" and "benchmark_name" are run and benchmarkname. */
bool is_titled(const char *title, const char *words);

/* The key of a column that holds a parameter: "size" for "size", "Param: size" and "parameter_size". Else NULL. */
const char *parameter_in_title(const char *title);

/* "parse (ms)" and "parse_ms" are "parse" in ms, and "tokens_per_sec" is a rate, but "sort (large)" is a whole title.
 * Both strings are the caller's to g_free; `unit` is NULL if the title states none. */
char *split_title(const char *title, char **unit);
#endif
