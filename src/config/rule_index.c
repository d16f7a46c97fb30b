#include "config/rule_index.h"

#include <string.h>

struct rule_index {
    GHashTable *by_start; /* the text before a pattern's first wildcard, to the rules' numbers */
    GHashTable *lengths;  /* of those texts */
};

rule_index *rule_index_new(void)
{
    rule_index *index = g_new(rule_index, 1);
    *index = (rule_index){g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_array_unref),
                          g_hash_table_new(NULL, NULL)};
    return index;
}

void rule_index_free(rule_index *index)
{
    g_hash_table_unref(index->by_start);
    g_hash_table_unref(index->lengths);
    g_free(index);
}

void rule_index_add(rule_index *index, GStrv patterns, guint number)
{
    char star[] = "*", *everything[] = {star, NULL};
    for (char **pattern = patterns ? patterns : everything; *pattern; pattern++) {
        g_autofree char *start = g_strndup(*pattern, strcspn(*pattern, "*?"));
        if (!g_hash_table_contains(index->by_start, start))
            g_hash_table_insert(index->by_start, g_strdup(start), g_array_new(FALSE, FALSE, sizeof(guint)));
        g_array_append_val(g_hash_table_lookup(index->by_start, start), number);
        g_hash_table_add(index->lengths, GSIZE_TO_POINTER(strlen(start)));
    }
}

static int compare_numbers(const void *left, const void *right)
{
    guint a = *(const guint *)left, b = *(const guint *)right;
    return (a > b) - (a < b);
}

void rule_index_find(const rule_index *index, const char *name, GArray *found)
{
    g_autofree char *start = g_strdup(name);
    for (size_t length = strlen(name) + 1; length-- > 0;) {
        start[length] = '\0';
        const GArray *numbers = g_hash_table_contains(index->lengths, GSIZE_TO_POINTER(length))
                                    ? g_hash_table_lookup(index->by_start, start)
                                    : NULL;
        if (numbers)
            g_array_append_vals(found, numbers->data, numbers->len);
    }
    g_array_sort(found, compare_numbers);
}
