/* benchgate.ini and suite files, as a list of sections. What the keys mean is up to the caller. */
#ifndef CONFIG_INI_H
#define CONFIG_INI_H
#include <glib.h>
#include <stdbool.h>

struct ini_entry {
    char *key;      /* as written */
    char *name;     /* the key in lower case, with - for _ */
    char *verbatim; /* the whole value, for a shell command */
    char *value;    /* the same without a trailing comment and without quotes around it */
};

struct ini_section {
    const char *path;
    char *kind, *name; /* [rule parser] has kind "rule" and name "parser"; [gate] has the name "" */
    GPtrArray *entries;
};

/* Returns the sections in order. A repeated section or key, or a kind of section that does not exist, is an error. */
GPtrArray *ini_load(const char *path, GError **error);
/* The same for bytes in memory, which it takes over. */
GPtrArray *ini_parse(GString *bytes, const char *path, GError **error);

/* Puts "path: [section] key: " ahead of the error, and returns false. `entry` may be NULL. */
bool ini_blame(const struct ini_section *section, const struct ini_entry *entry, GError **error);
/* Logs a warning with the same start. */
void ini_warn(const struct ini_section *section, const struct ini_entry *entry, const char *message);

/* The value of a key that takes a list, where " ; " parts the items and starts no comment. For g_free. */
char *ini_list_value(const struct ini_entry *entry);

/* NULL if it lacks the key. `section` may be NULL. */
const char *ini_value(const struct ini_section *section, const char *key);
#endif
