#include "read/identity.h"

#include "base/error.h"
#include "base/text.h"

struct series *series_from_identity(const json_t *entry, struct unit unit, GError **error)
{
    const char *name = json_text_at(entry, "name"), *metric = json_text_at(entry, "metric");
    const char *better = json_text_at(entry, "better");
    if (!name) {
        error_set(error, ERROR_INVALID, "no \"name\"");
        return NULL;
    }
    if (g_strcmp0(better, "unknown") == 0) {
        unit.better = BETTER_UNKNOWN;
    } else if (better && !better_parse(better, &unit.better)) {
        error_set(error, ERROR_INVALID, "\"better\" of \"%s\" is \"%s\"; use lower or higher", name, better);
        return NULL;
    }
    g_autoptr(GString) qualifiers = g_string_new(NULL);
    size_t i;
    json_t *part;
    json_array_foreach (json_at(entry, "qualifiers"), i, part) {
        g_autofree char *text = json_to_text(part);
        g_string_append_printf(qualifiers, "%s%s", i ? "\t" : "", text);
    }
    return series_new(name, qualifiers->str, text_is_set(metric) ? metric : unit.metric, unit);
}

void context_from_json(const json_t *context, results *out)
{
    const char *key;
    json_t *value;
    json_object_foreach ((json_t *)context, key, value) {
        g_autofree char *text = json_is_null(value) ? NULL : json_to_text(value);
        results_describe(out, key, text);
    }
}
