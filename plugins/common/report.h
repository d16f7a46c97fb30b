/* What the shipped plugins share in reading a report and talking to the host. */
#ifndef COMMON_REPORT_H
#define COMMON_REPORT_H
#include <benchgate/plugin.h>
#include <glib.h>

/* Writes `text` to the plugin's stream, and frees it. Returns true, for a callback to return. */
bool emit(const struct benchgate_host *host, GString *text);

/* NULL if the key is absent. */
const char *pairs_get(struct benchgate_pairs pairs, const char *key);

/* Reads a whole-number option, or fails through the host. */
bool option_count(const struct benchgate_host *host, const char *key, unsigned least, unsigned most, unsigned *out);
/* Checks that an option is one of the space-separated `choices`, or fails through the host. */
bool option_check_choice(const struct benchgate_host *host, const char *key, const char *choices);

const char *section_title(enum benchgate_section section);

/* Whether the metric goes without saying beside a benchmark's name. */
bool metric_is_implied(const struct benchgate_subject *subject);

/* The side's figure, or a dash. */
const char *value_text(const struct benchgate_measurement *measurement);
/* Whether some candidate's figure is not its own median, so that the legend is needed. */
bool shows_estimates(const struct benchgate_comparison *report);
#define ESTIMATES_LEGEND                                                                                               \
    "The change is estimated from all runs, and the candidate's figure is the base's with that change."
bool row_was_compared(const struct benchgate_row *row);

/* The top causes of its slowdown, or why there are none. Empty if it was not explained. */
struct benchgate_texts row_causes(const struct benchgate_row *row);

/* "Geometric mean: time +1.2% (8 rows), …", or NULL if there is none. For the caller to g_free. */
char *means_text(const struct benchgate_comparison *report);

/* An http or https address made only of characters that need no escaping in a link. */
bool is_plain_url(const char *url);

/* The title, with the metric unless that goes without saying. For the caller to g_free. */
char *subject_text(const struct benchgate_subject *subject);
/* The verdict, the change and both values as one line. For the caller to g_free. */
char *row_sentence(const struct benchgate_row *row);

/* Whether a report that passed still has something for its reader to look at. */
bool has_open_questions(const struct benchgate_comparison *report);

/* Where a ratio stands in a plot: 0 is no change and 1 the threshold. Far out the axis is logarithmic, to fit large
 * changes. May be infinite. */
double axis_position(double worse_by, double threshold);
#endif
