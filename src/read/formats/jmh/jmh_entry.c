#include "read/formats/jmh/jmh_entry.h"

GStrv jmh_words(const char *text)
{
    GPtrArray *words = g_ptr_array_new();
    for (text = after_blanks(text); *text; text = after_blanks(text + strcspn(text, " \t")))
        g_ptr_array_add(words, g_strndup(text, strcspn(text, " \t")));
    g_ptr_array_add(words, NULL);
    return (GStrv)g_ptr_array_free(words, FALSE);
}

bool jmh_scan_score(const char *text, struct jmh_score *out)
{
    g_auto(GStrv) words = jmh_words(text);
    guint count = g_strv_length(words), at = count > 2 && text_consists_of(words[0], DIGITS);
    if (count < 2 || count > 5 || g_ascii_isdigit(*words[count - 1]))
        return false;
    bool is_sign = *words[at] == '?' || *words[at] == '~' || (unsigned char)*words[at] > 0x7f;
    out->is_rough = is_sign && at + 3 == count && (text_after(words[at + 1], "10") || *words[at + 1] == '0');
    out->number = (struct decimal){out->is_rough ? 0 : NAN, 0};
    if (!out->is_rough && !g_str_equal(words[at], "NaN") &&
        !(strchr(g_strdelimit(words[at], ",", '.'), '.') && decimal_parse(words[at], &out->number)))
        return false;
    out->unit = text_intern(words[count - 1]);
    return true;
}

bool jmh_unit_fits(const struct jmh_entry *entry, const char *unit)
{
    const char *mode = json_text_at(entry->json, "mode");
    if (g_str_equal(mode, "thrpt"))
        return g_str_equal(unit_parse(unit).name, "ops/s");
    return g_str_equal(unit_parse(unit).name, "s") && (g_str_equal(mode, "ss") || strchr(unit, '/'));
}

void jmh_entry_open(struct jmh_entry *entry, const char *name, const char *mode)
{
    json_t *json =
        json_pack("{s:s, s:s, s:{}, s:{s:s}, s:{}}", "benchmark", name, "mode", mode, "params", "primaryMetric",
                  "scoreUnit", g_str_equal(mode, "thrpt") ? "ops/s" : "s/op", "secondaryMetrics");
    *entry = (struct jmh_entry){json, 0, NULL};
}

static json_t *jmh_metric(struct jmh_entry *entry, const char *label)
{
    if (!label)
        return json_object_get(entry->json, "primaryMetric");
    json_t *secondary = json_object_get(entry->json, "secondaryMetrics");
    /* A profiler's label may start with a middle dot, in any encoding. */
    while (*label == '?' || (unsigned char)*label > 0x7f)
        label++;
    if (!json_object_get(secondary, label))
        json_object_set_new(secondary, label, json_object());
    return json_object_get(secondary, label);
}

void jmh_entry_add(struct jmh_entry *entry, const char *label, size_t fork, struct jmh_score score)
{
    json_t *metric = jmh_metric(entry, label);
    json_object_set_new(metric, "scoreUnit", json_string(score.unit));
    if (!label && score.is_rough)
        entry->failure = "its score is too small for JMH to print; run JMH with -rf json, or another unit for -tu";
    if (isnan(score.number.value) || (!label && score.is_rough))
        return;
    entry->tick = label ? entry->tick : score.number.tick * unit_parse(score.unit).scale;
    if (fork == 0) {
        json_object_set_new(metric, "score", json_real(score.number.value));
        return;
    }
    if (json_integer_value(json_object_get(metric, "fork")) != (json_int_t)fork) {
        if (!json_object_get(metric, "rawData"))
            json_object_set_new(metric, "rawData", json_array());
        json_array_append_new(json_object_get(metric, "rawData"), json_array());
        json_object_set_new(metric, "fork", json_integer((json_int_t)fork));
    }
    json_t *forks = json_object_get(metric, "rawData");
    json_array_append_new(json_array_get(forks, json_array_size(forks) - 1), json_real(score.number.value));
}

bool jmh_entry_close(struct jmh_entry *entry, const struct input *in, results *out, GError **error)
{
    if (!entry->json)
        return true;
    g_autoptr(json_t) document = json_pack("[o]", g_steal_pointer(&entry->json));
    g_autoptr(results) found = results_new();
    if (!format_jmh.read_json(in, document, found, error))
        return false;
    for (guint i = 0; i < found->series->len; i++)
        if (results_at(found, i)->sample_hint)
            results_at(found, i)->sample_hint = text_intern("keep JMH's whole log, or run it with -rf json");
    struct series *primary = results_at(found, 0);
    if (entry->tick > 0 && g_str_equal(primary->unit, "s"))
        series_see_tick(primary, entry->tick);
    if (entry->failure) {
        primary->status = SERIES_MEASURED; /* or the vaguer cause would stand */
        series_mark(primary, SERIES_FAILED, entry->failure);
    }
    return results_absorb(out, found, error);
}
