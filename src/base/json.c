#include "base/json.h"

#include <math.h>
#include <string.h>

#include "base/error.h"
#include "base/text.h"

json_t *json_at(const json_t *object, const char *path)
{
    for (;;) {
        size_t length = strcspn(path, ".");
        json_t *value = json_object_getn(object, path, length);
        if (!path[length])
            return value;
        object = value;
        path += length + 1;
    }
}

const char *json_text_at(const json_t *object, const char *path)
{
    return json_string_value(json_at(object, path));
}

double json_number_or_nan(const json_t *value)
{
    return json_is_number(value) ? json_number_value(value) : NAN;
}

double json_number_at(const json_t *object, const char *path)
{
    return json_number_or_nan(json_at(object, path));
}

static int append_dump(const char *bytes, size_t length, void *out)
{
    g_string_append_len(out, bytes, (gssize)length);
    return 0;
}

char *json_to_text(const json_t *value)
{
    if (json_is_string(value))
        return g_strdup(json_string_value(value));
    if (json_is_number(value))
        return g_strdup_printf("%.15g", json_number_value(value));
    GString *out = g_string_new(NULL);
    json_dump_callback(value, append_dump, out, JSON_COMPACT | JSON_SORT_KEYS | JSON_ENCODE_ANY);
    return g_string_free(out, FALSE);
}

json_t *json_from_number(double value)
{
    return isfinite(value) ? json_real(value) : json_null();
}

json_t *json_from_text(const char *text)
{
    if (!text)
        return json_null();
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    return json_string(valid);
}

json_t *json_from_numbers(const double *values, size_t count)
{
    json_t *array = json_array();
    for (size_t i = 0; i < count; i++)
        json_array_append_new(array, json_from_number(values[i]));
    return array;
}

json_t *json_from_texts(const char *const *texts, size_t count)
{
    json_t *array = json_array();
    for (size_t i = 0; i < count; i++)
        json_array_append_new(array, json_from_text(texts[i]));
    return array;
}

char *json_dump_making_rows(const json_t *object, const char *rows_key, struct json_rows rows, int significant_digits)
{
    size_t flags = JSON_ENCODE_ANY | JSON_REAL_PRECISION((size_t)significant_digits);
    GString *out = g_string_new("{");
    const char *key;
    json_t *value;
    json_object_foreach ((json_t *)object, key, value) {
        g_string_append_printf(out, "%s\n  \"%s\": ", out->len > 1 ? "," : "", key);
        if (!g_str_equal(key, rows_key)) {
            json_dump_callback(value, append_dump, out, flags);
            continue;
        }
        g_string_append_c(out, '[');
        for (size_t i = 0; i < rows.count; i++) {
            g_autoptr(json_t) row = rows.make(rows.source, i);
            g_string_append(out, i ? ",\n    " : "\n    ");
            json_dump_callback(row, append_dump, out, flags);
        }
        g_string_append(out, "\n  ]");
    }
    g_string_append(out, "\n}\n");
    /* Printed into a CI log, ##[ and ##vso[ would be commands. A # can only stand inside a string. */
    g_string_replace(out, "##", "#\\u0023", 0);
    return g_string_free(out, FALSE);
}

static json_t *element_of(const void *array, size_t index)
{
    return json_incref(json_array_get(array, index));
}

struct json_rows json_rows_of(const json_t *array)
{
    return (struct json_rows){json_array_size(array), element_of, array};
}

char *json_dump_by_row(const json_t *object, const char *rows_key, int significant_digits)
{
    return json_dump_making_rows(object, rows_key, json_rows_of(json_object_get(object, rows_key)), significant_digits);
}

bool json_check_schema(const json_t *root, const char *kind, GError **error)
{
    g_autofree char *prefix = g_strdup_printf("benchgate.%s/", kind);
    const char *schema = json_text_at(root, "schema");
    const char *version = schema ? text_after(schema, prefix) : NULL;
    if (!version)
        return refuse(error, "not a benchgate %s file: its \"schema\" should be \"%s1\"", kind, prefix);
    if (!g_str_equal(version, "1"))
        return refuse(error, "\"%s\" is newer than this benchgate, which reads %s1; upgrade benchgate", schema, prefix);
    return true;
}
