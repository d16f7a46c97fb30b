/* Conveniences over jansson. The getters accept NULL and values of any type, so lookups can be chained. */
#ifndef BASE_JSON_H
#define BASE_JSON_H
#include <glib.h>
#include <jansson.h>
#include <stdbool.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_t, json_decref)

/* The value at a dotted `path` of keys, such as "stats.median", or NULL. */
json_t *json_at(const json_t *object, const char *path);
/* NULL unless the value is a string. */
const char *json_text_at(const json_t *object, const char *path);
/* NAN unless the value is a number. */
double json_number_at(const json_t *object, const char *path);
double json_number_or_nan(const json_t *value);

/* A string as it is, anything else as compact JSON with sorted keys and no trailing ".0". */
char *json_to_text(const json_t *value);

/* null for NAN or an infinity. */
json_t *json_from_number(double value);
/* null for NULL; bad UTF-8 is replaced. */
json_t *json_from_text(const char *text);
json_t *json_from_numbers(const double *values, size_t count);
json_t *json_from_texts(const char *const *texts, size_t count);

/* An object as JSON with each element of the array under `rows_key` on a line of its own, so that it diffs well. */
char *json_dump_by_row(const json_t *object, const char *rows_key, int significant_digits);

struct json_rows {
    size_t count;
    json_t *(*make)(const void *source, size_t index); /* a new reference */
    const void *source;
};
struct json_rows json_rows_of(const json_t *array);
/* Like json_dump_by_row, with `rows` in place of that key's value, since a row takes ten times its text while it is a
 * json_t. */
char *json_dump_making_rows(const json_t *object, const char *rows_key, struct json_rows rows, int significant_digits);

/* Checks the "schema" of one of benchgate's own files against "benchgate.`kind`/1". */
bool json_check_schema(const json_t *root, const char *kind, GError **error);
#endif
