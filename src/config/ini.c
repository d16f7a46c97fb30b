#include "config/ini.h"

#include <string.h>

#include "base/decode.h"
#include "base/error.h"
#include "base/files.h"
#include "base/limits.h"
#include "base/log.h"
#include "base/text.h"

#define SECTION_KINDS "gate rule suite benchmark data side"

static void entry_free(void *pointer)
{
    struct ini_entry *entry = pointer;
    g_free(entry->key);
    g_free(entry->name);
    g_free(entry->verbatim);
    g_free(entry->value);
    g_free(entry);
}

static void section_free(void *pointer)
{
    struct ini_section *section = pointer;
    g_free(section->kind);
    g_free(section->name);
    g_ptr_array_unref(section->entries);
    g_free(section);
}

bool ini_blame(const struct ini_section *section, const struct ini_entry *entry, GError **error)
{
    g_prefix_error(error, "%s: [%s%s%s]%s%s: ", section->path, section->kind, *section->name ? " " : "", section->name,
                   entry ? " " : "", entry ? entry->key : "");
    return false;
}

void ini_warn(const struct ini_section *section, const struct ini_entry *entry, const char *message)
{
    g_autoptr(GError) warning = NULL;
    error_set(&warning, ERROR_INVALID, "%s", message);
    ini_blame(section, entry, &warning);
    log_warning("%s", warning->message);
}

/* A semicolon also parts lists, so it starts a comment only with blanks on both sides. */
static char *plain_value(const char *verbatim)
{
    g_autoptr(GRegex) quoted = g_regex_new("^([\"'])(.*)\\1(\\s+[#;].*)?$", 0, 0, NULL);
    g_autoptr(GRegex) comment = g_regex_new("\\s+(#|;\\s).*$", 0, 0, NULL);
    return g_regex_match(quoted, verbatim, 0, NULL) ? g_regex_replace(quoted, verbatim, -1, 0, "\\2", 0, NULL)
                                                    : g_regex_replace_literal(comment, verbatim, -1, 0, "", 0, NULL);
}

char *ini_list_value(const struct ini_entry *entry)
{
    static const char boundary[] = "(?<!\\S)(?:\"[^\"]*\"|'[^']*')(*SKIP)(*FAIL)|\\s+#.*$|\\s+;\\s+";
    g_auto(GStrv) parts = g_regex_split_simple(boundary, entry->verbatim, 0, 0);
    GString *list = g_string_new(NULL);
    for (size_t i = 0; parts[i] && *parts[i]; i++) {
        g_autofree char *part = plain_value(parts[i]);
        g_string_append_printf(list, "%s%s", i ? ";" : "", part);
    }
    return g_string_free(list, FALSE);
}

static bool add_entry(struct ini_section *section, GKeyFile *file, const char *group, const char *key, GError **error)
{
    struct ini_entry *entry = g_new(struct ini_entry, 1);
    entry->key = g_strdup(key);
    entry->name = g_strdelimit(g_ascii_strdown(key, -1), "_", '-');
    entry->verbatim = g_strstrip(g_key_file_get_value(file, group, key, NULL));
    entry->value = plain_value(entry->verbatim);
    g_ptr_array_add(section->entries, entry);
    for (guint i = 0; i + 1 < section->entries->len; i++)
        if (g_str_equal(((struct ini_entry *)section->entries->pdata[i])->name, entry->name))
            return refuse(error, "given twice; keep one") || ini_blame(section, entry, error);
    return true;
}

static bool add_section(GPtrArray *sections, GKeyFile *file, const char *group, const char *path, GError **error)
{
    g_autofree char *title = g_strstrip(g_strdup(group));
    size_t kind_length = strcspn(title, " \t");
    struct ini_section *section = g_new(struct ini_section, 1);
    *section =
        (struct ini_section){text_intern(path), g_ascii_strdown(title, (gssize)kind_length),
                             g_strchug(g_strdup(title + kind_length)), g_ptr_array_new_with_free_func(entry_free)};
    g_ptr_array_add(sections, section);
    if (!text_is_one_of(section->kind, SECTION_KINDS))
        return refuse(error, "unknown section; the kinds are: " SECTION_KINDS) || ini_blame(section, NULL, error);

    g_auto(GStrv) keys = g_key_file_get_keys(file, group, NULL, NULL);
    for (char **key = keys; *key; key++)
        if (!add_entry(section, file, group, *key, error))
            return false;
    return true;
}

/* Released behaviour needs this pass: GKeyFile knows neither ; comments nor comments after a header, merges repeated
 * sections, and names no line. */
static GString *prepare_lines(char *cursor, const char *path, GError **error)
{
    g_autoptr(GString) prepared = g_string_new(NULL);
    g_autoptr(GHashTable) headers = g_hash_table_new(g_str_hash, g_str_equal);
    size_t number = 0;
    for (char *line; (line = text_next_line(&cursor));) {
        const char *cause = NULL;
        number++;
        if (!*g_strstrip(line) || *line == '#' || *line == ';')
            continue;
        char *close = *line == '[' ? strchr(line, ']') : NULL;
        if (close && strchr("#;", close[1 + strspn(close + 1, " \t")]))
            close[1] = '\0';
        if (*line == '[' && (!close || close[1] || strchr(line + 1, '[')))
            cause = "a section is written [kind name], with no other brackets";
        else if (*line == '[' && !g_hash_table_add(headers, line))
            cause = "this section is here twice; rename or merge them";
        else if (*line != '[' && line[strcspn(line, "=[")] != '=')
            cause = "expected key = value";
        else if (g_hash_table_size(headers) == 0)
            cause = "a key needs a section above it, such as [gate]";
        if (cause) {
            error_set(error, ERROR_INVALID, "%s:%zu: \"%.60s\": %s", path, number, line, cause);
            return NULL;
        }
        g_string_append_printf(prepared, "%s\n", line);
    }
    return g_steal_pointer(&prepared);
}

GPtrArray *ini_parse(GString *bytes, const char *path, GError **error)
{
    g_autoptr(decoded) content = decode_bytes(bytes, path, MAX_CONFIG_BYTES, error);
    if (!content || !decoded_check_utf8(content, path, error))
        return NULL;
    g_autoptr(GString) prepared = prepare_lines(content->text->str, path, error);
    if (!prepared)
        return NULL;
    g_autoptr(GKeyFile) file = g_key_file_new();
    if (!g_key_file_load_from_data(file, prepared->str, prepared->len, G_KEY_FILE_NONE, error)) {
        g_prefix_error(error, "%s: ", path);
        return NULL;
    }
    g_autoptr(GPtrArray) sections = g_ptr_array_new_with_free_func(section_free);
    g_auto(GStrv) groups = g_key_file_get_groups(file, NULL);
    for (char **group = groups; *group; group++)
        if (!add_section(sections, file, *group, path, error))
            return NULL;
    return g_steal_pointer(&sections);
}

GPtrArray *ini_load(const char *path, GError **error)
{
    GString *bytes = file_read(path, MAX_CONFIG_BYTES, false, error);
    return bytes ? ini_parse(bytes, path, error) : NULL;
}

const char *ini_value(const struct ini_section *section, const char *key)
{
    for (guint i = 0; section && i < section->entries->len; i++) {
        const struct ini_entry *entry = section->entries->pdata[i];
        if (g_str_equal(entry->name, key))
            return entry->value;
    }
    return NULL;
}
