#include "model/sides.h"

#include "base/text.h"

enum { LONGEST_TAG = 200 };

sides *sides_new(const char *base_label, const char *candidate_label)
{
    sides *both = g_new(sides, 1);
    *both = (sides){
        .base = results_new(),
        .candidate = results_new(),
        .base_label = g_strdup(base_label),
        .candidate_label = g_strdup(candidate_label),
        .further_candidates = g_ptr_array_new_with_free_func((GDestroyNotify)results_free),
        .further_labels = g_ptr_array_new_with_free_func(g_free),
        .problems = g_ptr_array_new_with_free_func(g_free),
        .warnings = g_ptr_array_new_with_free_func(g_free),
        .acceptances = g_ptr_array_new_with_free_func(g_free),
        .ci = text_map_new(),
    };
    return both;
}

void sides_free(sides *both)
{
    results_free(both->base);
    results_free(both->candidate);
    g_free(both->rerun);
    g_free(both->base_config);
    g_free(both->base_suite);
    g_free(both->base_label);
    g_free(both->candidate_label);
    g_ptr_array_unref(both->further_candidates);
    g_ptr_array_unref(both->further_labels);
    g_ptr_array_unref(both->problems);
    g_ptr_array_unref(both->warnings);
    g_ptr_array_unref(both->acceptances);
    g_tree_unref(both->ci);
    g_free(both);
}

results *sides_add_candidate(sides *both, const char *label)
{
    results *added = results_new();
    g_ptr_array_add(both->further_candidates, added);
    g_ptr_array_add(both->further_labels, g_strdup(label));
    return added;
}

size_t sides_candidate_count(const sides *both)
{
    return 1 + (size_t)both->further_candidates->len;
}

results *sides_candidate(const sides *both, size_t index)
{
    return index == 0 ? both->candidate : both->further_candidates->pdata[index - 1];
}

void sides_label_candidate(sides *both, size_t index, const char *label)
{
    text_replace(index == 0 ? &both->candidate_label : (char **)&both->further_labels->pdata[index - 1], label);
}

const char *sides_candidate_label(const sides *both, size_t index)
{
    return index == 0 ? both->candidate_label : both->further_labels->pdata[index - 1];
}

char **sides_candidate_tags(const sides *both)
{
    char **tags = g_new0(char *, sides_candidate_count(both) + 1);
    for (size_t i = 0; i < sides_candidate_count(both); i++) {
        const char *label = sides_candidate_label(both, i);
        g_autofree char *valid = g_utf8_make_valid(text_is_set(label) ? label : "candidate", -1);
        GString *tag = g_string_new(text_shorten(valid, LONGEST_TAG));
        while (g_strv_contains((const char *const *)tags, tag->str))
            g_string_append_printf(tag, " #%zu", i + 1);
        tags[i] = g_string_free(tag, FALSE);
    }
    return tags;
}

void sides_put(results **place, results *side)
{
    results_free(*place);
    *place = side;
}

void sides_put_candidate(sides *both, size_t index, results *side)
{
    sides_put(index == 0 ? &both->candidate : (results **)&both->further_candidates->pdata[index - 1], side);
}

void sides_set_ci(sides *both, const char *key, const char *value)
{
    if (text_is_set(value))
        g_tree_insert(both->ci, g_strdup(key), g_utf8_make_valid(value, -1));
}

static void check_shards(results *side)
{
    const struct shard *shards = (const void *)side->shards->data;
    for (unsigned index = 1; side->shards->len > 0 && index <= shards[0].count; index++) {
        size_t found = 0;
        for (guint i = 0; i < side->shards->len; i++) {
            found += shards[i].index == index;
            if (shards[i].count != shards[0].count)
                remark(side->problems, "it mixes shards of a split into %u and of one into %u", shards[0].count,
                       shards[i].count);
        }
        if (found != 1)
            remark(side->problems, "shard %u/%u is %s", index, shards[0].count,
                   found ? "here twice" : "absent; did its job fail, or its artifact not arrive?");
    }
}

void sides_check_shards(sides *both)
{
    check_shards(both->base);
    for (size_t i = 0; i < sides_candidate_count(both); i++)
        check_shards(sides_candidate(both, i));
}

bool sides_were_run(const sides *both)
{
    for (guint i = 0; i < both->candidate->series->len; i++)
        if (results_at(both->candidate, i)->design)
            return true;
    return false;
}
