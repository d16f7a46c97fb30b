#include "cli/config.h"

#include "base/error.h"
#include "base/text.h"
#include "config/ini.h"
#include "config/values.h"

/* Before 2.0, text after " ; " in fail-on was a comment unless it was made of verdicts. */
void config_migrate(const GPtrArray *sections)
{
    g_autofree char *verdict = g_strdelimit(g_strdup(FAILING_VERDICTS), " ", '|');
    g_autofree char *pattern = g_strdup_printf("\\s+;\\s(?![\\s,\"']*((%s)[\\s,\"']*)+([;#]|$)).*", verdict);
    g_autoptr(GRegex) comment = g_regex_new(pattern, G_REGEX_CASELESS, 0, NULL);
    for (guint i = 0; i < sections->len; i++) {
        const GPtrArray *entries = ((const struct ini_section *)sections->pdata[i])->entries;
        for (guint j = 0; j < entries->len; j++) {
            struct ini_entry *entry = entries->pdata[j];
            g_autofree char *plain = g_str_equal(entry->name, "fail-on")
                                         ? g_regex_replace_literal(comment, entry->verbatim, -1, 0, "", 0, NULL)
                                         : NULL;
            if (plain)
                text_replace(&entry->verbatim, plain);
        }
    }
}

static bool read_gate_key(const struct ini_section *section, const struct ini_entry *entry, arguments *given,
                          GError **error)
{
    const struct flag *flag = flag_find(entry->name);
    if (flag && flag->groups & FLAG_IN_CONFIG) {
        g_autofree char *origin = g_strdup_printf("%s: [gate] ", section->path);
        g_autofree char *home = g_path_get_dirname(section->path), *beside = g_build_filename(home, entry->value, NULL);
        bool is_relative_path =
            g_str_equal(flag->name, "noise") && !g_path_is_absolute(entry->value) && !g_str_equal(home, ".");
        g_autofree char *value = g_str_equal(flag->name, "fail-on") ? ini_list_value(entry) : g_strdup(entry->value);
        arguments_supply(given, flag->name, is_relative_path ? beside : value, origin);
        return true;
    }
    g_autoptr(GString) keys = g_string_new(NULL);
    for (size_t i = 0; i < flag_count; i++)
        if (flags[i].groups & FLAG_IN_CONFIG)
            g_string_append_printf(keys, "%s%s", keys->len ? ", " : "", flags[i].name);
    return refuse(error, "%s; the keys are %s", flag ? "only a flag can set this" : "unknown key", keys->str);
}

bool config_supply_gate(const GPtrArray *sections, arguments *given, GError **error)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < sections->len; i++) {
        const struct ini_section *section = sections->pdata[i];
        for (guint j = 0; g_str_equal(section->kind, "gate") && j < section->entries->len; j++) {
            const struct ini_entry *entry = section->entries->pdata[j];
            if (!g_hash_table_add(seen, entry->name))
                ini_warn(section, entry, "has no effect, since an earlier [gate] section sets it");
            if (!read_gate_key(section, entry, given, error))
                return ini_blame(section, entry, error);
        }
    }
    return true;
}
