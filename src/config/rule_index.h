/* Finds the few rules that can match a name, by what their patterns start with. */
#ifndef CONFIG_RULE_INDEX_H
#define CONFIG_RULE_INDEX_H

#include <glib.h>

typedef struct rule_index rule_index;

rule_index *rule_index_new(void);
void rule_index_free(rule_index *index);

/* `patterns` is NULL for a rule that matches every name. */
void rule_index_add(rule_index *index, GStrv patterns, guint number);

/* Adds the numbers (guint) of the rules that may match to `found`, which then is ascending and may repeat some. */
void rule_index_find(const rule_index *index, const char *name, GArray *found);

#endif
