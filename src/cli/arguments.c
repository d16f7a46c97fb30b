#include "cli/arguments.h"

#include "base/error.h"
#include "base/text.h"
#include "config/values.h"
#include <stdlib.h>

struct slot {
    GStrv values;
    gboolean is_on;
    char *origin; /* NULL for a flag */
};

struct arguments {
    const struct command *command;
    struct slot *slots; /* one for each of `flags` */
    GStrv operands;
};

static struct slot *slot_of(const arguments *given, const char *name)
{
    const struct flag *flag = flag_find(name);
    g_assert(flag);
    return &given->slots[flag - flags];
}

static GStrv list_of(const char *value)
{
    return g_strdupv((char *[]){(char *)value, NULL});
}

/* The filename types pass bytes through; in the C locale the string types would reject "µs". */
static GOptionEntry entry_for(const struct flag *flag, struct slot *slot)
{
    return (GOptionEntry){flag->name,
                          flag->letter,
                          0,
                          flag->value ? G_OPTION_ARG_FILENAME_ARRAY : G_OPTION_ARG_NONE,
                          flag->value ? (void *)&slot->values : (void *)&slot->is_on,
                          flag->help,
                          flag->value};
}

/* The flag that a word such as --jobs, -j or -j4 names, if it takes a value. */
static const struct flag *flag_with_value(const char *word)
{
    for (size_t i = 0; word[0] == '-' && word[1] && i < flag_count; i++)
        if (flags[i].value && (word[1] == '-' ? g_str_equal(word + 2, flags[i].name) : word[1] == flags[i].letter))
            return &flags[i];
    return NULL;
}

/* GOption does not know -j4. A flag's value and the words after -- are no flags, whatever they start with. */
static GStrv detach_values(char **words)
{
    g_autoptr(GStrvBuilder) detached = g_strv_builder_new();
    for (; *words && !g_str_equal(*words, "--"); words++) {
        const char *word = *words;
        const struct flag *flag = flag_with_value(word);
        if (flag && word[1] == flag->letter && word[2])
            g_strv_builder_add_many(detached, (char[]){'-', word[1], '\0'}, word + 2, NULL);
        else if (flag && words[1])
            g_strv_builder_add_many(detached, word, *++words, NULL);
        else
            g_strv_builder_add(detached, word);
    }
    g_strv_builder_addv(detached, (const char **)words);
    return g_strv_builder_end(detached);
}

static GOptionGroup *add_group(GOptionContext *context, arguments *given, const char *title, unsigned common)
{
    GOptionGroup *group = g_option_group_new(title, title, title, NULL, NULL);
    for (size_t i = 0; i < flag_count; i++)
        if (flags[i].groups & given->command->flag_groups && (flags[i].groups & FLAG_COMMON) == common)
            g_option_group_add_entries(group, (GOptionEntry[]){entry_for(&flags[i], &given->slots[i]), {0}});
    g_option_context_add_group(context, group);
    return group;
}

arguments *arguments_parse(const struct command *command, char **words, GError **error)
{
    g_autoptr(arguments) given = g_new0(arguments, 1);
    given->command = command;
    given->slots = g_new0(struct slot, flag_count);
    gboolean wants_help = FALSE;
    const GOptionEntry operands[] = {
        {G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &given->operands, NULL, command->operands}, {0}};
    const GOptionEntry help[] = {{"help", 'h', 0, G_OPTION_ARG_NONE, &wants_help, "Show this help", NULL}, {0}};

    g_autofree char *program = g_strconcat("benchgate ", command->name, NULL);
    g_set_prgname(program);
    g_autoptr(GOptionContext) context = g_option_context_new(NULL);
    g_option_context_set_summary(context, command->summary);
    g_option_context_set_description(context, command->details);
    g_option_context_set_help_enabled(context, FALSE);
    g_option_context_add_main_entries(context, operands, NULL);
    g_option_group_add_entries(add_group(context, given, "Options:", FLAG_COMMON), help);
    add_group(context, given, "Further options:", 0);
    g_auto(GStrv) remaining = detach_values(words);
    g_autoptr(GError) cause = NULL;
    if (!g_option_context_parse_strv(context, &remaining, &cause)) {
        error_set(error, ERROR_INVALID, "%s; see %s --help", cause->message, program);
        return NULL;
    }
    if (wants_help) {
        char *text = g_option_context_get_help(context, FALSE, NULL);
        g_print("%s", text);
        g_free(text);
        exit(EXIT_SUCCESS);
    }
    for (size_t i = 0; i < flag_count; i++)
        if (given->slots[i].is_on)
            given->slots[i].values = list_of("true");
    if (!given->operands)
        given->operands = list_of(NULL);
    return g_steal_pointer(&given);
}

