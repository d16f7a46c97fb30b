/* The values of flags and config keys. An error says what to write; the caller adds where. */
#ifndef CONFIG_VALUES_H
#define CONFIG_VALUES_H
#include <glib.h>
#include <stdbool.h>

/* "5%" gives 0.05. A bare 5 or 0.05 could mean either, and is refused. */
bool parse_percent(const char *text, double *out, GError **error);
bool parse_boolean(const char *text, bool *out, GError **error);
enum choice { CHOICE_UNSET, CHOICE_NO, CHOICE_YES };
bool parse_choice(const char *text, enum choice *out, GError **error);
bool parse_count(const char *text, unsigned least, unsigned most, unsigned *out, GError **error);
/* A positive time such as 90s, 10m or 1.5h, in seconds. A bare number is seconds. */
bool parse_duration(const char *text, double *out, GError **error);
/* An amount of zero or more, such as 50ns. `unit` is "" for a bare number. */
bool parse_amount(const char *text, double *out, const char **unit, GError **error);

/* The non-empty items of a list, trimmed. */
GStrv split_list(const char *text, const char *separators);
#endif