arguments *arguments_copy_flags(const arguments *given)
{
    arguments *copy = g_new(arguments, 1);
    *copy = (arguments){given->command, g_new0(struct slot, flag_count), g_strdupv(given->operands)};
    for (size_t i = 0; i < flag_count; i++)
        if (!given->slots[i].origin || !(flags[i].groups & FLAG_IN_CONFIG))
            copy->slots[i].values = g_strdupv(given->slots[i].values);
    return copy;
}

void arguments_free(arguments *given)
{
    for (size_t i = 0; i < flag_count; i++) {
        g_strfreev(given->slots[i].values);
        g_free(given->slots[i].origin);
    }
    g_free(given->slots);
    g_strfreev(given->operands);
    g_free(given);
}

const struct command *arguments_command(const arguments *given)
{
    return given->command;
}

const char *const *arguments_operands(const arguments *given)
{
    return (const char *const *)given->operands;
}

size_t arguments_operand_count(const arguments *given)
{
    return g_strv_length(given->operands);
}

const char *const *argument_list(const arguments *given, const char *name)
{
    return (const char *const *)slot_of(given, name)->values;
}

const char *argument(const arguments *given, const char *name)
{
    GStrv values = slot_of(given, name)->values;
    return values ? values[g_strv_length(values) - 1] : NULL;
}

bool argument_is_flag(const arguments *given, const char *name)
{
    return slot_of(given, name)->values && !slot_of(given, name)->origin;
}

void arguments_supply(arguments *given, const char *name, const char *value, const char *origin)
{
    struct slot *slot = slot_of(given, name);
    if (!slot->values)
        *slot = (struct slot){list_of(value), FALSE, g_strdup(origin)};
}

void arguments_replace(arguments *given, const char *name, const char *value)
{
    struct slot *slot = slot_of(given, name);
    GStrv values = list_of(value);
    g_strfreev(slot->values);
    slot->values = values;
}

bool argument_blame(const arguments *given, const char *name, GError **error)
{
    const char *origin = slot_of(given, name)->origin;
    g_prefix_error(error, "%s%s: ", origin ? origin : "--", name);
    return false;
}

bool argument_percent(const arguments *given, const char *name, double *out, GError **error)
{
    const char *text = argument(given, name);
    return !text || parse_percent(text, out, error) || argument_blame(given, name, error);
}

bool argument_switch(const arguments *given, const char *name, bool *out, GError **error)
{
    const char *text = argument(given, name);
    return !text || parse_boolean(text, out, error) || argument_blame(given, name, error);
}

char *arguments_as_typed(const arguments *given, const char *names)
{
    GString *typed = g_string_new(NULL);
    for (size_t i = 0; i < flag_count; i++) {
        if (!text_is_one_of(flags[i].name, names) || !argument_is_flag(given, flags[i].name))
            continue;
        for (char **value = given->slots[i].values; *value; value++) {
            g_autofree char *word = text_for_shell(*value);
            g_string_append_printf(typed, " --%s %s", flags[i].name, word);
        }
    }
    return g_string_free(typed, FALSE);
}
